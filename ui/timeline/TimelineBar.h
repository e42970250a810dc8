#pragma once

#include "core/editing/Playback.h"
#include "core/editing/Workspace.h"

#include <QWidget>

class QSlider;

namespace limn {

class ClipPicker;
class NumberField;

/// Play, scrub, loop, duration and auto-key, and the clip of the animated object. Its actions also go in a menu.
class TimelineBar : public QWidget {
    Q_OBJECT

public:
    TimelineBar(Workspace& workspace, Playback& playback);

    /// For the command that shows the keys.
    void addButton(QAction* action);

private:
    void fitDuration();
    void showTime();

    Workspace& m_workspace;
    QSlider* m_slider;
    NumberField* m_time;
    NumberField* m_duration;
    ClipPicker* m_clips;
    QAction* m_loop;
};

} // namespace limn
