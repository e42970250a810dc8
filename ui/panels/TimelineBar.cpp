#include "ui/panels/TimelineBar.h"

#include "core/editing/EffectEdits.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"

#include <QComboBox>
#include <QProxyStyle>
#include <QSlider>

namespace limn {
namespace {

constexpr int sliderSteps = 1000;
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

NumberField* secondsField(const QString& name) {
    auto* field = new NumberField(std::nullopt, 0);
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setFixedWidth(field->sizeHint().width() + 8);
    return field;
}

} // namespace

TimelineBar::TimelineBar(Workspace& workspace, Playback& playback, QWidget* viewport)
    : m_workspace(workspace), m_slider(new QSlider(Qt::Horizontal)), m_time(secondsField(tr("Time in seconds"))),
      m_duration(secondsField(tr("Duration in seconds"))), m_clips(new QComboBox) {
    Document& document = workspace.document();
    QAction* play = addCommand(this, tr("&Play or Pause"), "play", Qt::Key_Space,
                               [&playback] { playback.setPlaying(!playback.isPlaying()); });
    QAction* rewind =
        addCommand(this, tr("&Rewind"), "rewind", Qt::SHIFT | Qt::Key_Space, [&document] { document.setTime(0); });
    m_loop = addToggle(this, tr("&Loop"), "loop", {}, [&document](bool on) {
        document.apply(tr("Change loop"), [&](Project& project) { project.timeline.loop = on; });
    });
    m_fit = addCommand(this, tr("&Fit the Duration to the Clip"), {}, {}, [this] { fitDuration(); });
    for (QAction* action : {play, rewind})
        limitShortcut(action, {viewport});
    auto* style = new ScrubStyle;
    style->setParent(this);
    m_slider->setStyle(style);
    m_slider->setAccessibleName(tr("Playhead"));
    m_slider->setRange(0, sliderSteps);
    m_slider->setSingleStep(sliderSteps / 100);
    m_clips->setAccessibleName(tr("Clip"));
    m_clips->setMaxVisibleItems(20);
    m_clips->setFixedWidth(fontMetrics().averageCharWidth() * 24);
    setLayout(row({toolButton(rewind), toolButton(play), m_slider, m_time, plainLabel("/"), m_duration,
                   toolButton(m_loop), m_clips},
                  4));

    connect(&playback, &Playback::playingChanged, play,
            [play](bool playing) { play->setIcon(icon(playing ? "pause" : "play")); });
    connect(m_slider, &QSlider::sliderPressed, this, [&playback] { playback.setPlaying(false); });
    connect(m_slider, &QSlider::valueChanged, this, [&document](int step) {
        document.setTime(std::round(document.project().timeline.duration * step / sliderSteps * 1000) / 1000);
    });
    connect(m_time, &NumberField::edited, this,
            [&document](double seconds) { document.setTime(std::max(seconds, 0.0)); });
    connect(m_duration, &NumberField::edited, this, [this, &document](double seconds, Gesture gesture) {
        document.apply(
            tr("Change duration"),
            [&](Project& project) { project.timeline.duration = std::max(seconds, shortestDuration); }, gesture);
        showTime();
    });
    connect(m_clips, &QComboBox::activated, this, &TimelineBar::takeClip);
    connect(&document, &Document::viewChanged, this, &TimelineBar::showTime);
    connect(&workspace, &Workspace::stageChanged, this, &TimelineBar::showTime);
    connect(&workspace, &Workspace::stageChanged, this, &TimelineBar::showClips);
    showTime();
    showClips();
}

int TimelineBar::animatedObject() const {
    const Scene& scene = m_workspace.scene();
    const auto hasClips = [&](int object) {
        return scene.seeds[object].model && !scene.seeds[object].model->clips.empty();
    };
    for (const int node : m_workspace.selectedNodes())
        if (hasClips(scene.nodes[node].object))
            return scene.nodes[node].object;
    for (int object = 0; object < int(scene.seeds.size()); ++object)
        if (hasClips(object))
            return object;
    return -1;
}

void TimelineBar::takeClip(int index) {
    m_workspace.edit(tr("Choose clip"), [&](Project& project, const Scene& scene) {
        chooseClip(project, scene, animatedObject(), index - 1);
    });
}

void TimelineBar::fitDuration() {
    const SceneSeed& seed = m_workspace.scene().seeds[animatedObject()];
    const double seconds = std::max(durationOf(seed.model->clips[seed.clip]), shortestDuration);
    m_workspace.document().apply(tr("Change duration"), [&](Project& project) { project.timeline.duration = seconds; });
}

void TimelineBar::showTime() {
    const Timeline& timeline = m_workspace.project().timeline;
    const QSignalBlocker blocker(m_slider);
    m_slider->setValue(
        timeline.duration > 0 ? qRound(std::clamp(timeline.time / timeline.duration, 0.0, 1.0) * sliderSteps) : 0);
    m_time->setValue(timeline.time);
    m_duration->setValue(timeline.duration);
    m_loop->setChecked(timeline.loop);
}

void TimelineBar::showClips() {
    const int object = animatedObject();
    m_fit->setEnabled(object >= 0 && m_workspace.scene().seeds[object].clip >= 0);
    m_clips->setVisible(object >= 0);
    m_clips->clear();
    if (object < 0)
        return;
    const SceneSeed& seed = m_workspace.scene().seeds[object];
    m_clips->setToolTip(plainTooltip(tr("The clip of %1").arg(seed.name)));
    m_clips->addItem(tr("Rest pose"));
    for (const Clip& clip : seed.model->clips)
        m_clips->addItem(clip.name);
    m_clips->setCurrentIndex(seed.clip + 1);
}

} // namespace limn
