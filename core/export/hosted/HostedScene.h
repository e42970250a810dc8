#pragma once

#include "core/export/ExportSource.h"
#include "core/export/hosted/Tunings.h"
#include "core/frame/Surfaces.h"

namespace limn {

/// `SceneData`. `surfaces` has those of each material that is drawn, and `needs` decides the derived attributes.
QJsonObject hostedScene(const ExportSource& source, const EffectList& effects,
                        const std::map<int, QJsonArray>& surfaces, Needs needs, Tunings& tunings);

} // namespace limn
