#pragma once

#include "core/export/bake/Sampler.h"
#include "core/scene/Model.h"

namespace limn::bake {

/// A surface as values and maps of the default material. What is the same everywhere has no map.
struct Maps {
    ModelMaterial material;
    std::vector<ModelImage> images;   ///< Those that the material's maps number.
    std::shared_ptr<const Mesh> mesh; ///< The section with the UVs that they lie on. Null if any will do.
    QStringList clipped;              ///< The members that go beyond white.
    QStringList averaged;             ///< Those that vary, though glTF has no map for them.

    /// Whether the two differ by no more than rounding.
    bool isLike(const Maps& other) const;
    qint64 bytes() const;
};

/// With `onlyMeans`, each value is its mean over the surface.
Maps bakeMaps(Sampler& sampler, const Subject& subject, const glm::ivec2& size, bool onlyMeans = false);

} // namespace limn::bake
