#pragma once

#include "core/formats/fbx/Curve.h"
#include "core/formats/fbx/Pivots.h"

#include <map>
#include <span>

namespace limn::fbx {

struct Layer;

/// One property of one object in the course of a take. A single number is in x. Times are the take's own.
class Animated {
public:
    /// What one layer says of it.
    struct Input {
        const Layer* layer = nullptr;
        std::array<std::optional<Curve>, 3> curves;
        std::array<std::optional<double>, 3> constants; ///< For the numbers that have no curve.
    };
    enum class Meaning { Plain, Angles, Scale };

    glm::dvec3 at(double seconds) const;
    bool isAnimated() const { return !inputs.empty(); }
    /// Adds those of its keys, in no order.
    void addTimes(std::vector<double>& times) const;

    glm::dvec3 rest{0};
    std::span<const Input> inputs; ///< From the lowest layer up.
    double start = 0;              ///< Of the take, on its curves' clock.
    double seconds = 0;
    Meaning meaning = Meaning::Plain;
    RotationOrder order;

private:
    glm::dvec3 blended(const glm::dvec3& below, const Input& input, double time) const;
};

struct Layer {
    enum class Blend { Add, Replace, Mix };

    Blend blend = Blend::Replace;
    /// Rotations are joined as wholes, and scales multiplied. Otherwise each number is taken alone.
    bool composesRotations = true;
    bool composesScales = true;
    Animated weight; ///< In percent.
};

/// An animation stack: layers of curves, and the time that they are played for. Without one, all is at rest.
class Take {
public:
    Take() = default;
    Take(const Object& stack, double ticksPerSecond);
    Q_DISABLE_COPY_MOVE(Take)

    /// It refers to the take.
    Animated find(const Object& object, QByteArrayView property, const glm::dvec3& rest) const;
    /// Whether it has keys for a node or a blend shape.
    bool movesSomething() const { return m_movesSomething; }

    QString name;
    double seconds = 0;

private:
    void addLayer(const Object& source, bool isLowest, double ticksPerSecond);
    void findRange(const Object& stack, double ticksPerSecond);

    std::deque<Layer> m_layers;
    std::map<std::pair<const Object*, QByteArrayView>, std::vector<Animated::Input>> m_inputs;
    double m_start = 0;
    bool m_movesSomething = false;
};

} // namespace limn::fbx
