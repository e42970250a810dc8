#pragma once

#include "core/export/PlainValues.h"
#include "core/frame/Surfaces.h"

namespace limn {

/// Every surface that a frame in a game may have: each material at each of its keys, bare and with all coats. A
/// style's look is null where it is the material's, so materials that differ only in their values share a surface.
class HostedSurfaces {
public:
    HostedSurfaces(const Stage& stage, const Graph& graph, const EffectList& effects)
        : m_stage(stage), m_graph(graph), m_effects(effects) {}

    /// Which surface it has from when on. Empty if it never draws.
    QJsonArray add(const StagedMaterial& material, const ValueCurves& curves);
    /// The surfaces of the default material as it stands for a game's own, by alpha mode and sides.
    QJsonObject addStandIn(const Look& look);
    QJsonArray toJson() const;

    std::vector<Surface> list;

private:
    int add(const StagedMaterial& material, const Specialisation& values);

    const Stage& m_stage;
    const Graph& m_graph;
    const EffectList& m_effects;
    std::map<int, int> m_coated; ///< By the bare one.
    std::vector<int> m_bare;
};

/// For an effect, any of whose values a game may change.
Specialisation openSpecialisation(const Look& look);

} // namespace limn
