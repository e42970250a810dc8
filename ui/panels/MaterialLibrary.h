#pragma once

#include "core/project/Materials.h"
#include "ui/panels/Shelf.h"

namespace limn {

/// The user's materials and the built-in ones.
class MaterialLibrary : public Shelf {
    Q_OBJECT

public:
    MaterialLibrary(Workspace& workspace, WindowRenderer& renderer, const MaterialPanel& material);

    void apply(const QString& path, const MaterialSites& sites);

private:
    void applyToSelection(const QString& path) override;
    void tryOn(Project& project, const Preset& preset) const override;

    const MaterialPanel& m_material;
};

} // namespace limn
