#include "core/formats/ModelLoader.h"

#include "core/base/Files.h"
#include "core/base/ImageWorker.h"
#include "core/base/Limits.h"
#include "core/base/Platform.h"
#include "core/formats/Importer.h"
#include "core/formats/ModelImages.h"
#include "core/formats/ModelStream.h"
#include "core/formats/OpacityMaps.h"

#include <QFileInfo>
#include <QtConcurrentMap>

namespace limn {
namespace {

/// Far more than any undamaged file needs.
qint64 allowedSeconds(qint64 bytesRead) {
    return 10 + 2 * bytesRead / limits::mebibyte;
}

QString whyItStopped(Worker::Failure failure) {
    switch (failure) {
    case Worker::Failure::Canceled:
        return tr("loading was canceled");
    case Worker::Failure::NotStarted:
        return tr("cannot start the importer");
    case Worker::Failure::Overdue:
        return tr("the importer took far too long for a file of this size; it is probably damaged");
    case Worker::Failure::Crashed:
        break;
    }
    return tr("the importer crashed; the file is damaged, or needs more memory than there is");
}

void answerImport(const QByteArray& path, WorkerReply& reply) {
    qint64 bytesRead = 0;
    const ImportObserver observer{[&](int percent) { reply.progress(percent); },
                                  [&](qint64 bytes) { limitProcessorTime(allowedSeconds(bytesRead += bytes)); }};
    Imported imported = importModel(QString::fromUtf8(path), observer);
    writeImported([&](char* data, qint64 size) { return reply.write(data, size); }, imported);
}

/// Several at a time.
Diagnostics decodeImages(std::vector<ModelImage>& images, const WorkControl& control) {
    std::vector<Diagnostics> found(images.size());
    QtConcurrent::blockingMap(imagePool(), images, [&](ModelImage& image) {
        Diagnostics& problems = found[&image - images.data()];
        try {
            if (!control.canceled)
                decodeModelImage(image, problems);
        } catch (const std::bad_alloc&) {
            problems.error(image.path, 0, tr("the image needs more memory than there is"));
        }
    });
    Diagnostics all;
    for (const Diagnostics& problems : found)
        all.add(problems);
    return all;
}

bool importInWorker(const QString& path, WorkControl& control, Imported& imported, Diagnostics& diagnostics) {
    Worker worker(modelImport, &control);
    const auto read = [&](char* data, qint64 size) { return worker.read(data, size); };
    if (worker.ask(path.toUtf8()) && readImported(read, imported))
        return true;
    diagnostics.error(path, 0, whyItStopped(worker.failure()));
    return false;
}

void load(const QString& path, WorkControl& control, LoadedModel& loaded) {
    Imported imported;
    if (!importInWorker(path, control, imported, loaded.diagnostics))
        return;
    loaded.files += imported.files;
    loaded.files.removeDuplicates();
    loaded.diagnostics = imported.diagnostics;
    if (loaded.diagnostics.hasErrors())
        return;
    loaded.diagnostics.add(decodeImages(imported.model.images, control));
    settleOpacityMaps(imported.model);
    if (control.canceled)
        loaded.diagnostics.error(path, 0, tr("loading was canceled"));
    if (loaded.diagnostics.hasErrors())
        return;
    loaded.soundFiles = QStringList(path) + imported.soundFiles;
    for (const ModelImage& image : imported.model.images)
        if (image.image)
            loaded.soundFiles << image.path;
    loaded.model = std::make_shared<const Model>(std::move(imported.model));
}

} // namespace

LoadedModel loadModel(const QString& path, WorkControl& control) {
    LoadedModel loaded{.files = {path}};
    try {
        if (checkReadable(path, limits::modelBytes, loaded.diagnostics))
            load(path, control, loaded);
    } catch (const std::bad_alloc&) {
        loaded.diagnostics.error(path, 0, tr("the model needs more memory than there is"));
    }
    return loaded;
}

const WorkerJob modelImport{"import-model", answerImport};

QString modelPatterns() {
    return "*.gltf *.glb *.vrm *.fbx *.obj *.ply *.stl *.dae";
}

} // namespace limn
