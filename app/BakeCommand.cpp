#include "app/CommandLine.h"
#include "core/base/Paths.h"
#include "core/formats/ModelLoader.h"
#include "core/formats/gltf/Bake.h"

namespace limn {

int runBake(const QStringList& arguments) {
    static const QStringList edgeKinds{"none", "polygons", "triangles"};
    CommandLine line;
    line.addOption({{"o", "output"}, tr("The GLB to write."), "OUT.glb"});
    line.addOption({"edges", tr("Also store edge coordinates: polygons or triangles."), "KIND", "none"});
    line.read(arguments, CommandLine::Files::One);
    if (!line.isWrong() && !line.output().endsWith(".glb", Qt::CaseInsensitive))
        line.reject(tr("-o must name a .glb file"));
    if (!line.isWrong() && !edgeKinds.contains(line.value("edges")))
        line.reject(tr("--edges must be polygons or triangles, not '%1'").arg(line.value("edges")));
    if (line.isWrong())
        return WrongCall;
    WorkControl control;
    LoadedModel loaded = loadModel(absolutePath(line.files()[0]), control);
    if (loaded.model)
        gltf::bakeModel(*loaded.model, EdgeKind(edgeKinds.indexOf(line.value("edges"))), line.output(),
                        loaded.diagnostics, loaded.files);
    return report(loaded.diagnostics);
}

} // namespace limn
