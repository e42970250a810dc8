#pragma once

#include "ui/panels/Shelf.h"

namespace limn {

/// The user's presets and the built-in ones.
class PresetsPanel : public Shelf {
    Q_OBJECT

public:
    PresetsPanel(Workspace& workspace, WindowRenderer& renderer, const MaterialPanel& material);

    /// On the node, or for -1 on the selection, or on everything if there is none.
    void apply(const QString& path, int node = -1);

signals:
    /// Says what of an applied preset found no place.
    void mismatched(const QString& report);

private:
    void applyToSelection(const QString& path) override { apply(path); }
    void tryOn(Project& project, const Preset& preset) const override;
    void saveLook(const QString& name);
    Targets targetsFor(int node) const;
};

} // namespace limn
