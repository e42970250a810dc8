#pragma once

#include "core/graph/Recipe.h"
#include "core/graph/Stack.h"

#include <string>

// What a stack must draw, in what order, into what. It is the same for every view, time and value: those only decide
// its tests. Effects are named by their place in the stack, and resources by theirs in the graph.

namespace limn {

constexpr int noResource = -1;

/// A pass of an effect's file. A pass of the engine's own has none.
struct Origin {
    int effect = -1;
    int pass = -1;

    explicit operator bool() const { return pass >= 0; }
    auto operator<=>(const Origin&) const = default;
};

/// What whoever runs a graph must know of the frame.
enum class Fact {
    // Of the frame:
    Shadows,
    TransparentCasts, ///< Some transparent surface casts a shadow.
    Lamps,
    LampShadows, ///< Their map also holds the ambient shadows.
    AmbientShadows,
    Occlusion,
    AntiAliased,
    ToneMapped,
    NeutralTones,
    AgxTones,
    Dithered,
    Refined,   ///< The image is the mean of many frames.
    AddsFrame, ///< This frame is added to their sum.
    ShowsImage,
    IsReflection,   ///< The frame is what a mirror in another frame shows.
    SeeThrough,     ///< The image keeps its alpha.
    HasBackdrop,    ///< An effect of the background stage replaces the whole picture.
    BackgroundLast, ///< The opaque surfaces neither read the background nor let it through, and skipping it saves time.
    AnySeparate,    ///< Some effect's silhouette is separate.
    // Of the surfaces in a queue:
    HasSurfaces,
    SurfacesNeed,
    // Of an effect:
    Enabled,
    HasTargets,
    HasOthers,
    HasTransparentTargets, ///< Some are not in the scene's depth.
    MayTargetTransparent,  ///< The same, or a change of the selection could make it so.
    TargetsAreScene,       ///< They are all that is drawn, all plain, and in view if the field looks beyond it.
    ShadesTransparent,     ///< A `glass` pass of it is active, and the frame has surfaces that take one.
    Separate,
    Wide, ///< Its distance field is.
    // Of one of an effect's passes:
    Active, ///< Its `when` and `unless` hold.
    Fused,  ///< It is drawn inside its targets' surfaces.
    UsesDepth,
    Through,      ///< It is tested against the targets alone, or follows the stencil marks of a pass that was.
    SamplesEdges, ///< It asks for each sample only at edges.
};

struct Test {
    Fact fact = Fact::Enabled;
    Origin of;
    bool negated = false;
    int queue = 0;
    Needs needs;

    Test operator!() const { return {fact, of, !negated, queue, needs}; }
    bool operator==(const Test&) const = default;
};

/// Holds if all its tests do.
using When = std::vector<Test>;

enum class Format { Rgba8, Rgba16F, Rg16, R16F, R32F, R32U, Rgba32U, DepthStencil, ShadowDepth, Rgba32F };

/// The view's size, unless `side` is set.
struct SizeRule {
    int marginOf = -1; ///< Grown on all sides by the margin that this effect's distance field needs.
    glm::ivec2 divisor{1};
    int spare = 0;         ///< Pixels added before dividing.
    int side = 0;          ///< A frame may use less.
    bool isOutput = false; ///< The size that the image is shown at.
};

struct Resource {
    /// What clearing puts there. Depth is cleared to the far plane.
    enum class Fill { Zero, Background, EncodedBackground };

    QString name;
    Format format = Format::Rgba16F;
    SizeRule size;
    bool multisampled = false;
    bool filtered = false; ///< Read between its texels too.
    bool kept = false;     ///< Its content outlives the frame.
    Fill fill = Fill::Zero;
    /// While `aliasWhen` holds, whatever names this resource means that one.
    int alias = noResource;
    When aliasWhen;
    std::string storage; ///< Resources whose lives do not overlap may have the same.
    bool levels = false; ///< A pass into it also fills its mipmaps.
};

struct Binding {
    std::string sampler;
    int resource = noResource;
    When when;
    bool isEffectBuffer = false; ///< The sampler is a buffer of the origin's file, and not the engine's.
};

struct Write {
    enum class Load { Keep, Clear, Ignore };

    int resource = noResource;
    Load load = Load::Keep;
    When when;

