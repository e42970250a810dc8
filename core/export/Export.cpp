#include "core/export/Export.h"

#include "core/base/Files.h"
#include "core/export/bake/Eligibility.h"
#include "core/export/bake/TextureSets.h"
#include "core/export/gltf/SceneWriter.h"
#include "core/export/godot/Package.h"
#include "core/export/threejs/Package.h"
#include "core/export/unity/UnityPackage.h"
#include "core/stage/NamedFiles.h"

namespace limn {
namespace {

ExportFiles filesFor(const ExportSource& source, ExportTarget target, Diagnostics& diagnostics) {
    switch (target) {
    case ExportTarget::Threejs:
        return threejsPackage(source, diagnostics);
    case ExportTarget::Godot:
        return godotPackage(source, diagnostics);
    case ExportTarget::Gltf:
        return {{{}, sceneAsGlb(source, diagnostics)}};
    case ExportTarget::Unity:
        return unity::unityPackage(source, unity::Pipeline::BuiltIn, diagnostics);
    case ExportTarget::UnityUrp:
        return unity::unityPackage(source, unity::Pipeline::Universal, diagnostics);
    case ExportTarget::Textures:
        return bake::textureSets(source, diagnostics);
    }
    Q_UNREACHABLE();
}

} // namespace

QStringList exportTargetNames() {
    return {"threejs", "godot", "gltf", "unity", "unity-urp", "textures"};
}

bool bakes(const Stage& stage, ExportTarget target) {
    return target == ExportTarget::Textures || (target == ExportTarget::Gltf && bake::needsBaking(stage));
}

bool takesScene(ExportTarget target, const QString& path) {
    return target != ExportTarget::Godot || !holdsGodotGame(path);
}

ExportFiles prepareExport(ExportSource source, ExportTarget target, Diagnostics& diagnostics) {
    diagnostics.add(source.stage.diagnostics);
    if (diagnostics.hasErrors())
        return {};
    source.stage.seek(0);
    ExportFiles files;
    try {
        files = filesFor(source, target, diagnostics);
    } catch (const std::bad_alloc&) {
        diagnostics.error(source.name, 0, tr("there is not enough memory for this export"));
    }
    if (diagnostics.hasErrors())
        files.clear();
    const QStringList sources = inputsOf(source.project, source.stage);
    for (ExportFile& file : files)
        file.sources = sources;
    return files;
}

Written writeExport(const ExportFiles& files, ExportTarget target, const QString& path, Diagnostics& diagnostics,
                    const ExportOwner& owner) {
    if (files.empty())
        return Written::Failed;
    if (target != ExportTarget::Gltf)
        return writeIntoFolder(files, path, exportTargetNames()[int(target)], owner, diagnostics);
    const bool written =
        checkIsNoSource(path, files[0].sources, diagnostics) && writeFile(path, files[0].bytes, diagnostics);
    return written ? Written::Done : Written::Failed;
}

} // namespace limn
