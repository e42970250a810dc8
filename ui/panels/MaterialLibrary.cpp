#include "ui/panels/MaterialLibrary.h"

#include "core/editing/PresetFiles.h"
#include "core/editing/PresetFitting.h"
#include "ui/panels/MaterialPanel.h"
#include "ui/viewport/ViewportInput.h"

namespace limn {
namespace {

MaterialEntry fittedMaterial(const Preset& preset, const MaterialSites& sites, Workspace& workspace) {
    return fitPreset(preset, workspace.stage(), sites, workspace.assets()).material.value_or(MaterialEntry());
}

} // namespace

MaterialLibrary::MaterialLibrary(Workspace& workspace, WindowRenderer& renderer, const MaterialPanel& material)
    : Shelf(workspace, renderer,
            {tr("Materials"),
             tr("Search materials"),
             ViewportInput::materialMimeType,
             ":/resources/materials/thumbnail.limn",
             {68, 68},
             listMaterials}),
      m_material(material) {
    addSaveMaterialCommand(material);
    addEntryCommands();
}

void MaterialLibrary::apply(const QString& path, const MaterialSites& sites) {
    if (sites.empty())
        return emit said(tr("Drag a material onto a part, or select one first."));
    const auto preset = load(path);
    if (!preset || !preset->material)
        return;
    const MaterialEntry material = fittedMaterial(*preset, sites, m_workspace);
    m_workspace.edit(tr("Apply %1").arg(preset->name),
                     [&](Project& project, const Scene& scene) { applyMaterial(project, scene, material, sites); });
}

void MaterialLibrary::applyToSelection(const QString& path) {
    apply(path, m_material.sites());
}

void MaterialLibrary::tryOn(Project& project, const Preset& preset) const {
    if (preset.material)
        applyMaterial(project, m_workspace.scene(), fittedMaterial(preset, m_material.sites(), m_workspace),
                      m_material.sites());
}

} // namespace limn
