#pragma once

#include "core/editing/Playback.h"
#include "core/editing/Workspace.h"

#include <QWidget>

class QComboBox;
class QSlider;

namespace limn {

class NumberField;

/// Play, scrub, loop and duration, and the clip of the animated object. Its actions also go in a menu.
class TimelineBar : public QWidget {
    Q_OBJECT

public:
    TimelineBar(Workspace& workspace, Playback& playback, QWidget* viewport);

private:
    /// The selected object that has clips, else the first that has, else -1.
    int animatedObject() const;
    void takeClip(int index);
    void fitDuration();
    void showTime();
    void showClips();

    Workspace& m_workspace;
    QSlider* m_slider;
    NumberField* m_time;
    NumberField* m_duration;
    QComboBox* m_clips;
    QAction* m_loop;
    QAction* m_fit;
};

} // namespace limn
