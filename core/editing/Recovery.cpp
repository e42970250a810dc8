#include "core/editing/Recovery.h"

#include "core/base/Files.h"
#include "core/base/Folders.h"
#include "core/project/ProjectFile.h"

#include <QDir>
#include <QUuid>

namespace limn {
namespace {

QString recoveryFolder() {
    QString folder = userFolder("recovery");
    QDir().mkpath(folder);
    return folder;
}

} // namespace

Recovery::Recovery() : Recovery(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json") {}

Recovery::Recovery(const QString& path) : m_path(path), m_lock(path + ".lock") {
    m_lock.setStaleLockTime(0); // stale only when its process is gone, however old
    m_lock.tryLock();
}

std::unique_ptr<Recovery> Recovery::adoptOrphan() {
    for (const QFileInfo& file : QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files, QDir::Time))
        if (std::unique_ptr<Recovery> recovery(new Recovery(file.filePath())); recovery->m_lock.isLocked())
            return recovery;
    return nullptr;
}

bool Recovery::store(const UnsavedWork& work, Diagnostics& diagnostics) {
    if (work.empty()) {
        discard();
        return true;
    }
    QJsonObject shaders;
    QJsonObject bases{{work.projectPath, QString::fromLatin1(work.projectBasis.toHex())}};
    for (const QString& path : work.shaders.keys()) {
        shaders[path] = work.shaders[path].text;
        bases[path] = QString::fromLatin1(work.shaders[path].basis.toHex());
    }
    QJsonObject root{{"path", work.projectPath}, {"shaders", shaders}, {"bases", bases}};
    if (work.project)
        root["project"] = QString::fromUtf8(formatProject(*work.project, {}));
    return writeFile(m_path, formatJson(root, {}), diagnostics);
}

std::optional<UnsavedWork> Recovery::load(Diagnostics& diagnostics) const {
    const auto source = readJson(m_path, diagnostics);
    if (!source)
        return std::nullopt;
    const QJsonValue& root = source->value;
    const auto basisOf = [&](const QString& path) {
        return QByteArray::fromHex(root["bases"][path].toString().toLatin1());
    };
    UnsavedWork work{.projectPath = root["path"].toString(), .projectBasis = basisOf(root["path"].toString())};
    if (root["project"].isString()) {
        work.project = parseProject(root["project"].toString(), m_path, diagnostics);
        if (!work.project)
            return std::nullopt;
    }
    for (const QString& path : root["shaders"].toObject().keys())
        work.shaders[path] = {root["shaders"][path].toString(), basisOf(path)};
    return work;
}

QDateTime Recovery::storedAt() const {
    return QFileInfo(m_path).lastModified();
}

void Recovery::discard() {
    QFile::remove(m_path);
}

} // namespace limn
