#include "core/formats/fbx/Conversion.h"

namespace limn::fbx {
namespace {

template <class T>
void follow(Motion::Channel<T>& channel, const Animated& property) {
    property.addTimes(channel.times);
    channel.isAnimated = channel.isAnimated || property.isAnimated();
}

template <class T, class Other>
void follow(Motion::Channel<T>& channel, const Motion::Channel<Other>& other) {
    channel.times.insert(channel.times.end(), other.times.begin(), other.times.end());
    channel.isAnimated = channel.isAnimated || other.isAnimated;
}

/// The stretches between keys, by their ends and with their starts, in which a node takes the shortest turn and not
/// the one that its angles give. A node may ask for that. And where there is a key for each frame, as in captured
/// motion, angles that wrap around or flip at a pole stand for a small turn.
std::map<double, double> shortcutsOf(const Node& node, const Animated& angles, std::vector<double> times) {
    constexpr double longestFrame = 1.0 / 19;
    constexpr double leastFlip = 90; // degrees by which the angles travel farther than the node turns
    const bool asks = node.object->number("QuaternionInterpolate").value_or(0) != 0;
    std::ranges::sort(times);
    std::map<double, double> shortcuts;
    for (size_t key = 1; key < times.size(); ++key) {
        const double from = times[key - 1];
        const double to = times[key];
        if (to == from || (!asks && to - from > longestFrame))
            continue;
        const glm::dvec3 first = angles.at(from);
        const glm::dvec3 last = angles.at(to);
        const double cosine = std::abs(glm::dot(node.pivots.rotation(first), node.pivots.rotation(last)));
        if (!asks && glm::distance(first, last) < glm::degrees(2 * std::acos(std::min(cosine, 1.0))) + leastFlip)
            continue;
        if (const glm::dvec3 middle = angles.at((from + to) / 2); middle != first && middle != last) // or it is a step
            shortcuts[to] = from;
    }
    return shortcuts;
}

} // namespace

Motion::Channel<glm::dvec3> Motion::position(int index) const {
    const Node& node = m_nodes[index];
    const Animated translation = m_take.find(*node.object, "Lcl Translation", node.translation);
    Channel<glm::dquat> turn{[](double) { return glm::dquat(1, 0, 0, 0); }};
    Animated ownScale;
    if (node.pivots.swings()) {
        turn = rotation(index);
        ownScale = m_take.find(*node.object, "Lcl Scaling", node.scale);
    }
    Channel<glm::dvec3> channel;
    if (node.inherit != Node::Inherit::Plainly)
        channel = scale(node.parent);
    channel.at = [=, turnAt = turn.at, pivots = node.pivots, meters = m_metersPerUnit,
                  above = channel.at](double seconds) {
        return pivots.position(translation.at(seconds), turnAt(seconds), ownScale.at(seconds)) * meters *
               (above ? above(seconds) : glm::dvec3(1));
    };
    follow(channel, translation);
    follow(channel, turn);
    follow(channel, ownScale);
    return channel;
}

Motion::Channel<glm::dquat> Motion::rotation(int index) const {
    const Node& node = m_nodes[index];
    const Animated angles = m_take.find(*node.object, "Lcl Rotation", node.angles);
    Channel<glm::dquat> channel;
    follow(channel, angles);
    channel.at = [angles, pivots = node.pivots, shortcuts = shortcutsOf(node, angles, channel.times)](double seconds) {
        const auto turnAt = [&](double time) { return pivots.rotation(angles.at(time)); };
        const auto shortcut = shortcuts.upper_bound(seconds);
        if (shortcut == shortcuts.end() || seconds <= shortcut->second)
            return turnAt(seconds);
        const auto [to, from] = *shortcut;
        return glm::slerp(turnAt(from), turnAt(to), (seconds - from) / (to - from));
    };
    return channel;
}

Motion::Channel<glm::dvec3> Motion::scale(int index) const {
    Channel<glm::dvec3> channel;
    std::vector<Animated> factors;
    // A node that escapes its parent's scale still takes what that parent took.
    for (bool counts = true;; index = m_nodes[index].parent) {
        const Node& node = m_nodes[index];
        if (counts)
            follow(channel, factors.emplace_back(m_take.find(*node.object, "Lcl Scaling", node.scale)));
        if (node.inherit == Node::Inherit::Plainly)
            break;
        counts = node.inherit == Node::Inherit::AlongOwnAxes;
    }
    channel.at = [factors](double seconds) {
        glm::dvec3 product(1);
        for (const Animated& factor : factors)
            product *= factor.at(seconds);
        return product;
    };
    return channel;
}

Motion::Channel<bool> Motion::visibility(int index) const {
    Channel<bool> channel;
    std::vector<Animated> switches;
    const bool isShown = m_nodes[index].object->number("Show") != 0;
    while (index >= 0) {
        const Object& object = *m_nodes[index].object;
        const glm::dvec3 rest(object.number("Visibility").value_or(1));
        follow(channel, switches.emplace_back(m_take.find(object, "Visibility", rest)));
        index = object.number("Visibility Inheritance") == 0 ? -1 : m_nodes[index].parent;
    }
    channel.at = [switches, isShown](double seconds) {
        return isShown && std::ranges::all_of(switches, [&](const Animated& each) { return each.at(seconds).x > 0; });
    };
    return channel;
}

} // namespace limn::fbx
