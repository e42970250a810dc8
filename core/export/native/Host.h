#pragma once

#include "core/effect/Effect.h"
#include "core/shader/Tree.h"

namespace limn::native {

/// What a shader is in a game.
enum class ShaderKind {
    Material,
    Layer,  ///< A pass on objects, inside their own shaders or after them.
    Screen, ///< A pass over the screen.
};

/// What an engine can do. Whatever it cannot becomes a warning.
struct Host {
    QString name;              ///< As messages call it.
    QString id;                ///< Its file in shaders/hosts.
    QStringList lackedMembers; ///< Of `Surface`.
    Needs lackedByMaterials;
    bool hasGlass = false;       ///< Else what shows through is read from the picture.
    bool lightsSurfaces = true;  ///< Else a material brings Limn's own lighting, for the game's lights.
    bool takesOwnLight = true;   ///< It can add a `light` function's result to its own ambient light.
    bool coatsItsObjects = true; ///< Else coats go into the exported materials.
    bool drawsScreen = true;
    bool shadesOverlaysOnScreen = false; ///< It can draw no mesh after tone mapping.
    bool lightsApart = false;            ///< Only a `light` function sees the lights, and it is called for each.
    bool hasMaxBlend = true;
    bool targetsWholeNodes = false;  ///< It cannot tell a mesh's materials apart.
    bool drawsAmongSurfaces = false; ///< An effect can run at an earlier stage than after all surfaces.
    bool redrawsForBuffers = false;  ///< A buffer that reads the scene costs another draw of it.
};

const Host& threejsHost();
const Host& godotHost();
const Host& unityHost(bool isUniversal);

/// The files of shaders/hosts that such a shader is linked with. Their scope holds those that they only declare.
const shader::Program& libraryOf(const Host& host, ShaderKind kind);

} // namespace limn::native
