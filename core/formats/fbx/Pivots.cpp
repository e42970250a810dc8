#include "core/formats/fbx/Pivots.h"

#include "core/scene/Pose.h"

namespace limn::fbx {
namespace {

glm::dvec3 vectorOf(const Object& node, const char* property) {
    return node.vector(property).value_or(glm::dvec3(0));
}

/// Otherwise its order, and the turns before and after its own, do not count.
bool hasRotationSpace(const Object& node) {
    return node.number("RotationActive") != 0 && node.number("RotationSpaceForLimitOnly").value_or(0) == 0;
}

} // namespace

RotationOrder::RotationOrder(const Object& node) {
    constexpr std::array<std::array<int, 3>, 6> orders{
        {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    const auto order = size_t(wholeOf(node.number("RotationOrder").value_or(0)));
    if (order < orders.size() && hasRotationSpace(node))
        m_axes = orders.at(order);
}

glm::dquat RotationOrder::rotationOf(const glm::dvec3& angles) const {
    glm::dquat turn(1, 0, 0, 0);
    for (const int axis : m_axes)
        turn = glm::angleAxis(glm::radians(angles[axis]), glm::dmat3(1)[axis]) * turn;
    return turn;
}

glm::dvec3 RotationOrder::anglesOf(const glm::dquat& turn) const {
    const auto [first, second, third] = m_axes;
    const glm::dmat3 axes = glm::mat3_cast(turn);
    const double parity = (first + 1) % 3 == second ? 1 : -1;
    const double cosine = std::hypot(axes[first][first], axes[first][second]);
    glm::dvec3 angles(0);
    angles[second] = std::atan2(-parity * axes[first][third], cosine);
    if (cosine > 1e-8) {
        angles[first] = std::atan2(parity * axes[second][third], axes[third][third]);
        angles[third] = std::atan2(parity * axes[first][second], axes[first][first]);
    } else { // the first and third axes coincide
        angles[first] = std::atan2(-parity * axes[third][second], axes[second][second]);
    }
    return glm::degrees(angles);
}

Pivots::Pivots(const Object& node)
    : m_order(node), m_hinge(vectorOf(node, "RotationOffset") + vectorOf(node, "RotationPivot")),
      m_lever(vectorOf(node, "ScalingOffset") - vectorOf(node, "RotationPivot")),
      m_scalingPivot(vectorOf(node, "ScalingPivot")) {
    if (hasRotationSpace(node)) {
        m_preRotation = RotationOrder().rotationOf(vectorOf(node, "PreRotation"));
        m_inversePostRotation = glm::inverse(RotationOrder().rotationOf(vectorOf(node, "PostRotation")));
    }
}

glm::dquat Pivots::rotation(const glm::dvec3& angles) const {
    return m_preRotation * m_order.rotationOf(angles) * m_inversePostRotation;
}

glm::dvec3 Pivots::position(const glm::dvec3& translation, const glm::dquat& turn, const glm::dvec3& scale) const {
    return translation + m_hinge + turn * (m_lever + m_scalingPivot * (1.0 - scale));
}

glm::mat4 geometricTransform(const Object& node, double metersPerUnit) {
    return placementMatrix(vectorOf(node, "GeometricTranslation") * metersPerUnit, vectorOf(node, "GeometricRotation"),
                           node.vector("GeometricScaling").value_or(glm::dvec3(1)));
}

} // namespace limn::fbx
