#include "ui/panels/TargetLabels.h"

#include "core/scene/Scene.h"

namespace limn {

QString targetLabels(const QStringList& paths) {
    QStringList labels;
    for (const QString& path : paths) {
        const auto material = targetedMaterial(path);
        labels << (material ? tr("material %1").arg(*material) : path.section('/', -1));
    }
    return labels.join(", ");
}

} // namespace limn
