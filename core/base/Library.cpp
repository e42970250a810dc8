#include "core/base/Library.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Limits.h"

#include <QDir>

namespace limn {
namespace {

QStringList idsIn(const QString& folder) {
    QStringList ids;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Name))
        ids << file.completeBaseName();
    return ids;
}

QString defaultOf(const QString& key) {
    Diagnostics none;
    return readJson(":/resources/defaults.json", none).value_or(JsonSource()).child(key).value.toString();
}

} // namespace

QStringList builtInEffects() {
    static const QStringList ids = idsIn(":/shaders/effects");
    return ids;
}

QStringList builtInMaterials() {
    static const QStringList ids = idsIn(":/shaders/materials");
    return ids;
}

QString shadowCatcherMaterial() {
    return defaultOf("shadowCatcher");
}

QString reflectiveGroundMaterial() {
    return defaultOf("reflectiveGround");
}

QString defaultMaterial() {
    static const QString id = defaultOf("material");
    return id;
}

QString vrmMaterial() {
    static const QString id = defaultOf("vrmMaterial");
    return id;
}

QString effectPath(const QString& reference) {
    if (builtInEffects().contains(reference))
        return ":/shaders/effects/" + reference + ".glsl";
    if (builtInMaterials().contains(reference))
        return ":/shaders/materials/" + reference + ".glsl";
    return fileKind(reference) == FileKind::Effect ? reference : QString();
}

QString enginePath(const QString& name) {
    return ":/shaders/engine/" + name;
}

QString builtInText(const QString& path) {
    Diagnostics none;
    return readText(path, limits::shaderBytes, none).value_or(QString());
}

} // namespace limn
