#include "ui/fields/Field.h"

#include <QScrollArea>
#include <QTimer>

namespace limn {

void Field::scrollIntoView() {
    constexpr int millisecondsForLayout = 30;
    for (QWidget* above = parentWidget(); above; above = above->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(above))
            QTimer::singleShot(millisecondsForLayout, this, [this, area] {
                const QPoint middle = mapTo(area->widget(), rect().center());
                area->ensureVisible(0, middle.y(), 0, height() / 2 + 4);
            });
}

} // namespace limn
