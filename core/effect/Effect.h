#pragma once

#include "core/effect/Parameter.h"
#include "core/effect/RenderState.h"
#include "core/effect/StateRule.h"
#include "core/effect/WholeProgram.h"
#include "core/shader/Loops.h"

#include <QFlags>

#include <any>
#include <array>
#include <vector>

namespace limn {

struct EffectCode;

/// What a pass uses of the engine. Each is computed only for a pass that uses it.
enum class Need : quint32 {
    SceneColor = 1 << 0,
    SceneDepth = 1 << 1,
    SceneNormals = 1 << 2,
    SceneIds = 1 << 3,
    TargetMask = 1 << 4,
    TargetDepth = 1 << 5,
    TargetNormals = 1 << 6,
    Silhouette = 1 << 7,
    SmoothNormals = 1 << 8,
    Edges = 1 << 9,
    Lighting = 1 << 10,
    Discard = 1 << 11,
    Tangents = 1 << 12,
    TransparentTargets = 1 << 13, ///< The targets' depth, but only if some of them are not in the scene's.
    Reflection = 1 << 14,         ///< The scene, mirrored in the plane of the surface.
    SceneBlur = 1 << 20,
    SurfaceColor = 1 << 21,
};
Q_DECLARE_FLAGS(Needs, Need)
Q_DECLARE_OPERATORS_FOR_FLAGS(Needs)

/// Numbered as in Unity. Lower queues draw first.
namespace queue {
constexpr int background = 0;
constexpr int opaque = 2000;
constexpr int lastOpaque = 2500;
constexpr int refracting = 2917; ///< Its surfaces hide each other, yet leave the scene's depth as it is.
constexpr int transparent = 3000;
constexpr int effects = 6000;
constexpr int late = 7000;
} // namespace queue

/// Logical pixels, across and up.
using Reach = std::array<Argument, 2>;

struct Pass {
    enum class Draw {
        Targets,
        Others,
        All,
        Surface,     ///< The surface itself: a material.
        Coat,        ///< Inside the surface's own draw, so that it can cut and move it.
        Screen,      ///< Every pixel.
        Silhouette,  ///< The pixels near the outside of the targets' silhouette.
        Transparent, ///< `draw(glass)`: a coat on transparent surfaces alone, behind which the file's screen passes
                     ///< have run already.
    };

    QString function;
    QString vertexFunction;
    int line = 0; ///< Encoded with its file.
    Draw draw = Draw::Targets;
    int into = -1; ///< A buffer, or -1 for the image.
    std::vector<Condition> conditions;
    StateRules state;
    StateRules surfaceState; ///< Where the file is a material.
    /// How far from its own pixel it reads. Nothing if that is not known.
    std::optional<Reach> reach;
    shader::Loops loops = shader::Loops::None;
    bool shapeFollowsView = false;   ///< What it moves or cuts may depend on the camera.
    bool eachLamp = false;           ///< It is drawn once for each lamp.
    bool keepsTriangleOrder = false; ///< It is written for an engine that sorts no triangles.
    bool alphaOnlyBlends = false;    ///< Without blending it covers the pixel, whatever alpha it returns.
    Needs needs;
    Needs vertexNeeds;
    std::vector<int> buffersRead;
    std::shared_ptr<const WholeProgram> program; ///< Replaces the functions and the code.

    bool shapes() const { return !vertexFunction.isEmpty() || needs.testFlag(Need::Discard); }
    bool isCoat() const { return draw == Draw::Coat || draw == Draw::Transparent; }
    bool drawsScreen() const { return draw == Draw::Screen || draw == Draw::Silhouette; }
};

struct Buffer {
    QString name;
    int divisor = 1;
};

/// A switch of a whole program's source. On while a parameter has the value, or with `negated` any other.
struct Keyword {
    QString name;
    int parameter = 0;
    int value = 0;
    bool negated = false;
};

/// A parsed effect or material. Immutable once shared.
struct Effect {
    QString description;
    QStringList files;                      ///< The file itself, then its includes.
    std::shared_ptr<const EffectCode> code; ///< Null if its passes bring whole programs.
    std::vector<Parameter> parameters;
    std::vector<Pass> passes;
    std::vector<Buffer> buffers;
    int queue = queue::effects;
    bool needsNonTargets = false; ///< With everything as a target it would show nothing.
    Argument silhouetteWidth;     ///< In logical pixels.
    Argument silhouetteSeparate;
    std::vector<Keyword> keywords;
    bool readsImportSettings = false;       ///< A file beside each of its textures may say how that is sampled.
    std::shared_ptr<const Effect> onScreen; ///< Another reading of the file, as a pass over the image.
    std::any notes;                         ///< The dialect's own, for writing values back into the file.

    int parameterIndex(const QString& name) const;
    QStringList parameterNames() const;
    QStringList bufferNames() const;
    bool hasPass(Pass::Draw draw) const;
    /// Those that draw an object that has this file as its material. A file with no surface pass lends its own.
    std::vector<int> surfacePasses() const;
    /// Whether other files' functions can join its programs.
    bool takesLayers() const { return passes.empty() || !passes[0].program; }
    std::vector<Value> defaults() const;
    KeywordStates variantFor(const std::vector<Value>& values) const;
};

/// An effect with a value for each parameter.
struct Look {
    std::shared_ptr<const Effect> effect; ///< Null where it is missing or broken.
    std::vector<Value> values;

    static Look withDefaults(std::shared_ptr<const Effect> effect);
    /// Ignores a name that the effect lacks.
    void set(const QString& name, const glm::dvec4& numbers);
    double number(const Argument& argument) const;
};

} // namespace limn
