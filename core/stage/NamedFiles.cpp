#include "core/stage/NamedFiles.h"

#include "core/project/Materials.h"
#include "core/project/ProjectFile.h"

namespace limn {
namespace {

/// All but a model and a panorama are known by their suffix.
template <class File>
NamedFiles shadersAndImagesOf(File& file) {
    NamedFiles found;
    changePaths(file, [&](const QString& path) {
        if (!isBuiltIn(path))
            found[path] = fileKind(path) == FileKind::Effect ? FileKind::Effect : FileKind::Image;
        return path;
    });
    return found;
}

} // namespace

NamedFiles namedFiles(Project project) {
    NamedFiles found = shadersAndImagesOf(project);
    const auto nameAs = [&](const QString& path, FileKind kind) {
        if (found.contains(path))
            found[path] = kind;
    };
    nameAs(project.light.panorama, FileKind::Image);
    for (const Snapshot& snapshot : project.snapshots)
        nameAs(snapshot.light.panorama, FileKind::Image);
    for (const SceneObject* object : objectsInOrder(project))
        nameAs(object->model, FileKind::Model);
    return found;
}

NamedFiles namedFiles(Preset preset) {
    return shadersAndImagesOf(preset);
}

QStringList drawnImages(Project project) {
    project.snapshots.clear();
    for (MaterialEntry* material : materialEntries(project))
        material->setAside = {};
    return namedFiles(std::move(project)).keys(FileKind::Image);
}

QStringList inputsOf(const Project& project, const Stage& stage) {
    QStringList files = stage.files.values() + namedFiles(project).keys() + QStringList(project.source.file);
    files.removeDuplicates();
    return files;
}

} // namespace limn
