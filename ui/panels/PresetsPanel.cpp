#include "ui/panels/PresetsPanel.h"

#include "core/base/Files.h"
#include "core/editing/PresetFiles.h"
#include "ui/common/Widgets.h"
#include "ui/viewport/ViewportInput.h"

#include <QMenu>

namespace limn {

PresetsPanel::PresetsPanel(Workspace& workspace, Viewport& viewport, const MaterialPanel& material)
    : Shelf(workspace, viewport,
            {tr("Presets"),
             tr("Search presets"),
             ViewportInput::presetMimeType,
             ":/resources/presets/thumbnail.limn",
             {104, 78},
             listPresets}) {
    menu()->setTitle(tr("&Presets"));
    const auto stack = [this] { return Preset{.effects = m_workspace.project().effects}; };
    QAction* saveEffect = addCommand(menu(), tr("Save the Current &Effect..."), {}, {}, [this] {
        const EffectEntry entry = m_workspace.project().effects[m_workspace.currentEffect()];
        save({.effects = {entry}}, entry.displayName());
    });
    QAction* saveStack = addCommand(menu(), tr("Save the Whole &Stack..."), {}, {}, [=, this] { save(stack(), {}); });
    addSaveMaterialCommand(material);
    QAction* overwrite =
        addCommand(menu(), tr("&Overwrite with the Stack..."), {}, {}, [=, this] { save(stack(), current()->name); });
    addEntryCommands();
    connect(menu(), &QMenu::aboutToShow, this, [=, this] {
        for (QAction* action : {saveEffect, saveStack})
            action->setEnabled(m_workspace.currentEffect() >= 0);
        overwrite->setEnabled(current() && !isBuiltIn(current()->path));
    });
}

Targets PresetsPanel::targetsFor(int node) const {
    const QStringList paths =
        node < 0 ? m_workspace.project().selection : QStringList{m_workspace.scene().nodes[node].path};
    return {paths.isEmpty() ? Targets::Kind::Everything : Targets::Kind::Listed, paths};
}

void PresetsPanel::apply(const QString& path, int node) {
    auto preset = load(path);
    if (!preset)
        return;
    if (preset->effects.size() == 1)
        preset->effects[0].name = preset->name;
    const Scene& shown = m_workspace.scene();
    // A drop means the object under the cursor, unless it lands on the selection.
    const bool onSelection = node >= 0 && shown.groups(m_workspace.project().selection)[node] != 0;
    const Targets targets =
        targetsFor(node < 0 || onSelection ? -1 : shown.find(shown.nodes[node].path.section('/', 0, 0)));
    m_workspace.edit(tr("Apply %1").arg(preset->name),
                     [&](Project& project, const Scene& scene) { applyPreset(project, scene, *preset, targets); });
    if (!preset->effects.empty())
        m_workspace.setCurrentEffect(int(m_workspace.project().effects.size()) - 1);
}

void PresetsPanel::tryOn(Project& project, const Preset& preset) const {
    applyPreset(project, m_workspace.scene(), preset, targetsFor(-1));
}

} // namespace limn
