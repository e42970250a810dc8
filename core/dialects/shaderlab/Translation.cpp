#include "core/dialects/shaderlab/Translation.h"

#include "core/base/Platform.h"
#include "core/dialects/shaderlab/Spirv.h"
#include "core/dialects/shaderlab/TranslationServer.h"

#include <QDataStream>
#include <QFile>
#include <QProcess>

#include <cstdio>

namespace limn::unity {
namespace {

constexpr const char* workerFlag = "--translation-worker";
constexpr qint32 noType = -1;

QByteArray packed(const Hlsl& hlsl) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << hlsl.text << hlsl.vertex << hlsl.geometry << hlsl.fragment << hlsl.surface;
    return bytes;
}

Hlsl unpackedHlsl(const QByteArray& bytes) {
    Hlsl hlsl;
    QDataStream in(bytes);
    in >> hlsl.text >> hlsl.vertex >> hlsl.geometry >> hlsl.fragment >> hlsl.surface;
    return hlsl;
}

QByteArray packed(const Translation& code) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << code.vertex << code.geometry << code.fragment << code.errorLine << code.error;
    for (const Uniform& uniform : code.uniforms)
        out << uniform.name << (uniform.type ? qint32(*uniform.type) : noType);
    return bytes;
}

Translation unpackedTranslation(const QByteArray& bytes) {
    Translation code;
    QDataStream in(bytes);
    in >> code.vertex >> code.geometry >> code.fragment >> code.errorLine >> code.error;
    while (!in.atEnd()) {
        QString name;
        qint32 type = noType;
        in >> name >> type;
        code.uniforms.push_back({name, type == noType ? std::nullopt : std::optional(Parameter::Type(type))});
    }
    return code;
}

/// A message travels after its length.
void send(QIODevice& device, const QByteArray& message) {
    const qint64 size = message.size();
    device.write(reinterpret_cast<const char*>(&size), sizeof(size));
    device.write(message);
}

/// `read` waits for as many bytes as it is asked for, and returns false if they never come.
std::optional<QByteArray> receive(const std::function<bool(char*, qint64)>& read) {
    qint64 size = 0;
    if (!read(reinterpret_cast<char*>(&size), sizeof(size)))
        return std::nullopt;
    QByteArray message(size, 0);
    return read(message.data(), size) ? std::optional(message) : std::nullopt;
}

class Worker {
public:
    Worker() { m_process.setStandardErrorFile(QProcess::nullDevice()); }
    ~Worker() { stop(); }
    Q_DISABLE_COPY_MOVE(Worker)

    Translation translate(const Hlsl& hlsl) {
        if (m_process.state() == QProcess::NotRunning)
            m_process.start(ownProgram(), {workerFlag});
        if (!m_process.waitForStarted(-1))
            return {.error = tr("cannot start the compiler: %1").arg(m_process.errorString()), .gaveUp = true};
        send(m_process, packed(hlsl));
        if (const auto reply = receive([this](char* data, qint64 size) { return read(data, size); }))
            return unpackedTranslation(*reply);
        m_process.waitForFinished();
        const bool overdue = m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == overdueStatus;
        stop();
        return {.error = overdue
                             ? tr("this program takes far too long to compile; look for macros or calls that multiply")
                             : tr("the compiler crashed on this program; it may nest too deeply"),
                .gaveUp = true};
    }

private:
    bool read(char* data, qint64 size) {
        while (m_process.bytesAvailable() < size)
            if (!m_process.waitForReadyRead(-1))
                return false;
        return m_process.read(data, size) == size;
    }

    void stop() {
        m_process.kill();
        m_process.waitForFinished();
        m_process.close();
    }

    QProcess m_process;
};

} // namespace

Translation translate(const Hlsl& hlsl, const QStringList& defines) {
    thread_local Worker worker;
    Hlsl variant = hlsl;
    for (const QString& name : defines)
        variant.text.prepend("#define " + name + " 1\n");
    Translation code = worker.translate(variant);
    code.errorLine = code.errorLine > 0 ? code.errorLine : hlsl.line;
    return code;
}

void serveTranslation(int argc, char** argv) {
    if (argc != 2 || qstrcmp(argv[1], workerFlag) != 0)
        return;
    QFile output;
    output.open(becomeWorker(), QIODevice::WriteOnly | QIODevice::Unbuffered);
    // QFile can return less than it is asked for from a pipe.
    const auto read = [](char* data, qint64 size) { return std::fread(data, size, 1, stdin) == 1; };
    while (const auto request = receive(read))
        send(output, packed(translateHere(unpackedHlsl(*request))));
    std::_Exit(0);
}

} // namespace limn::unity
