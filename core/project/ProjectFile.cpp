#include "core/project/ProjectFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/project/JsonFields.h"

#include <QDir>

namespace limn {

template <class Visitor>
void fields(Visitor& field, Camera& camera) {
    field("position", camera.position);
    field("target", camera.target);
    field("fov", camera.fov);
    field("projection", json::Switch{camera.orthographic, "perspective", "orthographic"});
    field("height", camera.height);
}

template <class Visitor>
void fields(Visitor& field, Light& light) {
    field("azimuth", light.azimuth);
    field("elevation", light.elevation);
    field("sunColor", light.sunColor);
    field("sunIntensity", light.sunIntensity);
    field("shadows", light.shadows);
    field("shadowSoftness", light.shadowSoftness);
    field("skyColor", light.skyColor);
    field("groundColor", light.groundColor);
    field("ambientIntensity", light.ambientIntensity);
    field("panorama", light.panorama);
    field("panoramaRotation", light.panoramaRotation);
    field("exposure", light.exposure);
    field("toneMapping", light.toneMapping);
}

template <class Visitor>
void fields(Visitor& field, Timeline& timeline) {
    field("time", timeline.time);
    field("duration", timeline.duration);
    field("loop", timeline.loop);
}

template <class Visitor>
void fields(Visitor& field, MaterialEntry& material) {
    field("name", material.name);
    field("use", material.use);
    field("effect", material.effect);
    field("values", material.values);
    field("inherit", material.inherit);
    field("queue", material.queue);
    field("setAside", material.setAside);
}

template <class Visitor>
void fields(Visitor& field, Assignment& assignment) {
    field("node", assignment.node);
    field("slot", assignment.slot);
    field("material", assignment.material);
}

template <class Visitor>
void fields(Visitor& field, SceneObject& object) {
    field("name", object.name);
    field("model", object.model);
    field("shape", object.shape);
    field("clip", object.clip);
    field("position", object.position);
    field("rotation", object.rotation);
    field("scale", object.scale);
    field("material", object.material);
    field("children", object.children);
}

template <class Visitor>
void fields(Visitor& field, EffectEntry& entry) {
    field("effect", entry.effect);
    field("name", entry.name);
    field("enabled", entry.enabled);
    field("screen", entry.screen);
    field("targets", entry.targets);
    field("exclude", entry.exclude);
    field("values", entry.values);
}

template <class Visitor>
void fields(Visitor& field, Project& project) {
    field("background", project.background);
    field("backgroundTop", project.backgroundTop);
    field("camera", project.camera);
    field("light", project.light);
    field("timeline", project.timeline);
    field("objects", project.objects);
    field("materials", project.materials);
    field("assignments", project.assignments);
    field("hidden", project.hidden);
    field("selection", project.selection);
    field("effects", project.effects);
}

template <class Visitor>
void fields(Visitor& field, Preset& preset) {
    field("name", preset.name);
    field("effects", preset.effects);
    field("material", preset.material);
    field("files", preset.files);
}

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
    json::Reader reader(*source, diagnostics);
    fields(reader, file);
    return file;
}

template <class File>
QByteArray encodeFile(const File& file, const QString& versionKey, int version) {
    static const QStringList order{
        projectKey, presetKey, "name",       "node",          "slot",        "effect",  "use",       "model",
        "shape",    "clip",    "enabled",    "screen",        "targets",     "exclude", "position",  "target",
        "rotation", "scale",   "background", "backgroundTop", "camera",      "light",   "timeline",  "material",
        "values",   "objects", "children",   "materials",     "assignments", "hidden",  "selection", "effects"};
    QJsonObject root = json::encode(file).toObject();
    root[versionKey] = version;
    return formatJson(root, order);
}

/// Whether a value is a texture is judged by its text, so that it moves along even while its effect is missing.
void changeValuePaths(QJsonObject& values, const PathChange& change) {
    for (const QString& key : values.keys()) {
        const QJsonValue value = values.value(key);
        if (QJsonObject map = value.toObject(); map.contains("image")) {
            changeValuePaths(map, change);
            values[key] = map;
        } else if (const QString text = value.toString(); !text.isEmpty() && fileKind(text) == FileKind::Image) {
            values[key] = change(text);
        }
    }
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

void checkCamera(const Camera& camera, Diagnostics& diagnostics) {
    const auto require = [&](bool holds, const char* key, const QString& text) {
        if (!holds)
            diagnostics.error(camera.source.file, camera.source.child(key).line(), text);
    };
    require(camera.position != camera.target, "target", tr("the camera's 'position' and 'target' must differ"));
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
    return decodeFile<Preset>(readJson(path, diagnostics), presetKey, presetVersion, diagnostics);
}

QByteArray formatPreset(const Preset& preset) {
    return encodeFile(preset, presetKey, presetVersion);
}

void changePaths(Project& project, const PathChange& change) {
    changeObjectPaths(project.objects, change);
    for (MaterialEntry& material : project.materials)
        changeEntryPaths(material, change);
    for (Assignment& assignment : project.assignments)
        changeEntryPaths(assignment.material, change);
    for (EffectEntry& entry : project.effects)
        changeEntryPaths(entry, change);
    if (!project.light.panorama.isEmpty())
        project.light.panorama = change(project.light.panorama);
}

void changePaths(Preset& preset, const PathChange& change) {
    for (EffectEntry& entry : preset.effects)
        changeEntryPaths(entry, change);
    if (preset.material)
        changeEntryPaths(*preset.material, change);
}

Project newProject() {
    Diagnostics none;
    return loadProject(":/resources/new.limn", none).value_or(Project());
}

SceneObject objectForModel(const QString& path) {
    const QFileInfo file(path);
    return {.name = file.completeBaseName(), .model = QDir::cleanPath(file.absoluteFilePath())};
}

} // namespace limn