    explicit operator bool() const { return resource != noResource; }
};

/// The first three are a fragment shader's outputs.
struct Writes {
    Write color, ids, normals, depth;

    std::array<const Write*, 4> all() const { return {&color, &ids, &normals, &depth}; }
    /// The first resource. All have one size.
    int any() const { return (color ? color : ids ? ids : normals ? normals : depth).resource; }
    std::array<Write*, 4> all() { return {&color, &ids, &normals, &depth}; }
};

/// The pixels that a pass must touch.
struct Area {
    enum class Around {
        Canvas,
        Surfaces,
        Targets,
        Painted,     ///< All that any pass paints or reads of the picture and the scene's buffers.
        Unpainted,   ///< The canvas, if the painted area leaves any of it.
        Planned,     ///< What the frame's planner has chosen.
        TargetsRead, ///< All that any pass reads of the targets' buffers.
    };

    Around around = Around::Canvas;
    glm::ivec2 reaches{0};     ///< Grown by the distance field's reach this many times...
    int pixels = 0;            ///< ...and by this.
    glm::bvec2 inMargin{true}; ///< For each axis: whether it is needed in the margin too.
};

enum class Draws {
    Nothing,      ///< It only clears.
    StencilClear, ///< Of its bit.
    Copy,         ///< Of the resource that it reads, resolving color samples.
    Screen,
    FieldTiles, ///< Those with one of its `tileBits`.
    Surfaces,   ///< Those of its `queue`, in their materials and coats.
    // These draw the surfaces' shapes: with the origin's function, or else only their depth, ids and normals.
    All,
    Targets,
    TransparentTargets,
    Others,
    Solids,      ///< Those that are in the scene's depth.
    Transparent, ///< Those that take a `draw(glass)` pass.
    Casters,     ///< As the sun sees them.
    LampCasters, ///< As the lamps do, each view in a cell of the canvas.
};

struct Switch {
    Features feature = ScreenFeature::Screen;
    When when;
};

struct GraphPass {
    QString name;
    int owner = -1; ///< The effect whose targets and silhouette are meant.
    Origin origin;
    QString engineFile; ///< The fragment shader of a screen pass with no origin.
    Draws draws = Draws::Nothing;
    int queue = 0;
    int tileBits = 0;
    quint8 stencilBit = 0;
    When when;
    StateRules state; ///< Parameters are the origin's. Surfaces have their materials' instead.
    std::vector<Switch> features;
    std::vector<Binding> reads;
    Writes writes;
    Area area;
    std::optional<Reach> reach = Reach(); ///< How far away it reads, if that is known.
    /// While this holds, it runs for each sample only in the tiles that have an edge.
    std::optional<When> onceAPixel;
    bool finishes = false;          ///< A frame that is stopped early still runs it.
    bool fillsBackground = false;   ///< Late, so a frame that is stopped early runs it too.
    bool behindTransparent = false; ///< An early run of a pass that comes again.
    bool perGlassLayer = false;     ///< It and such passes beside it repeat for each layer of glass, from far to near.

    bool drawsMeshes() const { return draws >= Draws::Surfaces; }
    bool drawsShadows() const { return draws >= Draws::Casters; }
    bool mayWriteDepth() const;
    /// Whether it may read other pixels than its own.
    bool readsNeighbors() const;
};

struct Graph {
    Stack stack;
    std::vector<Resource> resources;
    std::vector<GraphPass> passes;
    std::vector<Origin> coats;    ///< Drawn inside their targets' surfaces, while they are active.
    std::vector<Origin> overlays; ///< Become coats too, while nothing else comes between.
    Writes scene;                 ///< The picture and the buffers beside it.
    Writes results;               ///< What is read after the frame.
    int inspected = noResource;   ///< The raw values of an inspection.
    int sum = noResource;         ///< Of a refined image's frames so far.
    int reflection = noResource;  ///< Filled by a frame of its own.

    int add(Resource resource);
    const Pass& passOf(const Origin& origin) const { return stack.effects[origin.effect].file->passes[origin.pass]; }
    /// Whether it replaces the whole picture before any surface is drawn, and reads nothing of the frame.
    bool isBackdrop(const GraphPass& pass) const;
    /// With its effect's name before it.
    QString labelOf(const GraphPass& pass) const;
};

} // namespace limn
