#include "ui/timeline/ClipPicker.h"

#include "core/editing/EffectEdits.h"
#include "core/project/Materials.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/BoundForm.h"
#include "ui/timeline/KeyEditor.h"

#include <QApplication>
#include <QKeyEvent>
#include <QListWidget>
#include <QScreen>

namespace limn {

ClipPicker::ClipPicker(Workspace& workspace)
    : m_workspace(workspace), m_popup(new QFrame(this, Qt::Popup)), m_search(searchField(tr("Search clips"))),
      m_list(new QListWidget) {
    setAccessibleName(tr("Clip"));
    setProperty("role", "picker");
    setFocusPolicy(Qt::TabFocus);
    setFixedWidth(fontMetrics().averageCharWidth() * 22);
    m_list->setAccessibleName(tr("Clips"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_search->installEventFilter(this);
    m_popup->setProperty("role", "popup");
    m_popup->setAttribute(Qt::WA_NoMouseReplay); // a click on the button closes it, and must not open it again
    QVBoxLayout* layout = column(m_popup);
    layout->addLayout(row({m_search}, 5));
    layout->addWidget(m_list, 1);
    layout->addWidget(makeTimingForm());

    connect(this, &QPushButton::clicked, this, &ClipPicker::open);
    connect(m_search, &QLineEdit::textChanged, this, &ClipPicker::filter);
    connect(m_list, &QListWidget::currentRowChanged, this, &ClipPicker::takeRow);
    connect(m_list, &QListWidget::doubleClicked, m_popup, &QWidget::hide);
    connect(&workspace, &Workspace::stageChanged, this, &ClipPicker::refresh);
    refresh();
}

QWidget* ClipPicker::makeTimingForm() {
    const auto bound = [this](auto field, const Parameter& parameter) {
        return BoundForm::Binding{parameter, [this, field](Project& project) {
                                      std::vector<BoundForm::Place> places;
                                      if (const int object = animatedObject(); object >= 0)
                                          places.emplace_back(&(objectsInOrder(project)[object]->*field));
                                      return places;
                                  }};
    };
    auto* form = new BoundForm(
        m_workspace,
        {bound(&SceneObject::clipSpeed, {.label = tr("Speed"),
                                         .tooltip = tr("Below 0 plays it backward"),
                                         .initial = glm::dvec4(1),
                                         .range = Parameter::Range{0, 3}}),
         bound(&SceneObject::clipOffset,
               {.label = tr("Offset"),
                .tooltip = tr("The clip's own time at the start of the timeline. Below 0 it starts later.")}),
         bound(&SceneObject::clipLoop, {.label = tr("Loop the clip"),
                                        .tooltip = tr("When off, the clip holds its first and last pose"),
                                        .type = Parameter::Type::Bool,
                                        .initial = glm::dvec4(1)})});
    form->setFixedHeight(form->widget()->sizeHint().height() + 4);
    return form;
}

int ClipPicker::animatedObject() const {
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

std::optional<double> ClipPicker::playedSeconds() const {
    const int object = animatedObject();
    if (object < 0 || m_workspace.scene().seeds[object].clip < 0)
        return std::nullopt;
    const SceneSeed& seed = m_workspace.scene().seeds[object];
    const double speed = std::abs(m_workspace.stage().clipTimings[object].speed);
    return std::round(durationOf(seed.model->clips[seed.clip]) / (speed < 1e-6 ? 1 : speed) * 1e4) / 1e4;
}

void ClipPicker::open() {
    const SceneSeed& seed = m_workspace.scene().seeds[animatedObject()];
    const QSignalBlocker blocker(m_list);
    m_gesture = newGesture();
    m_search->clear();
    m_list->clear();
    m_list->addItem(tr("Rest pose"));
    for (const Clip& clip : seed.model->clips)
        (new QListWidgetItem(clip.name, m_list))->setToolTip(tr("%1 s").arg(clip.seconds, 0, 'f', 2));
    const QRect room = screen()->availableGeometry();
    const int line = fontMetrics().height();
    QRect place(0, 0, fontMetrics().averageCharWidth() * 44, (std::min(m_list->count(), 16) + 8) * (line + 4));
    place.moveBottomLeft(mapToGlobal(QPoint(0, -2))); // it leaves most of the viewport in sight
    place.moveTo(std::min(place.left(), room.right() - place.width()), std::max(place.top(), room.top()));
    m_popup->setGeometry(place);
    m_popup->show();
    m_list->setCurrentRow(seed.clip + 1);
    m_list->scrollTo(m_list->currentIndex(), QAbstractItemView::PositionAtCenter);
    m_search->setFocus();
}

void ClipPicker::filter() {
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row, !hasAllWords(m_list->item(row)->text(), m_search->text()));
}

void ClipPicker::takeRow(int row) {
    const int object = animatedObject();
    // The model may have been reloaded meanwhile.
    if (row < 0 || object < 0 || row > int(m_workspace.scene().seeds[object].model->clips.size()))
        return;
    m_workspace.edit(
        tr("Choose clip"),
        [&](Project& project, const Scene& scene) {
            const double before = project.timeline.duration;
            chooseClip(project, scene, object, row - 1);
            if (hasKeys(m_workspace)) // they were timed for this length
                project.timeline.duration = before;
        },
        m_gesture);
}

/// While the user types, the arrows try clips, and Enter takes one.
bool ClipPicker::eventFilter(QObject*, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool takes = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (!takes && key != Qt::Key_Up && key != Qt::Key_Down)
        return false;
    std::vector<int> shown;
    for (int row = 0; row < m_list->count(); ++row)
        if (!m_list->isRowHidden(row))
            shown.push_back(row);
    if (shown.empty())
        return true;
    const auto current = std::ranges::find(shown, m_list->currentRow());
    const int step = int(key == Qt::Key_Down) - int(key == Qt::Key_Up);
    const int index = current == shown.end() ? 0 : int(current - shown.begin()) + step;
    m_list->setCurrentRow(shown[std::clamp(index, 0, int(shown.size()) - 1)]);
    if (takes)
        m_popup->hide();
    return true;
}

void ClipPicker::refresh() {
    const int object = animatedObject();
    setVisible(object >= 0);
    if (object < 0)
        return m_popup->hide();
    const SceneSeed& seed = m_workspace.scene().seeds[object];
    const QString name = seed.clip < 0 ? tr("Rest pose") : seed.model->clips[seed.clip].name;
    setText(plainCaption(fontMetrics().elidedText(name, Qt::ElideMiddle, width() - 36)));
    setToolTip(plainTooltip(tr("The clip of %1: %2").arg(seed.name, name)));
}

} // namespace limn
