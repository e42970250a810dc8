#pragma once

#include "ui/timeline/SheetView.h"

class QComboBox;
class QHBoxLayout;
class QMenu;

namespace limn {

class NumberField;

/// The sheet of keys, with the commands that step through time and edit keys.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(Workspace& workspace, Playback& playback);

    QMenu* menu() const { return m_menu; }

signals:
    /// Auto-key was switched on, or there are keys where there were none.
    void wanted();
    void said(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addStepCommands(QHBoxLayout* tools);
    void addKeyCommands();
    void enableKeyCommands();
    void addLoopCommands();
    void addFields(QHBoxLayout* tools);
    void stepFrame(bool backward);
    void stepKey(bool backward);
    /// Keys the position, rotation and scale of what the gizmo would move.
    void keySelection();
    void showFrame();
    void showSelection();

    Workspace& m_workspace;
    Playback& m_playback;
    KeyEditor* m_keys;
    SheetView* m_view;
    QMenu* m_menu;
    QMenu* m_keyMenu;
    NumberField* m_frame;
    NumberField* m_fps;
    NumberField* m_keyTime;
    QComboBox* m_ease;
    QList<QAction*> m_needKeys;
    QAction* m_deleteAll = nullptr;
    bool m_hadKeys = false;
};

} // namespace limn
