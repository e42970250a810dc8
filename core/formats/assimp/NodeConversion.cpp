#include "core/formats/assimp/Conversion.h"
#include "core/scene/Scene.h"

namespace limn {
namespace {

class Hierarchy {
public:
    explicit Hierarchy(Conversion& conversion) : m_conversion(conversion), m_import(conversion.import) {}

    void convert() {
        UniqueNames names;
        add(*m_conversion.scene.mRootNode, -1, names, -1);
        if (m_import.failed())
            return;
        qint64 faces = 0;
        for (const auto& [sources, nodes] : m_users)
            for (const unsigned source : sources)
                faces += m_conversion.scene.mMeshes[source]->mNumFaces;
        if (!m_import.allowsTriangles(faces))
            return;
        for (const auto& [sources, nodes] : m_users) {
            const int mesh = convertMesh(m_conversion, sources);
            for (const int node : nodes)
                m_import.model.nodes[node].mesh = mesh;
        }
    }

private:
    void add(const aiNode& source, int parent, UniqueNames& siblings, int depth) {
        const QString name = textOf(source.mName);
        const int node = m_import.addNode(
            {siblings.take(nodeName(name, "Node")), parent, -1, matrixOf(source.mTransformation)}, depth);
        if (node < 0)
            return;
        if (!m_conversion.nodeByName.contains(name))
            m_conversion.nodeByName.insert(name, node);
        if (source.mNumMeshes > 0)
            m_users[{source.mMeshes, source.mMeshes + source.mNumMeshes}].push_back(node);
        UniqueNames names;
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            if (!m_import.failed())
                add(*child, node, names, depth + 1);
    }

    Conversion& m_conversion;
    Import& m_import;
    std::map<std::vector<unsigned>, std::vector<int>> m_users; ///< Nodes that show the same meshes share one Mesh.
};

} // namespace

void convertNodes(Conversion& conversion) {
    Hierarchy(conversion).convert();
}

} // namespace limn
