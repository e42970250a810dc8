#include "core/base/Limits.h"
#include "core/formats/gltf/Accessors.h"
#include "core/formats/gltf/Conversion.h"
#include "core/scene/Pose.h"

namespace limn::gltf {
namespace {

glm::mat4 composed(const glm::vec3& position, const glm::vec4& xyzw, const glm::vec3& scale) {
    return NodePlacement{position, glm::normalize(glm::quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)), scale}.matrix();
}

glm::mat4 transformOf(const tinygltf::Node& node) {
    if (!node.matrix.empty())
        return glm::make_mat4(node.matrix.data());
    return composed(node.translation.empty() ? glm::dvec3(0) : glm::make_vec3(node.translation.data()),
                    node.rotation.empty() ? glm::dvec4(0, 0, 0, 1) : glm::make_vec4(node.rotation.data()),
                    node.scale.empty() ? glm::dvec3(1) : glm::make_vec3(node.scale.data()));
}

/// Those of the scene to show. In a file without scenes, every node that has no parent.
std::vector<int> rootsOf(const tinygltf::Model& gltf) {
    if (!gltf.scenes.empty())
        return itemOf(gltf.scenes, std::max(gltf.defaultScene, 0), "scenes", "/scene").nodes;
    QSet<int> children;
    for (const tinygltf::Node& node : gltf.nodes)
        for (const int child : node.children)
            children << child;
    std::vector<int> roots;
    for (int node = 0; node < int(gltf.nodes.size()); ++node)
        if (!children.contains(node))
            roots.push_back(node);
    return roots;
}

/// In the node's own space. Empty unless it has EXT_mesh_gpu_instancing.
std::vector<glm::mat4> instancesOf(Document& document, const tinygltf::Node& node, const QString& at) {
    const QJsonObject attributes = extensionOf(node.extensions, "EXT_mesh_gpu_instancing")["attributes"].toObject();
    if (attributes.isEmpty())
        return {};
    const size_t count = Accessor(document, attributes.begin()->toInt(-1), at).count();
    if (count > limits::nodes)
        throw Fault{tr("it has more instances than the limit of %1 nodes").arg(limits::nodes), at};
    const auto read = [&]<class T>(const char* name, const T& otherwise) {
        if (!attributes.contains(name))
            return std::vector<T>(count, otherwise);
        const Accessor accessor(document, attributes[name].toInt(-1), at);
        if (accessor.count() != count)
            throw Fault{tr("the attributes of its instances differ in length"), at};
        return accessor.values<T>();
    };
    const std::vector<glm::vec3> positions = read("TRANSLATION", glm::vec3(0));
    const std::vector<glm::vec4> rotations = read("ROTATION", glm::vec4(0, 0, 0, 1));
    const std::vector<glm::vec3> scales = read("SCALE", glm::vec3(1));
    std::vector<glm::mat4> instances(count);
    for (size_t index = 0; index < count; ++index)
        instances[index] = composed(positions[index], rotations[index], scales[index]);
    return instances;
}

class Hierarchy {
public:
    explicit Hierarchy(Conversion& conversion) : m_conversion(conversion), m_gltf(conversion.document.gltf) {}

    std::vector<Shown> convert() {
        m_conversion.nodes.assign(m_gltf.nodes.size(), -1);
        const std::vector<int> roots = rootsOf(m_gltf);
        if (roots.size() == 1 && standsForTheObject(roots[0])) {
            addAll(roots, -1, "/scenes", -1);
        } else {
            m_conversion.import.model.nodes.emplace_back();
            addAll(roots, 0, "/scenes", 0);
        }
        return std::move(m_shown);
    }

private:
    /// Converters put this node above a file's own. Paths leave it out.
    bool standsForTheObject(int root) const {
        const tinygltf::Node& node = itemOf(m_gltf.nodes, root, "nodes", "/scenes");
        return node.name == "ROOT" && node.mesh < 0;
    }

    void addAll(const std::vector<int>& siblings, int parent, const QString& usedAt, int depth) {
        UniqueNames names;
        for (const int index : siblings) {
            const tinygltf::Node& source = itemOf(m_gltf.nodes, index, "nodes", usedAt);
            const int node =
                m_conversion.import.addNode({.name = names.take(nodeName(source.name.c_str(), "Node")),
                                             .parent = parent,
                                             .transform = transformOf(source),
                                             .morphWeights = {source.weights.begin(), source.weights.end()}},
                                            depth);
            if (node >= 0)
                addContent(index, node, depth);
            if (m_conversion.import.failed())
                return;
        }
    }

    void addContent(int index, int node, int depth) {
        const tinygltf::Node& source = m_gltf.nodes[index];
        const QString at = pointerTo("nodes", index);
        if (m_conversion.nodes[index] < 0)
            m_conversion.nodes[index] = node;
        if (source.mesh >= 0) {
            const std::vector<glm::mat4> instances = instancesOf(m_conversion.document, source, at);
            if (instances.empty())
                m_shown.push_back({node, index});
            for (const glm::mat4& instance : instances)
                m_shown.push_back({m_conversion.import.addNode({.parent = node, .transform = instance}, depth), index});
        }
        addAll(source.children, node, at, depth + 1);
    }

    Conversion& m_conversion;
    const tinygltf::Model& m_gltf;
    std::vector<Shown> m_shown;
};

} // namespace

std::vector<Shown> convertNodes(Conversion& conversion) {
    if (conversion.document.gltf.nodes.size() > limits::nodes)
        throw Fault{tr("the model has more nodes than the limit of %1").arg(limits::nodes)};
    return Hierarchy(conversion).convert();
}

} // namespace limn::gltf
