#include "core/base/Limits.h"
#include "core/base/Names.h"
#include "core/effect/Hints.h"
#include "core/effect/SurfaceMembers.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"
#include "ui/viewport/Navigation.h"

#include <QToolBar>

namespace limn {
namespace {

/// Filled as it opens, since the buffers are the current effect's.
void fillShowMenu(QMenu* menu, const EditorParts& parts) {
    menu->clear();
    Viewport& viewport = parts.viewport;
    const auto add = [&](const QString& text, int shown, int buffer, QMenu* within = nullptr) {
        addToggle(within ? within : menu, text, {}, {}, [=, &viewport](bool) {
            viewport.changeSettings(
                [&](ViewSettings& settings) { std::tie(settings.shown, settings.buffer) = std::tie(shown, buffer); });
        })->setChecked(viewport.settings().shown == shown && viewport.settings().buffer == buffer);
    };
    const QHash<QString, QString> labels{{"ids", tr("Object ids")},
                                         {"smoothNormals", tr("Smoothed normals")},
                                         {"edges", tr("Polygon edges")},
                                         {"stencil", tr("Stencil of the current effect")},
                                         {"distance", tr("Distance field of the current effect")}};
    const QStringList choices = inspectionChoices(parts.workspace.assets());
    const int ofBuffers = int(choices.indexOf("buffer"));
    const int ofSurfaces = int(choices.indexOf("surface"));
    add(tr("Final image"), -1, -1);
    menu->addSeparator();
    qDeleteAll(menu->findChildren<QMenu*>());
    QMenu* members = menu->addMenu(tr("Surface"));
    for (int place = 0; place < int(surfaceMembers().size()); ++place) {
        const shader::Variable& member = *surfaceMembers()[place];
        add(hintIn(member.documentation, "label").value_or(asLabel(member.name)), ofSurfaces, place, members);
    }
    for (int shown = 0; shown < choices.size(); ++shown)
        if (shown != ofBuffers && shown != ofSurfaces)
            add(labels.value(choices[shown], asLabel(choices[shown])), shown, -1);
    const int current = parts.workspace.currentEffect();
    const auto effect = current < 0 ? nullptr : parts.workspace.stage().effects[current].look.effect;
    for (int buffer = 0; effect && buffer < int(effect->buffers.size()); ++buffer)
        add(tr("Buffer: %1").arg(effect->buffers[buffer].name), ofBuffers, buffer);
}

void addRefinementChoices(QMenu* menu, Viewport& viewport) {
    for (const int samples : {0, 64, 256, limits::samples}) {
        QAction* choice =
            addToggle(menu, samples == 0 ? tr("Off") : tr("%1 Samples").arg(samples), {}, {}, [=, &viewport](bool) {
                viewport.changeSettings([&](ViewSettings& settings) { settings.refinedSamples = samples; });
            });
        QObject::connect(menu, &QMenu::aboutToShow, choice,
                         [=, &viewport] { choice->setChecked(viewport.settings().refinedSamples == samples); });
    }
}

void addAxisViews(QMenu* menu, Viewport& viewport) {
    const std::tuple<QString, QKeySequence, glm::dvec3> views[] = {
        {tr("&Front"), Qt::Key_1, {0, 0, 1}}, {tr("&Back"), Qt::CTRL | Qt::Key_1, {0, 0, -1}},
        {tr("&Right"), Qt::Key_3, {1, 0, 0}}, {tr("&Left"), Qt::CTRL | Qt::Key_3, {-1, 0, 0}},
        {tr("&Top"), Qt::Key_7, {0, 1, 0}},   {tr("Botto&m"), Qt::CTRL | Qt::Key_7, {0, -1, 0}}};
    for (const auto& [text, key, axis] : views)
        addCommand(menu, text, {}, key, [&viewport, direction = axis] { viewport.lookFrom(direction); });
}

} // namespace

void fillViewMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts) {
    Viewport& viewport = parts.viewport;
    Workspace& workspace = parts.workspace;
    const auto addSetting = [&](const QString& text, const QString& iconName, const QKeySequence& key,
                                const std::function<void(ViewSettings&, bool)>& set) {
        QAction* action = addToggle(menu, text, iconName, key, [=, &viewport](bool on) {
            viewport.changeSettings([&](ViewSettings& settings) { set(settings, on); });
        });
        action->setChecked(true);
        return action;
    };
    QAction* frame =
        addCommand(menu, tr("&Frame the Selection"), "frame", Qt::Key_F, [&viewport] { viewport.frameSelection(); });
    addAxisViews(menu->addMenu(tr("&Look From")), viewport);
    QAction* orthographic = addToggle(menu, tr("&Orthographic"), "orthographic", Qt::Key_5,
                                      [&viewport](bool on) { setOrthographic(viewport, on); });
    menu->addSeparator();
    QAction* grid =
        addSetting(tr("&Grid"), "grid", Qt::Key_G, [](ViewSettings& settings, bool on) { settings.grid = on; });
    addSetting(tr("&Handles"), {}, {}, [](ViewSettings& settings, bool on) { settings.handles = on; });
    addSetting(tr("&Anti-aliasing"), {}, {},
               [](ViewSettings& settings, bool on) { settings.samples = on ? ViewSettings().samples : 1; });
    addRefinementChoices(menu->addMenu(tr("Progressive &Refinement")), viewport);
    QMenu* show = menu->addMenu(tr("&Show"));
    QObject::connect(show, &QMenu::aboutToShow, show, [=] { fillShowMenu(show, parts); });
    QAction* compare = addToggle(menu, tr("&Compare Before and After"), "compare", Qt::Key_B,
                                 [&workspace](bool on) { workspace.holdSnapshot(on); });
    tools->addSeparator();
    tools->addActions({frame, orthographic, grid, compare});

    const auto refresh = [=, &workspace] {
        orthographic->setChecked(workspace.project().camera && workspace.project().camera->orthographic);
        compare->setChecked(workspace.snapshot().has_value());
    };
    QObject::connect(&workspace, &Workspace::shownChanged, menu, refresh);
    QObject::connect(&workspace.document(), &Document::viewChanged, menu, refresh);
}

} // namespace limn
