#include "ui/panels/PresetsPanel.h"

#include "core/base/Files.h"
#include "core/editing/MaterialDrops.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/PresetFitting.h"
#include "ui/common/Widgets.h"
#include "ui/panels/PresetDialog.h"
#include "ui/viewport/ViewportInput.h"

#include <QMenu>

namespace limn {
namespace {

Preset fittedTo(const Targets& targets, const Preset& preset, Workspace& workspace) {
    const QStringList& nodes = targets.kind == Targets::Kind::Selection ? workspace.project().selection : targets.paths;
    return fitPreset(preset, workspace.stage(), nodes, workspace.assets());
}

} // namespace

PresetsPanel::PresetsPanel(Workspace& workspace, WindowRenderer& renderer, const MaterialPanel& material)
    : Shelf(workspace, renderer,
            {tr("Presets"),
             tr("Search presets"),
             ViewportInput::presetMimeType,
             ":/resources/presets/thumbnail.limn",
             {104, 78},
             listPresets}) {
    menu()->setTitle(tr("&Presets"));
    addCommand(menu(), tr("&Save as a Preset..."), {}, {}, [this] { saveLook({}); });
    QAction* saveEffect = addCommand(menu(), tr("Save the Current &Effect as a Preset..."), {}, {}, [this] {
        const EffectEntry entry = m_workspace.project().effects[m_workspace.currentEffect()];
        save({.effects = {entry}}, entry.displayName());
    });
    addSaveMaterialCommand(material);
    QAction* overwrite =
        addCommand(menu(), tr("&Overwrite the Chosen Preset..."), {}, {}, [this] { saveLook(current()->name); });
    addEntryCommands();
    connect(menu(), &QMenu::aboutToShow, this, [=, this] {
        setAvailable(saveEffect, m_workspace.currentEffect() >= 0, tr("Add an effect first"));
        setAvailable(overwrite, current() && !isBuiltIn(current()->path), tr("Choose a preset of your own first"));
    });
}

void PresetsPanel::saveLook(const QString& name) {
    m_workspace.finishReloading();
    PresetDialog dialog(captureLook(m_workspace.project(), m_workspace.stage(), m_workspace.assets()), name, window());
    if (dialog.exec() == QDialog::Accepted)
        store(dialog.preset());
}

Targets PresetsPanel::targetsFor(int node) const {
    const QStringList paths =
        node < 0 ? m_workspace.project().selection : QStringList{m_workspace.scene().nodes[node].path};
    const Scene& scene = m_workspace.scene();
    const std::vector<int> groups = scene.groups(paths);
    const bool anySurface = !materialsAmong(paths).isEmpty() || // a lamp has none
                            std::ranges::any_of(scene.parts, [&](const Part& part) { return groups[part.node] != 0; });
    return anySurface ? Targets{Targets::Kind::Listed, paths} : Targets();
}

void PresetsPanel::apply(const QString& path, int node) {
    auto preset = load(path);
    if (!preset)
        return;
    if (preset->effects.size() == 1)
        preset->effects[0].name = preset->name;
    if (preset->material && m_workspace.scene().parts.empty())
        addBall(m_workspace);
    const Scene& shown = m_workspace.scene();
    // A drop means the object under the cursor, unless it lands on the selection.
    const bool onSelection = node >= 0 && shown.groups(m_workspace.project().selection)[node] != 0;
    const Targets targets =
        targetsFor(node < 0 || onSelection ? -1 : shown.find(shown.nodes[node].path.section('/', 0, 0)));
    const Preset fitted = fittedTo(targets, *preset, m_workspace);
    QStringList unmatched;
    m_workspace.edit(tr("Apply %1").arg(preset->name), [&](Project& project, const Scene& scene) {
        unmatched = applyLook(project, scene, fitted, targets, m_workspace.assets());
    });
    if (!unmatched.isEmpty())
        emit mismatched(
            tr("Applied %1. Its settings for these materials were skipped, since the targets do not have them: %2")
                .arg(preset->name, unmatched.join(", ")));
    if (!preset->effects.empty())
        m_workspace.setCurrentEffect(int(m_workspace.project().effects.size()) - 1);
}

void PresetsPanel::tryOn(Project& project, const Preset& preset) const {
    const Targets targets = targetsFor(-1);
    applyLook(project, m_workspace.scene(), fittedTo(targets, preset, m_workspace), targets, m_workspace.assets());
}

} // namespace limn
