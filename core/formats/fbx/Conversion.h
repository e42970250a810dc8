#pragma once

#include "core/formats/Import.h"
#include "core/formats/fbx/Take.h"

// The steps from a file's objects to a Model.

namespace limn::fbx {

/// One of the file's nodes, and the model's nodes that stand for it.
///
/// A child may escape its parent's scale, or take it along its own axes, and no tree of plain transforms does either.
/// So such a parent only moves and turns, and hands its scale to an instance below it. The instance carries its mesh,
/// its skin and its ordinary children. A mesh that a take shows and hides has an instance too, which shrinks to
/// nothing.
struct Node {
    /// What it takes of its parent's scale. All of it moves the node.
    enum class Inherit { Plainly, AlongOwnAxes, Nothing };

    const Object* object = nullptr;
    int parent = -1; ///< Among these.
    Inherit inherit = Inherit::Plainly;
    Pivots pivots;
    glm::dvec3 translation{0}, angles{0}, scale{1}; ///< At rest.

    int named = 0;  ///< Has its name, position and rotation.
    int scaled = 0; ///< Has its scale too. The same, or an instance.
    int shown = 0;  ///< Has its mesh. One of those, or an instance.
};

/// The file's nodes in one take. Each placement is in the space of the model's node above, in meters.
class Motion {
public:
    Motion(const std::vector<Node>& nodes, const Take& take, double metersPerUnit)
        : m_nodes(nodes), m_take(take), m_metersPerUnit(metersPerUnit) {}

    /// A value in time, and the times of the keys that it comes from.
    template <class T>
    struct Channel {
        std::function<T(double seconds)> at;
        std::vector<double> times;
        bool isAnimated = false;
    };

    Channel<glm::dvec3> position(int node) const;
    Channel<glm::dquat> rotation(int node) const;
    /// With what it takes along its own axes.
    Channel<glm::dvec3> scale(int node) const;
    Channel<bool> visibility(int node) const;

private:
    const std::vector<Node>& m_nodes;
    const Take& m_take;
    double m_metersPerUnit;
};

/// A slider of blend shapes. It passes through each of them in turn.
struct BlendChannel {
    struct Shape {
        QString name;
        const Record* record = nullptr;
        double percent = 100;     ///< At which it is whole.
        std::vector<double> mask; ///< For each point that it moves, how far, in percent. Empty for all the way.
    };

    const Object* object = nullptr;
    QByteArrayView property; ///< The slider, among the object's.
    double restPercent = 0;
    std::vector<Shape> shapes;

    /// Adds one for each shape.
    void addWeights(double percent, std::vector<double>& weights) const;
};

struct Conversion {
    const Document& document;
    Import& import;
    double metersPerUnit = 1;
    std::deque<Take> takes;
    std::vector<Node> nodes;             ///< Each before its children.
    std::map<const Object*, int> joints; ///< The model's node that a skin follows, for each of the file's.
    /// The model's, for each of the file's. Null has two: one for meshes with vertex colors.
    std::map<std::pair<const Object*, bool>, int> materials;
};

/// Null if the node shows no polygons.
const Object* geometryOf(const Object& node);
/// Their shapes are the mesh's morphs, in this order.
std::vector<BlendChannel> blendChannelsOf(const Object& geometry);

void convertNodes(Conversion& conversion);
void convertMeshes(Conversion& conversion);
/// Gives a mesh its skin and morphs. `points` has the geometry's control point for each vertex.
void addDeformers(Conversion& conversion, const Node& node, std::span<const quint32> points, Mesh& mesh);
/// Its index among the model's. Null stands for no material. `uvSets` are the names that a texture may choose from.
int convertMaterial(Conversion& conversion, const Object* source, const QStringList& uvSets, bool onVertexColors);
void convertTakes(const Conversion& conversion);

} // namespace limn::fbx
