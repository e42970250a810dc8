#include "app/Shot.h"
#include "core/base/Files.h"
#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/AssetFolder.h"
#include "core/editing/PresetFiles.h"
#include "core/stage/NamedFiles.h"

#include <QDir>

namespace limn {
namespace {

/// A preset as a project: its effects and its materials on shapes.
std::optional<Project> projectFromPreset(const QString& path, Diagnostics& diagnostics) {
    const auto preset = loadPreset(path, diagnostics);
    if (!preset)
        return std::nullopt;
    Project project{.source = preset->source};
    project.light.source = preset->source.child("light");
    applyPreset(project, Scene(), *preset, {});
    project.objects.push_back({.shape = "cube", .material = preset->material});
    for (const MaterialEntry& material : preset->materials)
        project.objects.push_back({.shape = "cube", .material = material});
    return project;
}

Diagnostics checkFile(const QString& path, Assets& assets) {
    if (fileKind(path) == FileKind::Effect && !isForeignShader(path))
        return assets.effect(absolutePath(path)).diagnostics;
    Diagnostics diagnostics;
    if (const auto project =
            (fileKind(path) == FileKind::Preset ? projectFromPreset : projectFrom)(path, diagnostics)) {
        assets.readAhead(drawnImages(*project));
        diagnostics.add(stageProject(*project, assets).diagnostics);
    }
    return diagnostics;
}

int checkFolder(const QString& folder, Assets& assets) {
    const QStringList shaders = unity::filesBelow(folder, {"*.shader"});
    if (shaders.isEmpty()) {
        Diagnostics diagnostics;
        diagnostics.error(folder, 0, tr("this folder holds no Unity shader"));
        return report(diagnostics);
    }
    qsizetype passed = 0;
    for (const QString& shader : shaders) {
        passed += int(report(checkFile(shader, assets)) == Done);
        assets.keepOnly({});
    }
    print(tr("%1 of %2 shaders pass").arg(passed).arg(shaders.size()) + '\n');
    return passed == shaders.size() ? Done : BadInput;
}

} // namespace

int runCheck(const QStringList& arguments) {
    CommandLine line;
    line.read(arguments, CommandLine::Files::OneOrMore);
    if (line.isWrong())
        return WrongCall;
    Diagnostics starting;
    const auto context = HeadlessContext::create(starting);
    if (!context)
        return report(starting);
    Renderer renderer;
    Assets assets;
    assets.setEffectCheck([&](const auto& effect) { return renderer.check(effect); });
    int status = Done;
    for (const QString& path : line.files())
        status =
            std::max(status, QFileInfo(path).isDir() ? checkFolder(path, assets) : report(checkFile(path, assets)));
    return status;
}

} // namespace limn
