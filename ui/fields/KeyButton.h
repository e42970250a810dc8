#pragma once

#include "core/project/Keys.h"

#include <QAbstractButton>

class QPainter;

namespace limn {

/// How a value stands to keys at the playhead.
enum class KeyMark { NotKeyable, NoKeys, Keyed, OnKey, Wrong };

/// `fits` says whether the value's keys, if it has any, suit it.
KeyMark keyMarkOf(const QJsonValue& written, bool fits, double seconds);
/// For a diamond that stands for several values: whether the command applies to one of them, so that all end alike.
bool follows(KeyCommand command, KeyMark shown, KeyMark own);
/// For the undo history.
QString keyCommandText(KeyCommand command, KeyMark shown, const QString& label);
/// With the painter's pen and brush.
void drawDiamond(QPainter& painter, const QPointF& center, double radius);

/// The diamond of a panel's row. A click sets or removes the key at the playhead.
class KeyButton : public QAbstractButton {
    Q_OBJECT

public:
    static constexpr int side = 16;

    explicit KeyButton(const QString& label);

    KeyMark mark() const { return m_mark; }
    void setMark(KeyMark mark);
    bool hasKeys() const { return m_mark > KeyMark::NoKeys; }

signals:
    void commanded(KeyCommand command);

protected:
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void command(KeyCommand command);

    KeyMark m_mark = KeyMark::NotKeyable;
};

} // namespace limn
