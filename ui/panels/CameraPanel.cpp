#include "ui/panels/CameraPanel.h"

#include "core/base/EnumName.h"
#include "core/base/Names.h"
#include "core/editing/CameraEdits.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/fields/BoundForm.h"

#include <QComboBox>
#include <QMenu>

namespace limn {
namespace {

QString freeName(const Project& project, const QString& wanted) {
    UniqueNames names;
    for (const auto& entry : project.cameras)
        names.take(entry.first);
    return names.take(wanted);
}

QToolButton* textButton(QAction* action, const QString& text) {
    action->setIconText(text);
    QToolButton* button = toolButton(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("role", "command");
    return button;
}

} // namespace

CameraPanel::CameraPanel(Workspace& workspace, Viewport& viewport)
    : m_workspace(workspace), m_viewport(viewport), m_menu(new QMenu(tr("Shot Ca&meras"), this)),
      m_choice(new QComboBox), m_details(new QWidget), m_empty(new QWidget) {
    addCommands();
    QToolButton* more = menuButton(tr("Camera Commands"), m_menu);
    QWidget* header = ParameterForm::labeledRow(tr("Shot camera"), m_choice, more);
    header->setContentsMargins(ParameterForm::headerMargins);
    QVBoxLayout* details = column(m_details);
    details->addWidget(header);
    details->addLayout(row({textButton(m_look, tr("Look through")), textButton(m_set, tr("Set from view")),
                            textButton(m_key, tr("Key")), nullptr},
                           ParameterForm::headerMargins.left()));
    details->addWidget(makeForm(), 1);
    QVBoxLayout* empty = column(m_empty);
    empty->addWidget(hintLabel(tr("A shot camera keeps a view for the export while you look around. Frame the shot "
                                  "inside the guide, then add one.")));
    empty->addLayout(row({nullptr, textButton(m_add, tr("Add a shot camera")), nullptr}));
    empty->addStretch();
    QVBoxLayout* layout = column(this);
    layout->addWidget(m_details);
    layout->addWidget(m_empty);

    connect(m_choice, &QComboBox::activated, this, [this] { lookThrough(m_choice->currentText()); });
    connect(&workspace, &Workspace::stageChanged, this, &CameraPanel::refresh);
    connect(&viewport, &Viewport::settingsChanged, this, &CameraPanel::refresh);
    refresh();
}

void CameraPanel::addCommands() {
    m_add = addCommand(m_menu, tr("&Add a Shot Camera"), "add", {}, [this] { add(); });
    m_look = addToggle(m_menu, tr("&Look Through the Shot Camera"), "camera", Qt::Key_0, [this](bool on) {
        if (!current())
            emit wanted();
        lookThrough(on ? current() : std::nullopt);
    });
    m_set = addCommand(m_menu, tr("&Set from View"), {}, Qt::CTRL | Qt::Key_0, [this] { setFromView(false); });
    m_key = addCommand(m_menu, tr("&Key from View"), "key", Qt::SHIFT | Qt::Key_I, [this] { setFromView(true); });
    m_needCamera = {m_set, m_key, addCommand(m_menu, tr("&Rename..."), {}, {}, [this] { rename(); }),
                    addCommand(m_menu, tr("&Delete"), "remove", {}, [this] {
                        m_workspace.document().apply(tr("Delete camera"), [&](Project& project) {
                            project.cameras.erase(current().value_or(QString()));
                        });
                    })};
    m_menu->addSeparator();
    m_guide = addToggle(m_menu, tr("Always Show the Frame &Guide"), {}, {}, [this](bool) { showGuide(); });
}

QWidget* CameraPanel::makeForm() {
    using Type = Parameter::Type;
    using Range = Parameter::Range;
    const auto bound = [this](auto field, const Parameter& parameter, std::optional<Range> limits = {}) {
        return BoundForm::Binding{parameter,
                                  [this, field](Project& project) {
                                      std::vector<BoundForm::Place> places;
                                      if (const auto name = current())
                                          places.emplace_back(&(project.cameras[*name].*field));
                                      return places;
                                  },
                                  limits};
    };
    const auto onlyIn = [this](bool orthographic, BoundForm::Binding binding) {
        binding.whyUnused = [=, this](const Project& project) {
            const auto name = current();
            const Camera camera = name ? project.cameras.at(*name) : Camera();
            return camera.orthographic == orthographic || camera.keys.contains("projection") ? QString()
                   : orthographic ? tr("This is for an orthographic camera.")
                                  : tr("This is for a perspective camera.");
        };
        return binding;
    };
    const Camera usual;
    const QString lens = tr("Lens");
    return new BoundForm(
        m_workspace,
        {bound(&Camera::position, {.label = tr("Position"), .type = Type::Vec3, .initial = {usual.position, 1}}),
         bound(&Camera::target, {.label = tr("Target"),
                                 .tooltip = tr("The point that it looks at"),
                                 .type = Type::Vec3,
                                 .initial = {usual.target, 1}}),
         onlyIn(false, bound(&Camera::fov,
                             {.label = tr("Field of view"),
                              .tooltip = tr("Vertical, in degrees"),
                              .initial = glm::dvec4(usual.fov),
                              .range = Range{5, 120}},
                             Range{0.01, 179})),
         bound(&Camera::orthographic, {.label = tr("Orthographic"), .type = Type::Bool}),
         onlyIn(true, bound(&Camera::height,
                            {.label = tr("View height"),
                             .tooltip = tr("Of an orthographic view, in meters"),
                             .initial = glm::dvec4(usual.height)},
                            Range{1e-3, 1e9})),
         bound(&Camera::path, {.label = tr("Path"),
                               .tooltip = tr("From one key to the next: in a straight line, or around the target"),
                               .type = Type::Int,
                               .choices = enumNames<CameraPath>()}),
         onlyIn(false,
                bound(&Camera::aperture,
                      {.label = tr("Aperture"),
                       .group = lens,
                       .tooltip =
                           tr("The diameter of the lens, in meters. It blurs what is out of focus in a refined image"),
                       .range = Range{0, 1, 2}},
                      Range{0, 1e9})),
         onlyIn(
             false,
             bound(&Camera::focus,
                   {.label = tr("Focus distance"), .group = lens, .tooltip = tr("In meters; 0 focuses on the target")},
                   Range{0, 1e9})),
         bound(&Camera::shutter,
               {.label = tr("Shutter"),
                .group = lens,
                .tooltip = tr("The seconds that it stays open. It blurs what moves in a refined image"),
                .range = Range{0, 0.25, 2}},
               Range{0, 1e9})});
}

std::optional<QString> CameraPanel::current() const {
    const auto& cameras = m_workspace.project().cameras;
    if (cameras.empty())
        return std::nullopt;
    return cameras.contains(m_chosen) ? m_chosen : cameras.begin()->first;
}

void CameraPanel::add() {
    const QString name = m_chosen = freeName(m_workspace.project(), tr("Shot"));
    m_workspace.document().apply(tr("Add camera"), [&](Project& project) {
        project.cameras[name].path = CameraPath::Orbit;
        setCameraFromView(project.cameras[name], m_viewport.framedCamera(), m_workspace.keying());
    });
    lookThrough(name);
    emit wanted();
}

void CameraPanel::setFromView(bool withKey) {
    const QString name = current().value_or(QString());
    Keying keying = m_workspace.keying();
    keying.automatic = keying.automatic || withKey;
    m_workspace.document().apply(withKey ? tr("Key camera") : tr("Set camera"), [&](Project& project) {
        setCameraFromView(project.cameras[name], m_viewport.framedCamera(), keying);
    });
    lookThrough(name);
}

void CameraPanel::rename() {
    const QString old = current().value_or(QString());
    const QString wanted = askName(this, tr("Shot Camera"), old);
    if (wanted.isEmpty() || wanted == old)
        return;
    const bool wasLookedThrough = m_viewport.settings().shot == old;
    m_chosen = freeName(m_workspace.project(), wanted);
    m_workspace.document().apply(tr("Rename camera"), [&](Project& project) {
        project.cameras[m_chosen] = project.cameras[old];
        project.cameras.erase(old);
    });
    if (wasLookedThrough)
        lookThrough(m_chosen);
}

void CameraPanel::lookThrough(const std::optional<QString>& name) {
    m_chosen = name.value_or(m_chosen);
    m_viewport.changeSettings([&](ViewSettings& settings) { settings.shot = name; });
    findChild<BoundForm*>()->refresh();
}

void CameraPanel::showGuide() {
    const bool wanted = m_guide->isChecked() || isVisible();
    if (m_viewport.settings().frameGuide != wanted)
        m_viewport.changeSettings([&](ViewSettings& settings) { settings.frameGuide = wanted; });
}

void CameraPanel::showEvent(QShowEvent*) {
    showGuide();
}

void CameraPanel::hideEvent(QHideEvent*) {
    if (window()->isVisible()) // else the viewport may be gone
        showGuide();
}

void CameraPanel::refresh() {
    const auto name = current();
    m_choice->clear();
    for (const auto& entry : m_workspace.project().cameras)
        m_choice->addItem(entry.first);
    m_choice->setCurrentText(name.value_or(QString()));
    m_details->setVisible(name.has_value());
    m_empty->setVisible(!name);
    m_look->setChecked(name && m_viewport.settings().shot == name);
    for (QAction* action : m_needCamera)
        setAvailable(action, name.has_value(), tr("Add a shot camera first"));
}

} // namespace limn
