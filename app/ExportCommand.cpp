#include "app/Shot.h"
#include "core/codegen/Validation.h"
#include "core/export/Export.h"
#include "core/stage/NamedFiles.h"

#include <QFileInfo>

namespace limn {

int runExport(const QStringList& arguments) {
    const QStringList targets = exportTargetNames();
    CommandLine line;
    line.addOption({"to", tr("One of %1.").arg(targets.join(", ")), "TARGET"});
    line.addOption({{"o", "output"}, tr("The folder to write into, or for gltf the .glb."), "PATH"});
    line.addOption({"replace", tr("Replace what another project exported into the folder.")});
    line.read(arguments, CommandLine::Files::One);
    const QString output = line.isWrong() ? QString() : line.value("output");
    if (!line.isWrong() && !targets.contains(line.value("to")))
        line.reject(tr("--to must be one of %1, not '%2'").arg(targets.join(", "), line.value("to")));
    if (line.isWrong())
        return WrongCall;
    const auto target = ExportTarget(targets.indexOf(line.value("to")));
    if (target == ExportTarget::Gltf ? !output.endsWith(".glb", Qt::CaseInsensitive) : output.isEmpty()) {
        line.reject(target == ExportTarget::Gltf ? tr("-o must name a .glb file") : tr("-o must name a folder"));
        return WrongCall;
    }

    const QString file = line.positionalArguments()[0];
    Diagnostics found;
    const auto project = projectFrom(file, found);
    if (!project)
        return report(found);
    Assets assets;
    assets.setEffectCheck(validateEffect); // the export compiles in this process, with no limits
    assets.readAhead(drawnImages(*project));
    const ExportFiles files =
        prepareExport({*project, stageProject(*project, assets), QFileInfo(file).completeBaseName()}, target, found);
    if (report(found) != Done)
        return BadInput;
    Diagnostics ofWriting;
    writeExport(files, target, output, ofWriting, {.project = file, .replacesOthers = line.isSet("replace")});
    return report(ofWriting);
}

} // namespace limn
