#include "ui/timeline/TimelinePanel.h"

#include "core/editing/Moving.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"

#include <QComboBox>
#include <QMenu>

namespace limn {
namespace {

std::vector<std::pair<QString, Easing>> namedEases() {
    using Kind = Easing::Kind;
    return {{tr("Linear"), {Kind::Linear}},
            {tr("Smooth"), {Kind::Smooth}},
            {tr("Step"), {Kind::Step}},
            {tr("Ease in"), {Kind::Bezier, {0.42, 0, 1, 1}}},
            {tr("Ease out"), {Kind::Bezier, {0, 0, 0.58, 1}}},
            {tr("Overshoot"), {Kind::Bezier, {0.34, 1.56, 0.64, 1}}}};
}

QLabel* caption(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setProperty("role", "hint");
    return label;
}

} // namespace

TimelinePanel::TimelinePanel(Workspace& workspace, Playback& playback)
    : m_workspace(workspace), m_playback(playback), m_keys(new KeyEditor(workspace, this)),
      m_view(new SheetView(workspace, playback, *m_keys)), m_menu(new QMenu(tr("&Timeline"), this)),
      m_keyMenu(new QMenu(tr("&Keys"), this)), m_frame(smallNumberField(tr("Frame"), 1)),
      m_fps(smallNumberField(tr("Frames per second"), 1)), m_keyTime(smallNumberField(tr("Key time in seconds"), 0)),
      m_ease(new QComboBox) {
    QHBoxLayout* tools = row({}, 3);
    addStepCommands(tools);
    addLoopCommands();
    addKeyCommands();
    addFields(tools);
    QAction* snap = addToggle(m_menu, tr("&Snap to Frames"), "snap", {}, [this](bool on) { m_view->setSnaps(on); });
    QAction* curves =
        addToggle(m_menu, tr("Show &Curves"), "curves", {}, [this](bool on) { m_view->setShowsCurves(on); });
    addCommand(m_menu, tr("Show the &Whole Timeline"), {}, {}, [this] { m_view->fit(); });
    snap->setChecked(true);
    for (QAction* action : {snap, curves})
        tools->addWidget(toolButton(action));
    for (QWidget* button : findChildren<QToolButton*>())
        button->setFocusPolicy(Qt::TabFocus);
    QVBoxLayout* layout = column(this);
    layout->addLayout(tools);
    layout->addWidget(m_view, 1);
    setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_view);

    connect(m_view, &SheetView::contextMenuWanted, this, [this](const QPoint& point) { m_keyMenu->popup(point); });
    connect(m_keys, &KeyEditor::said, this, &TimelinePanel::said);
    connect(m_keys, &KeyEditor::changed, this, &TimelinePanel::showSelection);
    connect(&workspace, &Workspace::timeChanged, this, &TimelinePanel::showFrame);
    connect(&workspace, &Workspace::stageChanged, this, [this] {
        if (!std::exchange(m_hadKeys, hasKeys(m_workspace)) && m_hadKeys)
            emit wanted();
    });
    // Else it would open, and resize the viewport, in the middle of the drag that sets the first key.
    connect(&workspace, &Workspace::autoKeyChanged, this, [this] {
        if (m_workspace.keying().automatic)
            emit wanted();
    });
}

void TimelinePanel::addStepCommands(QHBoxLayout* tools) {
    const auto add = [&](const QString& text, const QString& iconName, const QKeySequence& key,
                         const std::function<void()>& step) {
        QAction* action = addCommand(m_menu, text, iconName, key, [this, step] {
            m_playback.setPlaying(false);
            step();
        });
        tools->addWidget(toolButton(action));
        return action;
    };
    QAction* previous = add(tr("Pre&vious Key"), "previous-key", Qt::CTRL | Qt::Key_Comma, [this] { stepKey(true); });
    add(tr("Previous Fra&me"), "previous-frame", Qt::Key_Comma, [this] { stepFrame(true); });
    add(tr("&Next Frame"), "next-frame", Qt::Key_Period, [this] { stepFrame(false); });
    QAction* next = add(tr("Ne&xt Key"), "next-key", Qt::CTRL | Qt::Key_Period, [this] { stepKey(false); });
    connect(&m_workspace, &Workspace::stageChanged, this, [=, this] {
        for (QAction* action : {previous, next})
            setAvailable(action, hasKeys(m_workspace), tr("Nothing is keyed"));
    });
    m_menu->addSeparator();
}

void TimelinePanel::addLoopCommands() {
    Document& document = m_workspace.document();
    const Timeline& timeline = document.project().timeline;
    addCommand(m_menu, tr("Start the Loop Here"), {}, Qt::Key_BracketLeft, [&] {
        const double end = timeline.playedRange().second;
        setLoopRange(document, timeline.time, timeline.time < end ? end : timeline.duration);
    });
    addCommand(m_menu, tr("End the Loop Here"), {}, Qt::Key_BracketRight, [&] {
        const double start = timeline.playedRange().first;
        setLoopRange(document, timeline.time > start ? start : 0, timeline.time);
    });
    addCommand(m_menu, tr("Clear the Loop Range"), {}, {}, [&] { setLoopRange(document, 0, 0); });
    m_menu->addSeparator();
}

