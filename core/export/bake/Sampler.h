#pragma once

#include "core/export/bake/BakeOptions.h"
#include "core/export/bake/Layout.h"
#include "core/export/bake/Material.h"
#include "core/export/bake/Texels.h"

namespace limn::bake {

/// A material on a section, in one place.
struct Subject {
    const Material& material;
    const Layout& layout;
    std::optional<int> part; ///< Whose pose it has. Without one it stands at the origin.
};

/// What one draw gives.
struct Reading {
    /// As shaders/engine/bake.glsl numbers them. The last two are of the written mesh.
    enum class Kind { Member, Unlit, AddedColor, AddedAlpha, Stretch, Normal, Tangent };

    Kind kind = Kind::Member;
    QStringList members;
};

/// Draws surfaces in their maps' space, with four samples a texel. Where triangles overlap, the first one counts.
class Sampler {
public:
    /// The stage stands at the options' time.
    Sampler(const Stage& stage, const BakeOptions& options, Diagnostics& diagnostics);

    Material study(const StagedMaterial& material);

    Texels values(const Subject& subject, const Reading& reading, const glm::ivec2& size);
    /// The same where a hole counts as 0.
    Texels coverage(const Subject& subject, const std::optional<Reading>& alpha, const glm::ivec2& size);
    /// Unit vectors along the written mesh's tangent, bitangent and normal.
    Texels directions(const Subject& subject, const Reading& reading, const glm::ivec2& size);
    /// Whether more than a trace of the map lies under several triangles.
    bool overlaps(const Subject& subject);

    bool hasFailed() const { return m_hasFailed; }
    /// Whether a map of a tiling layout did not repeat by itself.
    bool hasBlendedEdges() const { return m_hasBlendedEdges; }
    /// What a tiling layout must span, in repeats.
    static glm::vec2 extentForTiling(const glm::ivec2& size);

private:
    using Sums = std::vector<glm::vec4>;
    /// A part of a map, as the triangles of one winding cover it.
    struct Tile {
        const Subject& subject;
        glm::ivec2 mapSize;
        Region texels;
        bool isFlipped = false;
        bool countsLayers = false;
    };

    Texels gather(const Subject& subject, const glm::ivec2& size, const std::function<Sums(Tile)>& sumsOf);
    Sums draw(const Tile& tile, const Reading& reading);
    FramePlan planFor(const Tile& tile) const;

    const Stage& m_stage;
    const BakeOptions& m_options;
    Diagnostics& m_diagnostics;
    Look m_reader;
    std::shared_ptr<const Graph> m_graph;
    bool m_hasFailed = false;
    bool m_hasBlendedEdges = false;
};

} // namespace limn::bake
