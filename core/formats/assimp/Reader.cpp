#include "core/formats/assimp/Reader.h"

#include "core/formats/assimp/ColladaKeys.h"
#include "core/formats/assimp/Conversion.h"
#include "core/formats/assimp/ModelFiles.h"
#include "core/formats/assimp/ObjText.h"
#include "core/formats/assimp/PlyFile.h"
#include "core/formats/assimp/Preflight.h"
#include "core/formats/assimp/StlFile.h"

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace limn {
namespace {

class Progress : public Assimp::ProgressHandler {
public:
    explicit Progress(const std::function<void(int)>& report) : m_report(report) {}
    bool Update(float fraction) override {
        constexpr float percentInAssimp = 80;
        m_report(int(fraction * percentInAssimp));
        return true;
    }

private:
    const std::function<void(int)>& m_report;
};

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
        parts << tr("vertex colors after the first set");
    return parts;
}

/// Null after an error.
const aiScene* runAssimp(QByteArray bytes, Import& import) {
    // Never deleted: the process is about to end, and freeing a large scene takes as long as converting it.
    static auto* const importer = new Assimp::Importer;
    importer->SetIOHandler(new ModelFiles(std::move(bytes), import));
    importer->SetProgressHandler(new Progress(import.observer.progressed));
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    // No aiProcess_Triangulate: it loses the polygons. No aiProcess_ValidateDataStructure: it refuses a whole file
    // for one empty mesh or stray light.
    const aiScene* scene = importer->ReadFile(import.path.toStdString(), aiProcess_GlobalScale);
    const QString cause = QString::fromUtf8(importer->GetErrorString()).simplified();
    if (scene && scene->mRootNode) {
        if (hasValidIndices(*scene))
            return scene;
        import.fail(tr("the file is damaged: it refers to a vertex, mesh or material that it lacks"));
    } else if (cause.contains("bad_alloc")) {
        throw std::bad_alloc();
    } else if (cause.startsWith("No suitable reader")) {
        import.fail(tr("the file is damaged, or of no format that Limn reads: glTF, FBX, OBJ, PLY, STL, Collada"));
    } else {
        import.fail(tr("cannot import the model: %1").arg(cause));
    }
    return nullptr;
}

} // namespace

void readWithAssimp(QByteArray bytes, Import& import) {
    const auto isNamed = [&](const char* suffix) { return import.path.endsWith(suffix, Qt::CaseInsensitive); };
    bytes = tidied(std::move(bytes), import.path);
    checkComplete(bytes, import);
    ObjMaterials objMaterials;
    if (isNamed(".obj"))
        bytes = plainObj(bytes, objMaterials, import);
    if (isPly(bytes) && !import.failed())
        bytes = plainPly(std::move(bytes));
    if (isNamed(".dae"))
        bytes = withLinearKeys(std::move(bytes));
    std::vector<glm::vec4> facetColors = isNamed(".stl") ? facetColorsOf(bytes) : std::vector<glm::vec4>();
    const aiScene* scene = import.failed() ? nullptr : runAssimp(std::move(bytes), import);
    if (!scene)
        return;
    Conversion conversion{*scene, import, std::move(facetColors)};
    if (isNamed(".obj"))
        convertObjMaterials(conversion, objMaterials);
    else
        convertMaterials(conversion);
    convertNodes(conversion);
    if (import.failed())
        return;
    convertClips(conversion);
    import.model.leftOut = unusedParts(*scene);
}

} // namespace limn