void TimelinePanel::addKeyCommands() {
    addCommand(m_menu, tr("Key the Selection's Tr&ansform"), "key", Qt::Key_I, [this] { keySelection(); });
    m_menu->addMenu(m_keyMenu);
    m_menu->addSeparator();
    const auto add = [&](const QString& text, const QKeySequence& key, const std::function<void()>& run) {
        QAction* action = addCommand(m_keyMenu, text, {}, key, run);
        limitShortcut(action, {m_view});
        return action;
    };
    m_needKeys << add(tr("Cu&t"), QKeySequence::Cut, [this] {
        m_keys->copy();
        m_keys->removeSelected();
    });
    m_needKeys << add(tr("&Copy"), QKeySequence::Copy, [this] { m_keys->copy(); });
    add(tr("&Paste at the Playhead"), QKeySequence::Paste, [this] { m_keys->paste(); });
    m_needKeys << add(tr("&Delete"), Qt::Key_Delete, [this] { m_keys->removeSelected(); });
    m_deleteAll = add(tr("Delete &All Keys of the Value"), {}, [this] { m_keys->removeAllOfCurrent(); });
    m_keyMenu->addSeparator();
    for (const auto& [name, ease] : namedEases()) {
        m_needKeys << add(name, {}, [this, chosen = ease] { m_keys->setEase(chosen); });
        m_ease->addItem(name);
    }
    connect(m_keyMenu, &QMenu::aboutToShow, this, &TimelinePanel::enableKeyCommands);
}

void TimelinePanel::enableKeyCommands() {
    for (QAction* action : std::as_const(m_needKeys))
        setAvailable(action, !m_keys->selection().empty(), tr("Select a key in the timeline first"));
    setAvailable(m_deleteAll, m_keys->current() != nullptr, tr("Click a value's row in the timeline first"));
}

void TimelinePanel::addFields(QHBoxLayout* tools) {
    m_ease->setAccessibleName(tr("Ease"));
    m_ease->setToolTip(tr("Interpolation from each selected key to the next"));
    m_ease->setPlaceholderText(tr("Ease"));
    tools->addLayout(row({m_frame, caption(tr("at")), m_fps, caption(tr("fps")), nullptr, m_keyTime, m_ease}), 1);
    Document& document = m_workspace.document();
    connect(m_frame, &NumberField::edited, this, [this, &document](double frame) {
        document.setTime(timeOfFrame(std::max(frame, 0.0), document.project().timeline.frameRate()));
        showFrame();
    });
    connect(m_fps, &NumberField::edited, this, [this, &document](double fps, Gesture gesture) {
        document.apply(
            tr("Change frame rate"), [&](Project& project) { project.timeline.fps = std::clamp(fps, 1.0, 240.0); },
            gesture);
        showFrame();
    });
    connect(m_keyTime, &NumberField::edited, this, [this](double seconds, Gesture gesture) {
        m_keys->moveTo(std::clamp(seconds, 0.0, 1e6), gesture);
        showSelection();
    });
    connect(m_ease, &QComboBox::activated, this, [this](int index) { m_keys->setEase(namedEases()[index].second); });
}

void TimelinePanel::stepFrame(bool backward) {
    const Timeline& timeline = m_workspace.project().timeline;
    const double fps = timeline.frameRate();
    const double frame = backward ? std::ceil((timeline.time - sameMoment) * fps) - 1
                                  : std::floor((timeline.time + sameMoment) * fps) + 1;
    m_workspace.document().setTime(timeOfFrame(std::max(frame, 0.0), fps));
}

void TimelinePanel::stepKey(bool backward) {
    if (const auto time = nextKeyTime(m_keys->values(), m_workspace.project().timeline.time, backward))
        m_workspace.document().setTime(std::max(*time, 0.0));
}

void TimelinePanel::keySelection() {
    if (m_workspace.selectedNodes().empty())
        return emit said(tr("Select an object or a part to key."));
    m_workspace.edit(tr("Key transform"), [](Project& project, const Scene& scene) {
        const double seconds = project.timeline.time;
        std::set<const void*> places;
        for (const auto& [position, rotation, scale] : placingFields(project, scene))
            places.insert({position, rotation, scale});
        for (const KeyOwner& owner : keyOwners(project)) {
            for (const KeyableField& field : owner.fields) {
                const auto curve = places.contains(field.place) ? owner.curveOf(field) : std::nullopt;
                if (places.contains(field.place) && !(curve && keyAt(curve->keys(), seconds)))
                    owner.command(field, KeyCommand::Toggle, seconds);
            }
        }
    });
}

void TimelinePanel::showEvent(QShowEvent*) {
    showSelection();
}

void TimelinePanel::showFrame() {
    const Timeline& timeline = m_workspace.project().timeline;
    m_frame->setValue(std::round(timeline.time * timeline.frameRate()));
    m_fps->setValue(timeline.frameRate());
}

void TimelinePanel::showSelection() {
    if (!isVisible())
        return;
    showFrame();
    enableKeyCommands();
    const auto earliest = m_keys->earliest();
    const auto shared = m_keys->sharedEase();
    const auto eases = namedEases();
    const auto named = std::ranges::find_if(eases, [&](const auto& entry) { return entry.second == shared; });
    m_keyTime->setVisible(earliest.has_value());
    m_keyTime->setValue(earliest.value_or(0));
    m_ease->setEnabled(earliest.has_value());
    m_ease->setPlaceholderText(!earliest ? tr("Ease") : shared ? tr("Bezier") : tr("Mixed"));
    m_ease->setCurrentIndex(named == eases.end() ? -1 : int(named - eases.begin()));
}

} // namespace limn
