#include "core/formats/Importer.h"

#include "core/base/Limits.h"
#include "core/base/Names.h"
#include "core/formats/Conversion.h"
#include "core/formats/GltfPreparation.h"
#include "core/formats/ModelFiles.h"
#include "core/formats/Preflight.h"
#include "core/scene/Scene.h"

#include <QFileInfo>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <glm/gtc/matrix_transform.hpp>

#include <map>

namespace limn {
namespace {

class Progress : public Assimp::ProgressHandler {
public:
    explicit Progress(const std::function<void(int)>& report) : m_report(report) {}
    bool Update(float share) override {
        constexpr float percentInAssimp = 80;
        m_report(int(share * percentInAssimp));
        return true;
    }

private:
    const std::function<void(int)>& m_report;
};

/// Passes on the one loss that Assimp only logs.
class LossLog : public Assimp::LogStream {
public:
    LossLog(QString path, Diagnostics& diagnostics) : m_path(std::move(path)), m_diagnostics(diagnostics) {}
    void write(const char* message) override {
        if (QLatin1String(message).contains(QLatin1String("out-of-range indices")))
            m_diagnostics.warning(m_path, 0, tr("faces that refer to missing vertices are left out"));
    }

private:
    QString m_path;
    Diagnostics& m_diagnostics;
};

/// An FBX names its axes, which Assimp reports but does not apply.
glm::mat4 toYUp(const aiScene& scene) {
    glm::mat3 rows(0);
    const char* const names[] = {"CoordAxis", "UpAxis", "FrontAxis"};
    for (int row = 0; row < 3; ++row) {
        int32_t axis = -1;
        int32_t sign = 1;
        if (!scene.mMetaData || !scene.mMetaData->Get(names[row], axis) || axis < 0 || axis > 2)
            return glm::identity<glm::mat4>();
        scene.mMetaData->Get(std::string(names[row]) + "Sign", sign);
        rows[axis][row] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(rows) == 0 ? glm::mat4(1) : glm::mat4(rows);
}

QStringList unusedParts(const aiScene& scene) {
    QStringList parts;
    if (scene.HasCameras())
        parts << tr("cameras");
    if (scene.HasLights())
        parts << tr("lights");
    const std::span meshes(scene.mMeshes, scene.mNumMeshes);
    if (std::ranges::any_of(meshes, [](const aiMesh* mesh) { return mesh->HasTextureCoords(2); }))
        parts << tr("UV sets after the second");
    if (std::ranges::any_of(meshes, [](const aiMesh* mesh) { return mesh->HasVertexColors(1); }))
        parts << tr("vertex colours after the first set");
    return parts;
}

class Hierarchy {
public:
    explicit Hierarchy(Conversion& conversion) : m_conversion(conversion), m_model(conversion.out.model) {}

    void convert() {
        // Assimp's root is its own invention, except in a glTF that has a single one.
        const aiNode& root = *m_conversion.scene.mRootNode;
        const bool isArtists = m_conversion.isGltf() && (textOf(root.mName) != "ROOT" || root.mNumMeshes > 0);
        if (isArtists)
            m_model.nodes.emplace_back();
        UniqueNames names;
        add(root, isArtists ? 0 : -1, names, 0);
        m_model.nodes[0].transform = toYUp(m_conversion.scene) * m_model.nodes[0].transform;
        if (m_triangles > limits::triangles)
            return m_conversion.fail(tr("the model has more triangles than the limit of %1").arg(limits::triangles));

        std::vector<int> converted(m_meshLists.size(), -1);
        for (const auto& [sources, list] : m_meshLists) {
            if (auto mesh = convertMesh(m_conversion, sources)) {
                converted[list] = int(m_model.meshes.size());
                m_model.meshes.push_back(std::move(mesh));
            }
        }
        for (ModelNode& node : m_model.nodes)
            node.mesh = node.mesh < 0 ? -1 : converted[node.mesh];
    }

private:
    void add(const aiNode& source, int parent, UniqueNames& siblings, int depth) {
        if (depth > limits::hierarchyDepth)
            return m_conversion.fail(tr("the nodes nest deeper than the limit of %1").arg(limits::hierarchyDepth));
        const int index = int(m_model.nodes.size());
        if (index > limits::nodes)
            return m_conversion.fail(tr("the model has more nodes than the limit of %1").arg(limits::nodes));
        const QString name = textOf(source.mName);
        if (!m_conversion.nodeByName.contains(name))
            m_conversion.nodeByName.insert(name, index);
        ModelNode node{siblings.take(nodeName(untagged(name), "Node")), parent, -1, matrixOf(source.mTransformation)};
        if (!std::isfinite(glm::determinant(glm::dmat4(node.transform))))
            m_conversion.fail(tr("the transform of node '%1' is not finite").arg(node.name));
        if (source.mNumMeshes > 0)
            node.mesh = meshList({source.mMeshes, source.mMeshes + source.mNumMeshes});
        m_model.nodes.push_back(node);
        UniqueNames names;
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            add(*child, index, names, depth + 1);
    }

    int meshList(const std::vector<unsigned>& sources) {
        const auto [entry, isNew] = m_meshLists.try_emplace(sources, int(m_meshLists.size()));
        for (const unsigned source : sources)
            m_triangles += isNew ? m_conversion.scene.mMeshes[source]->mNumFaces : 0;
        return entry->second;
    }

    Conversion& m_conversion;
    Model& m_model;
    std::map<std::vector<unsigned>, int> m_meshLists; ///< Nodes that show the same meshes share one Mesh.
    qint64 m_triangles = 0;
};

void runAssimp(const QString& path, const ImportObserver& observer, Imported& imported) {
    checkHeader(path, imported.diagnostics);
    auto bytes = imported.diagnostics.hasErrors() ? std::nullopt : readModelBytes(path, imported.diagnostics);
    if (!bytes)
        return;
    observer.readFile(bytes->size());
    checkComplete(*bytes, path, imported.diagnostics);
    QJsonObject gltf = prepareGltf(*bytes, path, imported.diagnostics);
    for (const char* large : {"accessors", "bufferViews", "buffers", "images", "meshes"})
        gltf.remove(large);
    if (imported.diagnostics.hasErrors())
        return;

    // Never deleted: the process is about to end, and freeing a large scene takes as long as converting it.
    static auto* const importer = new Assimp::Importer;
    auto* files = new ModelFiles(path, std::move(*bytes), imported, observer);
    importer->SetIOHandler(files);
    importer->SetProgressHandler(new Progress(observer.progressed));
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
        ->attachStream(new LossLog(path, imported.diagnostics), Assimp::Logger::Warn);
    // No aiProcess_Triangulate: it loses the polygons. No aiProcess_ValidateDataStructure: it refuses a whole file
    // for one empty mesh or stray light.
    const aiScene* scene = importer->ReadFile(path.toStdString(), aiProcess_GlobalScale);
    if (!files->missing().isEmpty()) {
        imported.files << files->missing().first();
        imported.diagnostics.warning(path, 0,
                                     tr("cannot read '%1', which the model names").arg(files->missing().first()));
    }
    if (!scene || !scene->mRootNode) {
        const QString cause = QString::fromUtf8(importer->GetErrorString()).simplified();
        if (cause.contains("bad_alloc"))
            throw std::bad_alloc();
        if (cause.startsWith("No suitable reader"))
            return imported.diagnostics.error(
                path, 0, tr("the file is damaged, or of no format that Limn reads: glTF, FBX, OBJ, PLY, STL, Collada"));
        return imported.diagnostics.error(path, 0, tr("cannot import the model: %1").arg(cause));
    }
    if (!hasSoundIndices(*scene))
        return imported.diagnostics.error(
            path, 0, tr("the file is damaged: it refers to a vertex, mesh or material that it lacks"));

    Conversion conversion{*scene, path, gltf, imported};
    convertMaterials(conversion);
    Hierarchy(conversion).convert();
    convertClips(conversion);
    imported.model.leftOut = unusedParts(*scene);
    if (imported.model.meshes.empty() && !imported.diagnostics.hasErrors())
        conversion.fail(tr("the model has no triangles"));
}

} // namespace

Imported importModel(const QString& path, const ImportObserver& observer) {
    Imported imported;
    try {
        runAssimp(path, observer, imported);
    } catch (const std::bad_alloc&) {
        imported.diagnostics.error(path, 0, tr("the model needs more memory than there is"));
    }
    if (imported.diagnostics.hasErrors())
        imported.model = {};
    return imported;
}

} // namespace limn
