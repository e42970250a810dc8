#pragma once

#include "core/effect/PassState.h"
#include "core/frame/ProgramKey.h"
#include "core/frame/View.h"

namespace limn {

/// One copy of a mesh, as the vertex shader receives it.
struct Instance {
    glm::mat3x4 rows; ///< Of the matrix from mesh to world.
    float id = 0;     ///< The node, counted from 1.
    float deformationStart = 0;
    float handedness = 1;
    float unused = 0;
};

/// How something is drawn.
struct Style {
    ProgramKey program;
    std::vector<const Look*> looks; ///< For each layer.
    RenderState state;
    EdgeKind edges = EdgeKind::None;

    void addLayer(const Look& look, int pass, Layer::Role role);
};

struct Draw {
    Style style;
    std::shared_ptr<const Mesh> mesh; ///< Null for the screen.
    std::vector<TriangleRange> ranges;
    int firstInstance = 0;
    int instanceCount = 0;
    bool mirrored = false;
};

enum class Canvas {
    Picture,
    Targets, ///< The targets alone, with a margin round the view.
    Shadow,
    Pick,
    Buffer,
};

/// What a draw on the picture is tested against.
enum class DepthBuffer { None, Scene, Own };

struct BufferSlot {
    int index = 0;
    int divisor = 1;
};

/// What the steps of one effect share.
struct EffectSetup {
    const StagedEffect* effect = nullptr;
    bool targetsAreScene = false; ///< The scene's own buffers stand in for the Targets canvas.
    bool targetNormals = false;
    bool separate = false;
    int margin = 0; ///< Of the Targets canvas, in pixels: a multiple of 16.
    int reach = 0;  ///< Of the distance field, in pixels.
    Region area;    ///< Of the image, round all the targets. Only with a distance field.
    std::vector<BufferSlot> buffers;
};

struct Step {
    enum class Kind {
        Clear,        ///< The canvas, or with DepthBuffer::Own only that.
        ClearStencil, ///< One bit.
        Draw,
        CopyColor,     ///< Resolves the picture for passes to read.
        CopyDepth,     ///< For a pass that reads the depth that it is tested against.
        OwnFromScene,  ///< Starts the effect's own depth buffer as the scene's.
        DistanceField, ///< From the targets' silhouette.
    };

    Kind kind = Kind::Draw;
    QString label;
    int setup = -1; ///< Among the plan's.
    Canvas canvas = Canvas::Picture;
    DepthBuffer depth = DepthBuffer::None;
    BufferSlot buffer;
    quint8 stencilBit = 0;
    bool readsDepthCopy = false;
    bool denseSurface = false; ///< It is the first to write depth, and draws many triangles of one plain material.
    std::vector<Draw> draws;
};

struct ShadowMap {
    static constexpr int side = 2048;

    glm::mat4 worldToClip{1};
    float texelSize = 0;                ///< In the world.
    std::pair<quint64, double> content; ///< Equal for two frames that have the same shadows.
};

/// A frame as data. It points into the stage and the options that it was planned from.
struct FramePlan {
    const Stage* stage = nullptr;
    View view;
    double seconds = 0;
    std::shared_ptr<const Pose> pose;
    glm::vec4 clearColor{0}; ///< Linear, premultiplied.
    Region painted;          ///< Of the image. Outside it the picture keeps the clear colour.
    bool ids = false;
    bool normals = false;
    bool sparse = false;    ///< Pixels cost more than vertices, whatever the view.
    bool rawColors = false; ///< Shown without exposure or tone mapping.
    bool rehearsal = false; ///< It draws nothing; see Rehearsal.h.
    bool complete = true;   ///< False while a draw lacks a mesh that is still being prepared.
    std::optional<ShadowMap> shadow;
    std::vector<Instance> instances;
    std::vector<EffectSetup> setups;
    std::vector<Step> steps;

    qint64 triangles() const;
    /// Whether the frame can be drawn straight into an sRGB image of 8 bits, and differ only by rounding: opaque
    /// surfaces and at most one line on the background, with nothing left to resolve or to map.
    bool fitsEightBits() const;
};

glm::vec3 sunDirection(const Light& light);

} // namespace limn
