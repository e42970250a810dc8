#include "core/formats/fbx/Conversion.h"

namespace limn::fbx {
namespace {

template <class T>
void follow(Motion::Course<T>& course, const Animated& property) {
    property.addTimes(course.times);
    course.isAnimated = course.isAnimated || property.isAnimated();
}

} // namespace

Motion::Course<glm::dvec3> Motion::position(int index) const {
    const Node& node = m_nodes[index];
    const Animated translation = m_take.find(*node.object, "Lcl Translation", node.translation);
    Animated angles;
    Animated ownScale;
    if (node.pivots.swings()) {
        angles = m_take.find(*node.object, "Lcl Rotation", node.angles);
        ownScale = m_take.find(*node.object, "Lcl Scaling", node.scale);
    }
    Course<glm::dvec3> course;
    if (node.inherit != Node::Inherit::Plainly)
        course = scale(node.parent);
    course.at = [=, pivots = node.pivots, metres = m_metresPerUnit, above = course.at](double seconds) {
        return pivots.position(translation.at(seconds), angles.at(seconds), ownScale.at(seconds)) * metres *
               (above ? above(seconds) : glm::dvec3(1));
    };
    for (const Animated& property : {translation, angles, ownScale})
        follow(course, property);
    return course;
}

Motion::Course<glm::dquat> Motion::rotation(int index) const {
    const Node& node = m_nodes[index];
    const Animated angles = m_take.find(*node.object, "Lcl Rotation", node.angles);
    Course<glm::dquat> course{
        [angles, pivots = node.pivots](double seconds) { return pivots.rotation(angles.at(seconds)); }};
    follow(course, angles);
    return course;
}

Motion::Course<glm::dvec3> Motion::scale(int index) const {
    Course<glm::dvec3> course;
    std::vector<Animated> factors;
    // A node that escapes its parent's scale still takes what that parent took.
    for (bool counts = true;; index = m_nodes[index].parent) {
        const Node& node = m_nodes[index];
        if (counts)
            follow(course, factors.emplace_back(m_take.find(*node.object, "Lcl Scaling", node.scale)));
        if (node.inherit == Node::Inherit::Plainly)
            break;
        counts = node.inherit == Node::Inherit::AlongOwnAxes;
    }
    course.at = [factors](double seconds) {
        glm::dvec3 product(1);
        for (const Animated& factor : factors)
            product *= factor.at(seconds);
        return product;
    };
    return course;
}

Motion::Course<bool> Motion::visibility(int index) const {
    Course<bool> course;
    std::vector<Animated> switches;
    const bool isShown = m_nodes[index].object->number("Show") != 0;
    while (index >= 0) {
        const Object& object = *m_nodes[index].object;
        const glm::dvec3 rest(object.number("Visibility").value_or(1));
        follow(course, switches.emplace_back(m_take.find(object, "Visibility", rest)));
        index = object.number("Visibility Inheritance") == 0 ? -1 : m_nodes[index].parent;
    }
    course.at = [switches, isShown](double seconds) {
        return isShown && std::ranges::all_of(switches, [&](const Animated& each) { return each.at(seconds).x > 0; });
    };
    return course;
}

} // namespace limn::fbx
