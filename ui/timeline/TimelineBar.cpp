#include "ui/timeline/TimelineBar.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"
#include "ui/timeline/ClipPicker.h"

#include <QProxyStyle>
#include <QSlider>

namespace limn {
namespace {

constexpr double mostSliderSteps = 1e8;
constexpr double shortestDuration = 0.01;

/// A click on the groove takes the playhead there.
class ScrubStyle : public QProxyStyle {
public:
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? int(Qt::LeftButton)
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

TimelineBar::TimelineBar(Workspace& workspace, Playback& playback)
    : m_workspace(workspace), m_slider(new QSlider(Qt::Horizontal)), m_time(smallNumberField(tr("Time in seconds"), 0)),
      m_duration(smallNumberField(tr("Duration in seconds"), 0)), m_clips(new ClipPicker(workspace)) {
    Document& document = workspace.document();
    QAction* play = addCommand(this, tr("&Play or Pause"), "play", Qt::Key_Space,
                               [&playback] { playback.setPlaying(!playback.isPlaying()); });
    QAction* rewind =
        addCommand(this, tr("&Rewind"), "rewind", Qt::SHIFT | Qt::Key_Space, [&document] { document.setTime(0); });
    m_loop = addToggle(this, tr("&Loop"), "loop", {}, [&document](bool on) {
        document.apply(tr("Change loop"), [&](Project& project) { project.timeline.loop = on; });
    });
    QAction* autoKey =
        addToggle(this, tr("A&uto-Key"), "auto-key", Qt::Key_K, [&workspace](bool on) { workspace.setAutoKey(on); });
    QAction* fit = addCommand(this, tr("&Fit the Duration to the Clip"), {}, {}, [this] { fitDuration(); });
    auto* style = new ScrubStyle;
    style->setParent(this);
    m_slider->setStyle(style);
    m_slider->setAccessibleName(tr("Playhead"));
    setLayout(row({toolButton(rewind), toolButton(play), m_slider, m_time, plainLabel("/"), m_duration,
                   toolButton(m_loop), toolButton(autoKey), m_clips},
                  4));
    for (QWidget* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly))
        button->setFocusPolicy(Qt::TabFocus);

    connect(&playback, &Playback::playingChanged, play,
            [play](bool playing) { play->setIcon(icon(playing ? "pause" : "play")); });
    connect(m_slider, &QSlider::sliderPressed, this, [&playback] { playback.setPlaying(false); });
    connect(m_slider, &QSlider::valueChanged, this, [&document](int frame) {
        const Timeline& timeline = document.project().timeline;
        document.setTime(std::min(timeOfFrame(frame, timeline.frameRate()), std::max(timeline.duration, 0.0)));
    });
    connect(m_time, &NumberField::edited, this,
            [&document](double seconds) { document.setTime(std::max(seconds, 0.0)); });
    connect(m_duration, &NumberField::edited, this, [this, &document](double seconds, Gesture gesture) {
        document.apply(
            tr("Change duration"),
            [&](Project& project) { project.timeline.duration = std::max(seconds, shortestDuration); }, gesture);
        showTime();
    });
    connect(&workspace, &Workspace::autoKeyChanged, autoKey,
            [=, &workspace] { autoKey->setChecked(workspace.keying().automatic); });
    connect(&document, &Document::viewChanged, this, &TimelineBar::showTime);
    connect(&workspace, &Workspace::stageChanged, this, &TimelineBar::showTime);
    connect(&workspace, &Workspace::stageChanged, fit,
            [=, this] { setAvailable(fit, m_clips->playedSeconds().has_value(), tr("No clip is playing")); });
    showTime();
}

void TimelineBar::addButton(QAction* action) {
    QToolButton* button = toolButton(action);
    button->setFocusPolicy(Qt::TabFocus);
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_clips), button);
}

void TimelineBar::fitDuration() {
    const double seconds = std::max(m_clips->playedSeconds().value_or(0), shortestDuration);
    m_workspace.document().apply(tr("Change duration"), [&](Project& project) { project.timeline.duration = seconds; });
}

void TimelineBar::showTime() {
    const Timeline& timeline = m_workspace.project().timeline;
    const QSignalBlocker blocker(m_slider);
    const auto frameOf = [&](double seconds) {
        return std::clamp(seconds * timeline.frameRate(), 0.0, mostSliderSteps);
    };
    m_slider->setRange(0, int(std::ceil(frameOf(timeline.duration - sameMoment))));
    m_slider->setValue(qRound(frameOf(timeline.time)));
    m_time->setValue(timeline.time);
    m_duration->setValue(timeline.duration);
    m_loop->setChecked(timeline.loop);
}

} // namespace limn
