#pragma once

#include "core/export/native/Materials.h"
#include "core/export/native/Stack.h"

namespace limn::native {

/// The project's own scene, for an engine to load, light and play.
struct GameScene {
    QByteArray glb;      ///< Its materials have only the names of the native ones. Empty if nothing is drawn.
    QByteArray panorama; ///< A Radiance file, or empty.
    QJsonObject data;    ///< What glTF has no place for.
};

GameScene sceneOf(Planning& planning, const std::vector<NativeMaterial>& materials,
                  const std::vector<LookEffect>& effects);
/// For each of the stage's parts.
QStringList materialNamesOf(const Stage& stage, const std::vector<NativeMaterial>& materials);

} // namespace limn::native
