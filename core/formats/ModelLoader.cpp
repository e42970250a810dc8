#include "core/formats/ModelLoader.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/base/Platform.h"
#include "core/formats/Importer.h"
#include "core/formats/ModelImages.h"
#include "core/formats/ModelStream.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>

namespace limn {
namespace {

constexpr const char* workerFlag = "--import-worker";

/// Far more than any sound file needs.
qint64 allowedSeconds(qint64 bytesRead) {
    return 10 + 2 * bytesRead / limits::mebibyte;
}

/// The child's output, which waits for more while the load is not cancelled.
class WorkerOutput {
public:
    WorkerOutput(const QString& path, LoadControl& control) : m_control(control) {
        m_process.setStandardErrorFile(QProcess::nullDevice());
        m_process.setProcessEnvironment(workerEnvironment());
        m_process.start(ownProgram(), {workerFlag, path}, QIODevice::ReadOnly);
    }
    ~WorkerOutput() {
        m_process.kill();
        m_process.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(WorkerOutput)

    bool read(char* data, qint64 size) {
        constexpr int pollMilliseconds = 50;
        while (size > 0) {
            const qint64 count = std::max<qint64>(m_process.read(data, size), 0);
            data += count;
            size -= count;
            if (count > 0)
                continue;
            if (m_control.cancelled || m_process.state() == QProcess::NotRunning)
                return false;
            m_process.waitForReadyRead(pollMilliseconds);
        }
        return true;
    }

    QString whyItStopped() const {
        if (m_control.cancelled)
            return tr("loading was cancelled");
        if (m_process.error() == QProcess::FailedToStart)
            return tr("cannot start the importer: %1").arg(m_process.errorString());
        if (m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == overdueStatus)
            return tr("the importer took far too long for a file of this size; it is probably damaged");
        return tr("the importer crashed; the file is damaged, or needs more memory than there is");
    }

private:
    LoadControl& m_control;
    QProcess m_process;
};

// The child sends a byte for each step of progress, then this one, then the model.
constexpr char modelFollows = 127;

bool receive(WorkerOutput& output, LoadControl& control, Imported& imported) {
    for (char byte = 0; output.read(&byte, 1); control.percent = static_cast<unsigned char>(byte))
        if (byte == modelFollows)
            return readImported([&](char* data, qint64 size) { return output.read(data, size); }, imported);
    return false;
}

} // namespace

LoadedModel loadModel(const QString& path, LoadControl& control) {
    LoadedModel loaded{.files = {path}};
    if (!checkReadable(path, limits::modelBytes, loaded.diagnostics))
        return loaded;
    Imported imported;
    try {
        if (WorkerOutput output(path, control); !receive(output, control, imported)) {
            loaded.diagnostics.error(path, 0, output.whyItStopped());
            return loaded;
        }
    } catch (const std::bad_alloc&) {
        loaded.diagnostics.error(path, 0, tr("the model needs more memory than there is"));
        return loaded;
    }
    loaded.files += imported.files;
    loaded.files.removeDuplicates();
    loaded.diagnostics = imported.diagnostics;
    if (loaded.diagnostics.hasErrors())
        return loaded;
    for (ModelImage& image : imported.model.images)
        if (!control.cancelled)
            decodeModelImage(image, loaded.diagnostics);
    if (control.cancelled)
        loaded.diagnostics.error(path, 0, tr("loading was cancelled"));
    else
        loaded.model = std::make_shared<const Model>(std::move(imported.model));
    return loaded;
}

void serveModelImport(int argc, char** argv) {
    if (argc != 3 || qstrcmp(argv[1], workerFlag) != 0)
        return;
    QFile output;
    output.open(becomeWorker(), QIODevice::WriteOnly);
    const auto send = [&](char byte) { output.putChar(byte) && output.flush(); };
    int sent = 0;
    qint64 bytesRead = 0;
    const ImportObserver observer{[&](int percent) {
                                      if (percent > sent)
                                          send(char(sent = std::min(percent, 100)));
                                  },
                                  [&](qint64 bytes) { limitProcessorTime(allowedSeconds(bytesRead += bytes)); }};
    Imported imported = importModel(QString::fromLocal8Bit(argv[2]), observer);
    send(modelFollows);
    writeImported([&](char* data, qint64 size) { return output.write(data, size) == size; }, imported);
    std::_Exit(output.flush() ? 0 : 1);
}

QString modelPatterns() {
    return "*.gltf *.glb *.fbx *.obj *.ply *.stl *.dae";
}

} // namespace limn
