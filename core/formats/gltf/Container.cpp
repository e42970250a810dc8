#include "core/formats/gltf/Container.h"

#include "core/base/Json.h"
#include "core/formats/MergeConflict.h"
#include "core/formats/gltf/Fault.h"

#include <QJsonDocument>
#include <QtEndian>

namespace limn::gltf {
namespace {

constexpr qsizetype fileHeader = 12;
constexpr qsizetype chunkHeader = 8;

[[noreturn]] void cutOff() {
    throw Fault{tr("the file is cut off: it holds less than it announces")};
}

qsizetype wordAt(const QByteArray& bytes, qsizetype offset) {
    if (offset + 4 > bytes.size())
        cutOff();
    return qFromLittleEndian<quint32>(bytes.constData() + offset);
}

/// Not a copy. Empty if there is none.
QByteArray chunkOf(const QByteArray& bytes, const char* type) {
    const qsizetype end = wordAt(bytes, 8);
    if (end > bytes.size())
        cutOff();
    for (qsizetype at = fileHeader; at + chunkHeader <= end;) {
        const qsizetype length = wordAt(bytes, at);
        if (at + chunkHeader + length > bytes.size())
            cutOff();
        if (qstrncmp(bytes.constData() + at + 4, type, 4) == 0)
            return QByteArray::fromRawData(bytes.constData() + at + chunkHeader, length);
        at += chunkHeader + (length + 3) / 4 * 4;
    }
    return {};
}

std::optional<QJsonObject> parsed(const QByteArray& text, Import& import) {
    if (const QJsonDocument document = QJsonDocument::fromJson(text); document.isObject())
        return document.object();
    // The slower parser says where the fault is.
    if (reportConflict(text, import.path, import.diagnostics))
        return std::nullopt;
    const auto source = parseJson(QString::fromUtf8(text), import.path, import.diagnostics);
    return source ? std::optional(source->value.toObject()) : std::nullopt;
}

} // namespace

int Container::lineOf(const QString& pointer) const {
    Diagnostics reportedBefore;
    auto source = parseJson(QString::fromUtf8(text), {}, reportedBefore);
    if (!source)
        return 0;
    source->pointer = pointer;
    return source->line();
}

std::optional<Container> unpack(const QByteArray& bytes, Import& import) {
    Container container;
    QByteArray text;
    if (bytes.startsWith("glTF")) {
        if (wordAt(bytes, 4) == 1)
            return std::nullopt;
        text = chunkOf(bytes, "JSON");
        while (text.endsWith('\0')) // some exporters pad with these
            text.chop(1);
        container.binary = chunkOf(bytes, "BIN");
    } else if (import.path.endsWith(".gltf", Qt::CaseInsensitive) ||
               (import.path.endsWith(".glb", Qt::CaseInsensitive) && bytes.startsWith('{'))) {
        text = container.text = asUtf8(bytes);
    } else {
        return std::nullopt;
    }
    const auto json = parsed(text, import);
    // Version 1 names its items where version 2 lists them.
    if (!json || json->value("meshes").isObject())
        return std::nullopt;
    if (!json->value("asset")["version"].toString().startsWith('2'))
        throw Fault{tr("the version must be 2.x, not %1").arg(quoted(json->value("asset")["version"]))};
    container.json = *json;
    return container;
}

std::optional<QByteArray> dataOf(const QString& uri) {
    const qsizetype comma = uri.indexOf(',');
    if (!uri.startsWith("data:", Qt::CaseInsensitive) || comma < 0)
        return std::nullopt;
    const QByteArray content = QByteArray::fromPercentEncoding(QStringView(uri).mid(comma + 1).toUtf8());
    return uri.left(comma).endsWith(";base64", Qt::CaseInsensitive) ? QByteArray::fromBase64(content) : content;
}

} // namespace limn::gltf
