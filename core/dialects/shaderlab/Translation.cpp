#include "core/dialects/shaderlab/Translation.h"

#include "core/dialects/shaderlab/Spirv.h"

#include <QDataStream>

namespace limn::unity {
namespace {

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

QString complaintAbout(Worker::Failure failure) {
    if (failure == Worker::Failure::NotStarted)
        return tr("cannot start the compiler");
    return failure == Worker::Failure::Overdue
               ? tr("this program takes far too long to compile; look for macros or calls that multiply")
               : tr("the compiler crashed on this program; it may nest too deeply, give a matrix to lerp, or pass an "
                    "inout "
                    "argument of another type");
}

} // namespace

const WorkerJob translation{"translate-hlsl", [](const QByteArray& request, WorkerReply& reply) {
                                reply.writeMessage(packed(translateHere(unpackedHlsl(request))));
                            }};

Translation translate(const Hlsl& hlsl, const QStringList& defines) {
    thread_local Worker worker(translation);
    Hlsl variant = hlsl;
    for (const QString& name : defines)
        variant.text.prepend("#define " + name + " 1\n");
    const auto reply = worker.ask(packed(variant)) ? worker.readMessage() : std::nullopt;
    Translation code =
        reply ? unpackedTranslation(*reply) : Translation{.error = complaintAbout(worker.failure()), .gaveUp = true};
    code.errorLine = code.errorLine > 0 ? code.errorLine : hlsl.line;
    return code;
}

} // namespace limn::unity
