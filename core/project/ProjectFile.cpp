#include "core/project/ProjectFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/project/Fields.h"
#include "core/scene/BuiltInPanoramas.h"

#include <QDir>

namespace limn {

namespace {

constexpr const char* projectKey = "limn";
constexpr const char* presetKey = "limn-preset";

template <class File>
std::optional<File> decodeFile(const std::optional<JsonSource>& source, const QString& versionKey, int version,
                               Diagnostics& diagnostics) {
    if (!source)
        return std::nullopt;
    if (const JsonSource found = source->child(versionKey); found.value != version) {
        diagnostics.error(found.file, found.line(),
                          found.value.isUndefined() ? tr("the format version \"%1\" is missing").arg(versionKey)
                                                    : tr("format version %1 is unknown; this Limn reads version %2")
                                                          .arg(quoted(found.value), QString::number(version)));
        return std::nullopt;
    }
    File file{*source};
    json::Reader reader(*source, diagnostics, json::takeKeys(*source, file));
    fields(reader, file);
    return file;
}

template <class File>
QByteArray encodeFile(const File& file, const QString& versionKey, int version) {
    static const QStringList order{
        projectKey,   presetKey,   "name",    "node",       "slot",          "effect",  "use",       "model",
        "duration",   "loop",      "time",    "value",      "ease",          "shape",   "clip",      "clipSpeed",
        "clipOffset", "clipLoop",  "variant", "enabled",    "screen",        "targets", "exclude",   "position",
        "target",     "rotation",  "scale",   "background", "backgroundTop", "camera",  "cameras",   "light",
        "timeline",   "material",  "values",  "objects",    "children",      "parts",   "materials", "assignments",
        "hidden",     "selection", "effects", "snapshots"};
    QJsonObject root = json::encode(file).toObject();
    root[versionKey] = version;
    return formatJson(root, order);
}

/// Whether a value is a texture is judged by its text, so that it moves along even while its effect is missing.
void changeValuePaths(QJsonObject& values, const PathChange& change) {
    const auto changed = [&](const QJsonValue& value) -> QJsonValue {
        if (QJsonObject map = value.toObject(); map.contains("image")) {
            changeValuePaths(map, change);
            return map;
        }
        const QString text = value.toString();
        return !text.isEmpty() && fileKind(text) == FileKind::Image ? change(text) : value;
    };
    for (const QString& key : values.keys())
        values[key] = withEachValue(values.value(key), changed);
}

template <class Entry>
void changeEntryPaths(Entry& entry, const PathChange& change) {
    if (fileKind(entry.effect) == FileKind::Effect)
        entry.effect = change(entry.effect);
    changeValuePaths(entry.values, change);
    if constexpr (std::is_same_v<Entry, MaterialEntry>)
        changeValuePaths(entry.setAside, change);
}

/// Of a link, that of the file which it leads to.
QString homeFolder(const QString& path) {
    return folderOf(QFileInfo(path).isSymLink() ? realPath(path) : path);
}

void changeObjectPaths(std::vector<SceneObject>& objects, const PathChange& change) {
    for (SceneObject& object : objects) {
        if (!object.model.isEmpty())
            object.model = change(object.model);
        if (object.material)
            changeEntryPaths(*object.material, change);
        changeObjectPaths(object.children, change);
    }
}

/// Of a project or a snapshot.
template <class Look>
void changeLookPaths(Look& look, const PathChange& change) {
    for (MaterialEntry& material : look.materials)
        changeEntryPaths(material, change);
    for (Assignment& assignment : look.assignments)
        changeEntryPaths(assignment.material, change);
    for (EffectEntry& entry : look.effects)
        changeEntryPaths(entry, change);
    if (!look.light.panorama.isEmpty() && !builtInPanoramaNames().contains(look.light.panorama))
        look.light.panorama = change(look.light.panorama);
    changeValuePaths(look.light.keys, change);
}

void checkTimeline(const Timeline& timeline, Diagnostics& diagnostics) {
    if (timeline.frameRate() != timeline.fps)
        diagnostics.error(timeline.source.file, timeline.source.child("fps").line(),
                          tr("'fps' must lie between 0.01 and 1000"));
    if (timeline.frameAspect() != timeline.aspect)
        diagnostics.error(timeline.source.file, timeline.source.child("aspect").line(),
                          tr("'aspect' must lie between 0.00001 and 100000"));
}

void checkCamera(const Camera& camera, Diagnostics& diagnostics) {
    const auto require = [&](bool holds, const char* key, const QString& text) {
        if (!holds && !camera.keys.contains(key)) // keys are checked when they are staged
            diagnostics.error(camera.source.file, camera.source.child(key).line(), text);
    };
    require(camera.position != camera.target || camera.keys.contains("position"), "target",
            tr("the camera's 'position' and 'target' must differ"));
    require(camera.fov > 0 && camera.fov < 180, "fov", tr("'fov' must lie between 0 and 180 degrees"));
    require(camera.height > 0, "height", tr("'height' must be above 0"));
}

} // namespace

std::optional<Project> parseProject(const QString& text, const QString& path, Diagnostics& diagnostics) {
    auto project = decodeFile<Project>(parseJson(text, path, diagnostics), projectKey, projectVersion, diagnostics);
    if (!project)
        return std::nullopt;
    PathResolver paths;
    changePaths(*project, [&, home = homeFolder(path), named = folderOf(path)](const QString& written) {
        const QString found = paths.resolve(home, written);
        const QString besideTheLink = home == named || QFileInfo::exists(found) ? found : paths.resolve(named, written);
        return besideTheLink != found && QFileInfo::exists(besideTheLink) ? besideTheLink : found;
    });
    if (project->camera)
        checkCamera(*project->camera, diagnostics);
    for (const auto& entry : project->cameras)
        checkCamera(entry.second, diagnostics);
    checkTimeline(project->timeline, diagnostics);
    return project;
}

std::optional<Project> loadProject(const QString& path, Diagnostics& diagnostics) {
    const auto text = readText(path, limits::projectBytes, diagnostics);
    return text ? parseProject(*text, path, diagnostics) : std::nullopt;
}

QByteArray formatProject(Project project, const QString& folder) {
    if (!folder.isEmpty())
        changePaths(project, [&](const QString& path) { return isBuiltIn(path) ? path : relativePath(folder, path); });
    return encodeFile(project, projectKey, projectVersion);
}

bool saveProject(const Project& project, const QString& path, Diagnostics& diagnostics) {
    Diagnostics notAProject;
    if (const auto old = readJson(path, notAProject); old && old->value[projectKey].toDouble() > projectVersion) {
        diagnostics.error(
            path, 0,
            tr("the file has the newer format version %1, and is not overwritten").arg(quoted(old->value[projectKey])));
        return false;
    }
    return writeFile(path, formatProject(project, homeFolder(path)), diagnostics);
}

std::optional<Preset> readPreset(const QString& path, Diagnostics& diagnostics) {
    auto preset = decodeFile<Preset>(readJson(path, diagnostics), presetKey, presetVersion, diagnostics);
    if (Light checked; preset && !preset->light.isEmpty())
        json::Reader(preset->source, diagnostics)("light", checked);
    return preset;
}

QByteArray formatPreset(const Preset& preset) {
    return encodeFile(preset, presetKey, presetVersion);
}

void changePaths(Project& project, const PathChange& change) {
    changeObjectPaths(project.objects, change);
    changeLookPaths(project, change);
    for (Snapshot& snapshot : project.snapshots)
        changeLookPaths(snapshot, change);
}

void changePaths(Preset& preset, const PathChange& change) {
    for (EffectEntry& entry : preset.effects)
        changeEntryPaths(entry, change);
    if (preset.material)
        changeEntryPaths(*preset.material, change);
    for (MaterialEntry& material : preset.materials)
        changeEntryPaths(material, change);
    changeValuePaths(preset.light, change);
}

Project newProject() {
    Diagnostics none;
    return loadProject(":/resources/new.limn", none).value_or(Project());
}

SceneObject objectForModel(const QString& path) {
    const QFileInfo file(path);
    return {.name = file.completeBaseName(), .model = absolutePath(path)};
}

} // namespace limn
