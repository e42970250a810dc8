#pragma once

#include "core/effect/PassState.h"
#include "core/frame/View.h"
#include "core/graph/Schedule.h"

namespace limn {

/// One copy of a mesh, as the vertex shader receives it.
struct Instance {
    glm::mat3x4 rows; ///< Of the matrix from mesh to world.
    float id = 0;     ///< The node, counted from 1.
    float deformationStart = 0;
    float handedness = 1;
    float unused = 0;
    glm::vec4 fromEye{0}; ///< To the mesh's origin. Taken in doubles, so it is exact far from the world's origin too.
};

/// How something is drawn.
struct Style {
    Recipe recipe;
    std::vector<const Look*> looks; ///< For each layer.
    RenderState state;
    EdgeKind edges = EdgeKind::None;
    int lamp = 0; ///< For a pass that is drawn once for each.
    /// It blends without writing depth, and its triangles may be sorted from far to near.
    bool dependsOnOrder = false;
    /// A two-sided transparent surface has a style for its far side, then one for its near side.
    bool isOneSide = false;

    void addLayer(const Look& look, int pass, Layer::Role role);
    /// Adds the function of an effect's pass. A buffer of the effect's own has no samples to run for.
    void addPaint(const Look& look, int pass, const PassState& passState, bool hasSamples);
};

struct Draw {
    enum class Tiles { All, WithoutEdges, WithEdges }; ///< As shaders/engine/screen.vert numbers them.

    Style style;
    std::shared_ptr<const Mesh> mesh; ///< Null for the screen.
    std::vector<TriangleRange> ranges;
    int firstInstance = 0;
    int instanceCount = 0;
    bool mirrored = false;
    Tiles tiles = Tiles::All;
    int cell = -1;              ///< Of the step's, or -1 for the whole canvas.
    std::optional<Region> only; ///< The texels that it is confined to, in place of the step's area.
    /// Replaces the mesh's triangles, in another order.
    std::shared_ptr<const std::vector<glm::uvec3>> triangles;
    /// It runs once a pixel on a grid of samples, so its colors are spread over them afterwards.
    bool spreads = false;
};

/// A uniform's value. One that is no matrix is the first column.
struct NamedValue {
    NamedValue(const char* name, const glm::mat4& matrix) : name(name), numbers(matrix) {}
    NamedValue(const char* name, const glm::vec4& vector) : name(name) { numbers[0] = vector; }
    NamedValue(const char* name, const glm::vec3& vector) : NamedValue(name, glm::vec4(vector, 0)) {}
    NamedValue(const char* name, const glm::vec2& vector) : NamedValue(name, glm::vec4(vector, 0, 0)) {}
    NamedValue(const char* name, double number) : NamedValue(name, glm::vec4(float(number))) {}

    const char* name;
    glm::mat4 numbers{0};
};

/// The tiles that a pass over the screen is drawn in.
struct TileGrid {
    glm::ivec2 size{0};
    Region area;
    int rowsInTexel = 1; ///< Of the canvas.
    int margin = 0;      ///< The canvas starts this many pixels into the grid.
};

/// A part of a canvas with a view of its own.
struct Cell {
    Region viewport;
    std::vector<NamedValue> values;
};

/// A pass of the graph, with one view's draws and values.
struct Step : ScheduledPass {
    Region area; ///< The texels that it clears, or draws the screen in.
    std::optional<TileGrid> tiles;
    glm::vec4 fill{0}; ///< What its color is cleared to.
    std::vector<NamedValue> values;
    const StagedEffect* owner = nullptr;
    std::vector<Draw> draws;
    std::vector<Cell> cells;
    std::optional<Region> drawn; ///< Holds all that its meshes cover, if that is known.
    size_t content = 0;          ///< Unless 0, it is equal for two frames in which the step makes the same.
};

/// What a frame that is a reflection knows of the frame that shows it.
struct Mirror {
    glm::dvec4 plane; ///< In the world, facing what it reflects.
    View view;
};

/// A frame as data. It points into the stage and the options that it was planned from.
struct FramePlan {
    std::shared_ptr<const Graph> graph;
    const Stage* stage = nullptr;
    View view;
    double seconds = 0;
    std::shared_ptr<const Pose> pose;
    SampleLayout layout = SampleLayout::Multisample;
    bool isForWindow = false;                    ///< It has its own sum of frames, apart from a still's.
    std::optional<Mirror> mirror;                ///< Of a frame that is a reflection.
    std::shared_ptr<const FramePlan> reflection; ///< Runs first.
    Region painted;                              ///< Of the image. Outside it the picture is the background.
    qint64 sceneTriangles = 0;                   ///< Whatever the view.
    bool rehearsal = false;                      ///< It draws nothing; see Rehearsal.h.
    bool awaitsMesh = false;                     ///< A draw lacks one that is still being prepared.
    bool awaitsProgram = false;                  ///< A draw has another variant, while its own is being translated.
    std::vector<glm::ivec2> sizes;               ///< For each of the graph's resources.
    std::vector<NamedValue> values;              ///< The members of `limn`, in shaders/engine/values.glsl.
    std::vector<glm::vec4> lamps;                ///< The block `LimnLamps`. Empty without any.
    std::vector<glm::vec4> cascades;             ///< Of the sun's shadow. Empty if it has one view.
    std::vector<Instance> instances;
    std::vector<Step> steps;

    /// The view that shadows are fitted to.
    const View& litView() const { return mirror ? mirror->view : view; }
    bool isOnGrid(int resource) const;
    /// For a program that reads the buffers that have samples.
    Features samplingFeatures() const;
    qint64 triangles() const;
    QStringList labels() const;
};

} // namespace limn
