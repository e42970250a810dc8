#include "core/export/ExportRecord.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Limits.h"

#include <QDir>
#include <QSettings>

namespace limn {
namespace {

QString markOf(const QString& text) {
    return contentDigest(text.toUtf8()).toHex().left(16);
}

QString realPathOf(const ExportOwner& owner) {
    return realPath(QFileInfo(owner.project).absoluteFilePath());
}

QString settingsKey(const QString& mark) {
    return "exporters/" + mark;
}

} // namespace

ExportRecord ExportRecord::read(const QString& path) {
    Diagnostics none; // a first export finds no file
    const QJsonObject root = readJson(path, none).value_or(JsonSource()).value.toObject();
    ExportRecord record;
    for (const QString& name : root.keys()) {
        // Older exports wrote the digest alone.
        const QJsonValue entry = root[name];
        record.entries[name] = {entry.toString(entry["digest"].toString()), entry["next"].toString(),
                                entry["project"].toString().split(' ', Qt::SkipEmptyParts), entry["to"].toString()};
    }
    return record;
}

QByteArray ExportRecord::bytes() const {
    QJsonObject root;
    for (const auto& [name, entry] : entries.asKeyValueRange()) {
        QJsonObject fields;
        for (const auto& [key, text] : {std::pair("digest", entry.digest),
                                        {"next", entry.next},
                                        {"project", entry.owners.join(' ')},
                                        {"to", entry.target}})
            if (!text.isEmpty())
                fields[key] = text;
        root[name] = fields;
    }
    return formatJson(root, {});
}

QStringList digestsOf(const QString& path) {
    Diagnostics none;
    auto bytes = readFile(path, limits::modelBytes, none);
    if (!bytes)
        return {fileDigest(path).toHex()};
    QStringList digests{contentDigest(*bytes).toHex()};
    if (!bytes->contains('\0') && bytes->contains("\r\n"))
        digests << contentDigest(bytes->replace("\r\n", "\n")).toHex();
    return digests;
}

QStringList marksOf(const ExportOwner& owner, const QString& folder) {
    if (owner.project.isEmpty())
        return {markOf(owner.untitledId)};
    return {markOf(realPathOf(owner)), markOf(QDir(folder).relativeFilePath(realPathOf(owner)))};
}

void rememberOwner(const ExportOwner& owner) {
    if (!owner.project.isEmpty())
        QSettings().setValue(settingsKey(markOf(realPathOf(owner))), realPathOf(owner));
}

bool isGone(const QStringList& marks) {
    const QString project = QSettings().value(settingsKey(marks.value(0))).toString();
    return !project.isEmpty() && !QFileInfo::exists(project);
}

} // namespace limn
