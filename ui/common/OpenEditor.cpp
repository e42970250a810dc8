#include "ui/common/OpenEditor.h"

#include <QAbstractItemView>
#include <QApplication>

namespace limn {

void commitOpenEditor() {
    QWidget* focused = QApplication::focusWidget();
    if (auto* editor = dynamic_cast<OpenEditor*>(focused))
        return editor->commit();
    // A list's own editor, which is a child of its viewport, commits when it loses the focus.
    const QWidget* viewport = focused ? focused->parentWidget() : nullptr;
    if (auto* list = viewport ? qobject_cast<QAbstractItemView*>(viewport->parentWidget()) : nullptr) {
        list->setFocus();
        QCoreApplication::sendPostedEvents(list->model(), QEvent::MetaCall); // a model may put its edit off
    }
}

} // namespace limn
