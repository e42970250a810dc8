#pragma once

#include "core/export/bake/Inputs.h"
#include "core/frame/FramePlan.h"
#include "core/scene/MeshVariants.h"

namespace limn::bake {

/// Its id, or its file's base name.
QString effectName(const StagedMaterial& material);

/// What baking must know of a material that can be baked. It points into that.
struct Material {
    /// `reader` is the look of shaders/engine/bake.glsl.
    Material(const StagedMaterial& material, const Stage& stage, const Look& reader, int readingPass);

    /// Whether glTF has a use for the member, with the layers that are on.
    bool uses(const QString& member) const;
    /// Whether the member is a direction that needs a map.
    bool needsDirectionMap(const QString& member) const;
    /// Of all that goes into maps.
    Inputs usedInputs() const;
    /// What a map cannot hold, as sentences about `name`.
    QStringList losses(const QString& name, double seconds) const;

    const Look& look;
    int pass = 0; ///< The one that gives the object its shape.
    SurfaceInputs inputs;
    MeshNeeds meshNeeds;
    RenderState state;
    bool isLit = false;
    bool usesAlpha = false;
    bool adds = false;
    bool hasMorePasses = false;
    QHash<QString, glm::vec3> constants; ///< The members that are known to be the same everywhere.

private:
    bool isOn(const QString& member) const;
};

} // namespace limn::bake
