#pragma once

#include "core/editing/Workspace.h"

#include <QPushButton>

class QLineEdit;
class QListWidget;

namespace limn {

/// Names the animated object's clip. It opens a list to search and try, with the clip's speed, offset and loop.
class ClipPicker : public QPushButton {
    Q_OBJECT

public:
    explicit ClipPicker(Workspace& workspace);

    /// How long the clip plays on the timeline. Nothing without one.
    std::optional<double> playedSeconds() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The selected object that has clips, else the first that has, else -1.
    int animatedObject() const;
    QWidget* makeTimingForm();
    void open();
    void filter();
    void takeRow(int row);
    void refresh();

    Workspace& m_workspace;
    QFrame* m_popup;
    QLineEdit* m_search;
    QListWidget* m_list;
    Gesture m_gesture = 0; ///< All clips tried in one go are one undo step.
};

} // namespace limn
