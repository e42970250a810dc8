#pragma once

#include "core/export/ExportSource.h"
#include "core/export/bake/Maps.h"

namespace limn::bake {

/// Bakes the materials of a scene's parts, each no more often than it must, and warns of what maps cannot hold.
class Baker {
public:
    /// Whether the meshes are written too, and so can get other UVs.
    enum class Uvs { Fixed, Replaceable };

    /// The source's options must be able to draw.
    Baker(const ExportSource& source, Uvs uvs, Diagnostics& diagnostics);

    /// Parts that look alike get the same maps. The part's material must be one that can be baked.
    std::shared_ptr<const Maps> bake(int part);
    /// One of the stage's materials, as maps that repeat.
    Maps bakeTiling(int material);

private:
    /// The parts that show one section in one material.
    struct Family {
        Layout layout;
        bool onlyMeans = false;
        QString uvWarning;
        int bakes = 0;
        std::map<std::vector<float>, std::shared_ptr<const Maps>> byPose;
        /// Each set of maps, after a small bake of the same.
        std::vector<std::pair<Maps, std::shared_ptr<const Maps>>> variants;
    };

    const Material& study(int material);
    QString labelOf(int material) const;
    Family familyOf(int part, const Material& material, Inputs inputs);
    void giveNewUvs(Family& family, int part, const Material& material, LayoutRules rules);
    std::vector<float> poseKey(int part, Inputs inputs) const;
    std::shared_ptr<const Maps> variantFor(Family& family, int part, Inputs inputs);
    void warnOfLosses(const Maps& maps, int material);

    const ExportSource& m_source;
    Uvs m_uvs;
    Diagnostics& m_diagnostics;
    Stage m_stage; ///< At the time of the bake.
    Sampler m_sampler;
    std::map<int, Material> m_materials;
    std::map<std::pair<int, int>, Family> m_families; ///< By geometry and material.
    qint64 m_bytes = 0;                               ///< Of all maps so far.
};

} // namespace limn::bake
