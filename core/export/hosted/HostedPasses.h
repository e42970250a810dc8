#pragma once

#include "core/export/hosted/HostedGraph.h"
#include "core/export/hosted/HostedSurfaces.h"
#include "core/export/hosted/Programs.h"

namespace limn {

struct HostedPasses {
    QJsonArray passes; ///< Those that a frame may run, each with a style for every surface.
    QJsonArray resources;
    Needs meshNeeds; ///< Of all their styles.
};

HostedPasses hostedPasses(const HostedGraph& graph, const EffectList& effects, const std::vector<Surface>& surfaces,
                          bool hasPanorama, HostedPrograms& programs);

} // namespace limn
