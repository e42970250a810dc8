#include "ui/common/Labels.h"

#include "core/base/Names.h"
#include "core/scene/Scene.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {

QString targetLabels(const QStringList& paths) {
    QStringList labels;
    for (const QString& path : paths) {
        const auto material = targetedMaterial(path);
        labels << (material ? tr("material %1").arg(*material) : path.section('/', -1));
    }
    return labels.join(", ");
}

QString effectKind(const EffectEntry& entry) {
    static const QRegularExpression number(R"( \d+\z)");
    const QString id = QFileInfo(entry.effect).completeBaseName();
    return entry.displayName().remove(number) == id || entry.displayName() == asLabel(id) ? QString() : asLabel(id);
}

QString effectLabel(const EffectEntry& entry) {
    return effectKind(entry).isEmpty() ? asLabel(entry.displayName()) : entry.displayName();
}

} // namespace limn
