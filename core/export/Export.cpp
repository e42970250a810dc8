#include "core/export/Export.h"

#include "core/base/Files.h"
#include "core/export/gltf/SceneWriter.h"
#include "core/export/hosted/Packages.h"
#include "core/export/unity/UnityPackage.h"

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
    }
    Q_UNREACHABLE();
}

} // namespace

QStringList exportTargetNames() {
    return {"threejs", "godot", "gltf", "unity", "unity-urp"};
}

ExportFiles prepareExport(ExportSource source, ExportTarget target, Diagnostics& diagnostics) {
    diagnostics.add(source.stage.diagnostics);
    if (diagnostics.hasErrors())
        return {};
    source.stage.seek(0);
    ExportFiles files = filesFor(source, target, diagnostics);
    if (diagnostics.hasErrors())
        files.clear();
    const QStringList sources = source.stage.files.values();
    for (ExportFile& file : files)
        file.sources = sources;
    return files;
}

bool writeExport(const ExportFiles& files, ExportTarget target, const QString& path, Diagnostics& diagnostics) {
    if (files.empty())
        return false;
    if (target != ExportTarget::Gltf)
        return writeIntoFolder(files, path, diagnostics);
    return checkIsNoSource(path, files[0].sources, diagnostics) && writeFile(path, files[0].bytes, diagnostics);
}

} // namespace limn
