#include "ui/menus/ContextMenu.h"

#include "core/editing/EffectEdits.h"
#include "ui/common/Labels.h"
#include "ui/common/Widgets.h"

namespace limn {

ContextMenu::ContextMenu(Workspace& workspace, QMenu* add, const QMenu& object, QWidget* window)
    : QMenu(window), m_workspace(workspace), m_effects(addMenu(QString())) {
    addMenu(add);
    addSeparator();
    addActions(object.actions());
}

void ContextMenu::showFor(const QPoint& onScreen, int node) {
    const Stage& stage = m_workspace.stage();
    m_effects->clear();
    for (int index = 0; node >= 0 && index < int(stage.effects.size()); ++index) {
        const auto set = [=, this, path = stage.scene->nodes[node].path](bool isTarget) {
            m_workspace.edit(limn::tr("Change targets"), [&](Project& project, const Scene& scene) {
                if (scene.find(path) >= 0 && index < int(project.effects.size())) // a file may have been reloaded
                    setTarget(project, scene, index, scene.find(path), isTarget);
            });
        };
        const StagedEffect& effect = stage.effects[index];
        addToggle(m_effects, plainCaption(effectLabel(m_workspace.project().effects[index])), {}, {}, set)
            ->setChecked(effect.everything || (!effect.groups.empty() && effect.targets(node)));
    }
    m_effects->menuAction()->setVisible(!m_effects->isEmpty());
    if (node >= 0)
        m_effects->setTitle(limn::tr("&Effects on %1").arg(plainCaption(stage.scene->nodes[node].name)));
    popup(onScreen);
}

} // namespace limn
