#include "app/Shot.h"
#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/codegen/Validation.h"
#include "core/editing/PresetFiles.h"
#include "core/export/Export.h"
#include "core/stage/NamedFiles.h"
#include "renderer/Baking.h"
#include "renderer/SpeedGuard.h"

#include <QDir>
#include <QFileInfo>

namespace limn {
namespace {

BakeOptions bakeOptionsOf(CommandLine& line) {
    const QStringList sides = line.value("size").toLower().split('x');
    const glm::ivec2 size(sides.first().toInt(), sides.last().toInt());
    if (sides.size() > 2 || glm::clamp(size, BakeOptions::smallestSide, BakeOptions::largestSide) != size)
        line.reject(tr("--size takes N or WxH, each from %1 to %2, not '%3'")
                        .arg(BakeOptions::smallestSide)
                        .arg(BakeOptions::largestSide)
                        .arg(line.value("size")));
    return {size, line.number("time", -1e9, 1e9)};
}

bool namesMaterial(const QString& file) {
    return fileKind(file) == FileKind::Effect || fileKind(file) == FileKind::Preset ||
           builtInMaterials().contains(file) || builtInEffects().contains(file) || !builtInPresetPath(file).isEmpty();
}

/// What a preset, an effect's file or a built-in id holds.
std::optional<Preset> presetFrom(const QString& file, bool mayBeEffect, Assets& assets, Diagnostics& diagnostics) {
    const bool isFile = fileKind(file) == FileKind::Effect;
    if (!isFile && !builtInMaterials().contains(file) && !builtInEffects().contains(file))
        return loadPreset(fileKind(file) == FileKind::Preset ? file : builtInPresetPath(file), diagnostics);
    const QString reference = isFile ? resolvePath(QDir::currentPath(), file) : file;
    if (const auto effect = assets.effectNamed(reference);
        mayBeEffect && effect && !effect->hasPass(Pass::Draw::Surface))
        return Preset{.effects = {{.source = {.file = file}, .effect = reference}}};
    return Preset{.material = MaterialEntry{.source = {.file = file}, .effect = reference}};
}

/// A shape in that material, and under those effects.
std::optional<Project> projectAround(const QString& file, ExportTarget target, Assets& assets,
                                     Diagnostics& diagnostics) {
    std::optional<Preset> preset = presetFrom(file, target != ExportTarget::Textures, assets, diagnostics);
    if (!preset)
        return std::nullopt;
    if (!preset->material && (target == ExportTarget::Textures || preset->effects.empty())) {
        diagnostics.error(file, 0, tr("this holds no single material"));
        return std::nullopt;
    }
    if (target == ExportTarget::Textures)
        return Project{.objects = {{.name = "Plane", .shape = "plane", .material = preset->material}}};
    if (preset->material)
        preset->material->name = QFileInfo(file).completeBaseName();
    return Project{.objects = {{.name = "Sphere", .shape = "sphere", .material = preset->material}},
                   .effects = preset->effects};
}

/// Starts a driver only for an export that bakes. A glTF can do without, at a loss that it warns of.
ExportFiles prepareWithDriver(ExportSource source, ExportTarget target, Assets& assets, Diagnostics& diagnostics) {
    if (source.stage.diagnostics.hasErrors() || !bakes(source.stage, target))
        return prepareExport(std::move(source), target, diagnostics);
    Diagnostics ofDriver;
    const std::unique_ptr<HeadlessContext> context =
        HeadlessContext::create(target == ExportTarget::Gltf ? ofDriver : diagnostics);
    std::optional<Renderer> renderer;
    if (context) {
        checkLoopsEnd(source.stage, assets, diagnostics);
        if (diagnostics.hasErrors())
            return {};
        source.bake.draw = std::bind_front(drawTexels, std::ref(renderer.emplace()));
    } else if (target == ExportTarget::Gltf) {
        source.warn(diagnostics, tr("no surface is baked: %1").arg(noOpenGlMessage()));
    }
    return prepareExport(std::move(source), target, diagnostics);
}

} // namespace

int runExport(const QStringList& arguments) {
    const QStringList targets = exportTargetNames();
    CommandLine line;
    line.addOption({"to", tr("One of %1.").arg(targets.join(", ")), "TARGET"});
    line.addOption({{"o", "output"}, tr("The folder to write into, or for gltf the .glb."), "PATH"});
    line.addOption({"replace", tr("Replace what another project exported into the folder.")});
    line.addOption({"scene", tr("For godot: write the project's scene even into a game's own folder.")});
    line.addOption(
        {"size", tr("For gltf and textures: the side of baked maps, or WxH. Default %1.").arg(BakeOptions::usualSide),
         "N", QString::number(BakeOptions::usualSide)});
    line.addOption({"time", tr("For gltf and textures: the moment that is baked, in seconds. Default 0."), "S", "0"});
    line.read(arguments, CommandLine::Files::One);
    const QString output = line.isWrong() ? QString() : line.output();
    if (!line.isWrong() && !targets.contains(line.value("to")))
        line.reject(tr("--to must be one of %1, not '%2'").arg(targets.join(", "), line.value("to")));
    BakeOptions bake = line.isWrong() ? BakeOptions() : bakeOptionsOf(line);
    if (line.isWrong())
        return WrongCall;
    const auto target = ExportTarget(targets.indexOf(line.value("to")));
    if (target == ExportTarget::Gltf ? !output.endsWith(".glb", Qt::CaseInsensitive) : output.isEmpty()) {
        line.reject(target == ExportTarget::Gltf ? tr("-o must name a .glb file") : tr("-o must name a folder"));
        return WrongCall;
    }

    const QString file = line.files()[0];
    Diagnostics found;
    Assets assets;
    assets.setEffectCheck(validateEffect); // the export compiles in this process, with no limits
    const bool standsAlone = target != ExportTarget::Gltf && namesMaterial(file);
    const auto project = standsAlone ? projectAround(file, target, assets, found) : projectFrom(file, found);
    if (!project)
        return report(found);
    assets.readAhead(drawnImages(*project));
    ExportSource source{*project, stageProject(*project, assets), QFileInfo(file).completeBaseName(), bake};
    if (standsAlone && target == ExportTarget::Textures)
        source.bake.tiledMaterial = source.stage.partMaterials[0];
    source.onlyMaterials = standsAlone && project->effects.empty();
    source.withScene = line.isSet("scene") || takesScene(target, output);
    const ExportFiles files = prepareWithDriver(std::move(source), target, assets, found);
    if (report(found) != Done)
        return BadInput;
    Diagnostics ofWriting;
    const bool isBuiltIn = standsAlone && !QFileInfo(file).isFile();
    writeExport(files, target, output, ofWriting,
                {isBuiltIn ? QString() : file, isBuiltIn ? file : QString(), line.isSet("replace")});
    return report(ofWriting);
}

} // namespace limn
