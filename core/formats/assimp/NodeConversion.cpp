#include "core/formats/assimp/Conversion.h"
#include "core/scene/Scene.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

/// An FBX names its axes.
glm::mat4 toYUp(const aiScene& scene) {
    glm::mat3 rows(0);
    const std::array names{"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        int32_t axis = -1;
        int32_t sign = 1;
        if (!scene.mMetaData || !scene.mMetaData->Get(names.at(row), axis) || axis < 0 || axis > 2)
            return glm::identity<glm::mat4>();
        scene.mMetaData->Get(std::string(names.at(row)) + "Sign", sign);
        rows[axis][row] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(rows) == 0 ? glm::mat4(1) : glm::mat4(rows);
}

/// Of an FBX. Assimp's versions differ in the type that they give it.
double metresPerUnit(const aiScene& scene) {
    float single = 1;
    double centimetres = 1;
    if (scene.mMetaData && scene.mMetaData->Get("UnitScaleFactor", single))
        centimetres = single;
    else if (scene.mMetaData)
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
    return centimetres / 100;
}

/// What a node shows. Nodes that agree in it share one Mesh.
struct Content {
    std::vector<unsigned> sources;
    glm::mat4 toNode{1};

    bool operator<(const Content& other) const {
        return sources != other.sources ? sources < other.sources
                                        : std::lexicographical_compare(&toNode[0].x, &toNode[0].x + 16,
                                                                       &other.toNode[0].x, &other.toNode[0].x + 16);
    }
};

class Hierarchy {
public:
    explicit Hierarchy(Conversion& conversion) : m_conversion(conversion), m_import(conversion.import) {}

    void convert() {
        UniqueNames names;
        add(*m_conversion.scene.mRootNode, -1, names, -1);
        if (m_import.failed())
            return;
        // An FBX's root is Assimp's invention. From version 5.4 on it holds the turn of the axes, and before that not.
        if (m_conversion.isFbx)
            m_import.model.nodes[0].transform = toYUp(m_conversion.scene);
        qint64 faces = 0;
        for (const auto& [content, nodes] : m_users)
            for (const unsigned source : content.sources)
                faces += m_conversion.scene.mMeshes[source]->mNumFaces;
        if (!m_import.allowsTriangles(faces))
            return;
        for (const auto& [content, nodes] : m_users) {
            const int mesh = convertMesh(m_conversion, content.sources, content.toNode);
            for (const int node : nodes)
                m_import.model.nodes[node].mesh = mesh;
        }
    }

private:
    std::optional<FbxPivots> pivotsOf(const aiNode& source) const {
        for (unsigned entry = 0; source.mMetaData && entry < source.mMetaData->mNumProperties; ++entry)
            if (const auto index = pivotsIndex(source.mMetaData->mKeys[entry].C_Str());
                index && *index < m_conversion.filePivots.size())
                return m_conversion.filePivots[*index].scaled(metresPerUnit(m_conversion.scene));
        return std::nullopt;
    }

    void add(const aiNode& source, int parent, UniqueNames& siblings, int depth) {
        const QString name = textOf(source.mName);
        const std::optional<FbxPivots> pivots = pivotsOf(source);
        const glm::mat4 plain = matrixOf(source.mTransformation);
        const int node = m_import.addNode(
            {siblings.take(nodeName(name, "Node")), parent, -1, pivots ? pivots->restTransform(plain) : plain}, depth);
        if (node < 0)
            return;
        if (!m_conversion.nodeByName.contains(name))
            m_conversion.nodeByName.insert(name, node);
        if (pivots)
            m_conversion.pivots[node] = *pivots;
        if (source.mNumMeshes > 0)
            m_users[{{source.mMeshes, source.mMeshes + source.mNumMeshes}, pivots ? pivots->geometry() : glm::mat4(1)}]
                .push_back(node);
        UniqueNames names;
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            if (!m_import.failed())
                add(*child, node, names, depth + 1);
    }

    Conversion& m_conversion;
    Import& m_import;
    std::map<Content, std::vector<int>> m_users;
};

} // namespace

void convertNodes(Conversion& conversion) {
    Hierarchy(conversion).convert();
}

} // namespace limn
