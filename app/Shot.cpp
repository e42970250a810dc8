#include "app/Shot.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Platform.h"
#include "core/convert/Convert.h"
#include "core/dialects/EffectParser.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/PresetFitting.h"
#include "core/formats/unity/MaterialFile.h"
#include "core/frame/Framing.h"
#include "core/frame/Refinement.h"
#include "core/project/Materials.h"
#include "core/project/ProjectFile.h"
#include "core/stage/NamedFiles.h"
#include "renderer/SpeedGuard.h"

#include <QDir>
#include <QEventLoop>
#include <QImageWriter>
#include <QRegularExpression>

namespace limn {

namespace {

/// A material on a sphere, or an effect over one. The converted file lasts as long as the program.
std::optional<Project> projectFromConverted(const QString& source, Diagnostics& diagnostics) {
    static const QTemporaryDir folder;
    const QString file = unusedPath(folder.path(), QFileInfo(source).completeBaseName(), "glsl");
    if (!folder.isValid())
        diagnostics.error(source, 0, tr("cannot make a temporary folder: %1").arg(folder.errorString()));
    if (!folder.isValid() || !convertFile(source, file, diagnostics))
        return std::nullopt;
    Project project{.objects = {{.name = "Sphere", .shape = "sphere"}}};
    if (const auto effect = parseEffect(file).effect; effect && effect->hasPass(Pass::Draw::Surface))
        project.objects[0].material = {.effect = file};
    else
        project.effects.push_back({.effect = file});
    return project;
}

} // namespace

std::optional<Project> projectFrom(const QString& path, Diagnostics& diagnostics) {
    if (fileKind(path) == FileKind::Project)
        return loadProject(path, diagnostics);
    if (fileKind(path) == FileKind::Model)
        return Project{.objects = {objectForModel(path)}};
    if (const QString source = absolutePath(path); needsConverting(source))
        return projectFromConverted(source, diagnostics);
    if (fileKind(path) == FileKind::UnityMaterial) {
        const auto material = unity::readMaterial(absolutePath(path), diagnostics);
        if (!material)
            return std::nullopt;
        return Project{.objects = {{.name = "Sphere", .shape = "sphere", .material = material}}};
    }
    diagnostics.error(path, 0, tr("this is neither a project nor a model, nor a material of Unity's or Godot's"));
    return std::nullopt;
}

bool namesImage(const QString& path) {
    return QImageWriter::supportedImageFormats().contains(QFileInfo(path).suffix().toLower().toUtf8());
}

void Shot::addOptions(CommandLine& line, bool withOutput) {
    if (withOutput)
        line.addOption({{"o", "output"}, tr("The file to write."), "OUT"});
    line.addOptions({
        {"size", tr("The image's size in pixels. Default 1280x720."), "WxH", "1280x720"},
        {"samples", tr("Anti-aliasing; 1 is off, and above 4 the image is refined. Default 4."), "N", "4"},
        {"time", tr("The moment on the timeline, in seconds. Default 0."), "S", "0"},
        {"camera", tr("Look through this one of the project's shot cameras."), "NAME"},
        {"effect", tr("Add an effect on all objects. Repeatable."), "E"},
        {"preset", tr("Add a preset on all objects. Repeatable."), "P"},
        {"set", tr("Override a value of the effect called NAME. Repeatable."), "NAME.PARAMETER=VALUE"},
    });
}

Shot::Shot(CommandLine& line) : m_file(line.files().value(0)) {
    if (line.isWrong())
        return;
    const QStringList sides = line.value("size").toLower().split('x');
    still.size = {sides.value(0).toInt(), sides.value(1).toInt()};
    if (sides.size() != 2 || glm::clamp(still.size, 1, limits::imageSide) != still.size)
        line.reject(tr("--size takes WxH, each from 1 to %1, not '%2'")
                        .arg(QString::number(limits::imageSide), line.value("size")));
    still.samples = line.wholeNumber("samples", 1, limits::samples);
    still.seconds = line.number("time", -1e9, 1e9);
    if (line.isSet("camera"))
        m_cameraName = line.value("camera");

    QStringList effects = line.values("effect");
    QStringList presets = line.values("preset");
    for (const QString& option : line.optionNames())
        if (option == "effect" || option == "preset")
            m_additions.emplace_back(option == "preset", (option == "preset" ? presets : effects).takeFirst());
    static const QRegularExpression form("^([^=]+)\\.([^=.]+)=(.*)$");
    for (const QString& text : line.values("set")) {
        const auto match = form.match(text);
        if (!match.hasMatch())
            line.reject(tr("--set takes NAME.PARAMETER=VALUE, not '%1'").arg(text));
        m_overrides.push_back({match.captured(1), match.captured(2), match.captured(3)});
    }
}

void Shot::addPreset(const QString& name) {
    const QString builtIn = builtInPresetPath(name);
    const bool isFile = fileKind(name) == FileKind::Preset || QFileInfo(name).isFile();
    inputs << name;
    if (!isFile && builtIn.isEmpty())
        diagnostics.error("--preset", 0,
                          tr("there is no preset '%1'.").arg(name) + didYouMean(name, builtInPresetNames()));
    else if (const auto preset = loadPreset(isFile ? name : builtIn, diagnostics))
        for (const QString& material :
             applyPreset(project, *stage.scene, fitPreset(*preset, stage, QStringList(), assets), {}))
            diagnostics.warning(name, 0, tr("no model has the material '%1', which the preset names").arg(material));
}

void Shot::chooseCamera() {
    if (!m_cameraName) {
        const double aspect = double(still.size.x) / still.size.y;
        camera = fileKind(m_file) == FileKind::Project ? cameraFor(project, stage, aspect) : closeCamera(stage, aspect);
    } else if (const auto found = project.cameras.find(*m_cameraName); found != project.cameras.end()) {
        camera = found->second;
    } else {
        QStringList names;
        for (const auto& entry : project.cameras)
            names << entry.first;
        diagnostics.error("--camera", 0,
                          tr("there is no camera '%1'.").arg(*m_cameraName) + didYouMean(*m_cameraName, names));
    }
}

void Shot::addEffects() {
    for (const auto& [isPreset, name] : m_additions) {
        if (isPreset)
            addPreset(name);
        else
            project.effects.push_back(
                {.source = {.file = "--effect"},
                 .effect = fileKind(name) == FileKind::Effect ? resolvePath(QDir::currentPath(), name) : name});
    }
}

void Shot::applyOverride(const Override& change) {
    QStringList names;
    for (EffectEntry& entry : project.effects) {
        names << entry.displayName();
        if (names.last() != change.effect)
            continue;
        entry.values[change.parameter] = fileKind(change.value) == FileKind::Image
                                             ? resolvePath(QDir::currentPath(), change.value)
                                             : valueFromText(change.value);
        // So that a message about the value does not point at the file's own line for it.
        entry.source = {.file = "--set"};
    }
    if (!names.contains(change.effect))
        diagnostics.error("--set", 0,
                          tr("there is no effect called '%1'.").arg(change.effect) + didYouMean(change.effect, names));
}

bool Shot::load() {
    const auto loaded = projectFrom(m_file, diagnostics);
    if (!loaded)
        return false;
    project = *loaded;
    if (fileKind(m_file) != FileKind::Project) {
        project.light = newProject().light;
        project.light.shadows = project.light.ambientShadows = refinedFrameCount(still.samples) > 0;
    }

    // The options may take the place of some of these, which the project still needs.
    inputs = QStringList(m_file) + namedFiles(project).keys();

    // The models and images load while the driver starts.
    assets.readAhead(drawnImages(project));
    assets.setInBackground(true);
    for (const SceneObject* object : objectsInOrder(std::as_const(project)))
        if (!object->model.isEmpty())
            assets.model(object->model);
    context = HeadlessContext::create(diagnostics);
    if (!context)
        return false;
    renderer = std::make_unique<Renderer>();
    assets.setEffectCheck([this](const auto& effect) { return renderer->check(effect); });
    QEventLoop loop;
    while (!assets.loading().empty())
        loop.processEvents(QEventLoop::WaitForMoreEvents);

    if (std::ranges::any_of(m_additions, [](const auto& addition) { return addition.first; }))
        stage = stageProject(project, assets);
    addEffects();
    for (const Override& change : m_overrides)
        applyOverride(change);
    stage = stageProject(project, assets, &stage);
    diagnostics.add(stage.diagnostics);
    checkLoopsEnd(stage, assets, diagnostics);
    inputs += inputsOf(project, stage);
    chooseCamera();
    releaseFreedMemory();
    return !diagnostics.hasErrors();
}

} // namespace limn
