#include "ui/fields/KeyButton.h"

#include "ui/common/OpenEditor.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

namespace limn {

KeyMark keyMarkOf(const QJsonValue& written, bool fits, double seconds) {
    if (!isKeyed(written))
        return KeyMark::NoKeys;
    const auto keys = fits ? readKeys(written) : std::nullopt;
    return !keys ? KeyMark::Wrong : keyAt(*keys, seconds) ? KeyMark::OnKey : KeyMark::Keyed;
}

bool follows(KeyCommand command, KeyMark shown, KeyMark own) {
    return command == KeyCommand::RemoveAll || (shown == KeyMark::OnKey) == (own == KeyMark::OnKey);
}

QString keyCommandText(KeyCommand command, KeyMark shown, const QString& label) {
    return (command == KeyCommand::RemoveAll ? tr("Remove the keys of %1")
            : shown == KeyMark::OnKey        ? tr("Remove a key of %1")
                                             : tr("Key %1"))
        .arg(label);
}

void drawDiamond(QPainter& painter, const QPointF& center, double radius) {
    painter.drawPolygon(QPolygonF({{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}}).translated(center));
}

KeyButton::KeyButton(const QString& label) {
    setAccessibleName(tr("Key %1").arg(label));
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setFixedSize(side, fontMetrics().height() + 8);
    QSizePolicy keepsItsPlace = sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    setSizePolicy(keepsItsPlace);
    hide();
    connect(this, &QAbstractButton::clicked, this, [this] { command(KeyCommand::Toggle); });
}

void KeyButton::command(KeyCommand command) {
    commitOpenEditor();
    emit commanded(command);
}

void KeyButton::setMark(KeyMark mark) {
    if (std::exchange(m_mark, mark) == mark)
        return;
    setVisible(mark != KeyMark::NotKeyable);
    setToolTip(mark == KeyMark::OnKey   ? tr("Remove the key at the playhead")
               : mark == KeyMark::Wrong ? tr("These keys are wrong; see Problems. A click replaces them.")
                                        : tr("Set a key at the playhead"));
    update();
}

void KeyButton::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isLit = underMouse() || hasFocus();
    const QColor color = m_mark == KeyMark::Wrong ? theme::error : hasKeys() ? theme::accent : theme::faintText;
    painter.setPen(QPen(isLit ? theme::text : color, 1.3));
    painter.setBrush(m_mark >= KeyMark::OnKey ? QBrush(color) : QBrush());
    drawDiamond(painter, QRectF(rect()).center(), hasKeys() || isLit ? 5 : 4);
}

void KeyButton::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addCommand(menu, m_mark == KeyMark::OnKey ? tr("Remove This &Key") : tr("Set a &Key"), "key", {},
               [this] { command(KeyCommand::Toggle); });
    addCommand(menu, tr("Remove &All Keys"), "remove", {}, [this] {
        command(KeyCommand::RemoveAll);
    })->setEnabled(hasKeys());
    menu->popup(event->globalPos());
}

} // namespace limn
