#include "core/export/Export.h"

#include "core/base/Files.h"
#include "core/export/gltf/SceneWriter.h"
#include "core/export/hosted/Packages.h"

namespace limn {

ExportFiles prepareExport(ExportSource source, ExportTarget target, Diagnostics& diagnostics) {
    diagnostics.add(source.stage.diagnostics);
    if (diagnostics.hasErrors())
        return {};
    source.stage.seek(0);
    ExportFiles files = target == ExportTarget::Threejs ? threejsPackage(source, diagnostics)
                        : target == ExportTarget::Godot ? godotPackage(source, diagnostics)
                                                        : ExportFiles{{{}, sceneAsGlb(source, diagnostics)}};
    if (diagnostics.hasErrors())
        files.clear();
    return files;
}

bool writeExport(const ExportFiles& files, ExportTarget target, const QString& path, Diagnostics& diagnostics) {
    if (files.empty())
        return false;
    return target == ExportTarget::Gltf ? writeFile(path, files[0].bytes, diagnostics)
                                        : writeIntoFolder(files, path, diagnostics);
}

} // namespace limn
