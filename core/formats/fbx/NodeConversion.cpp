#include "core/formats/fbx/Conversion.h"
#include "core/scene/Pose.h"

namespace limn::fbx {
namespace {

using Inherit = Node::Inherit;

Inherit inheritOf(const Object* node) {
    const std::optional<double> type = node->number("InheritType");
    if (type == 0)
        return Inherit::AlongOwnAxes;
    return type == 2 ? Inherit::Nothing : Inherit::Plainly;
}

glm::mat4 scaling(const glm::dvec3& scale) {
    return NodePlacement{.scale = scale}.matrix();
}

class Hierarchy {
public:
    explicit Hierarchy(Conversion& conversion)
        : m_conversion(conversion), m_import(conversion.import), m_nodes(conversion.nodes),
          m_atRest(m_nodes, m_rest, conversion.metersPerUnit) {}

    void convert() {
        m_import.model.nodes.push_back({.name = "RootNode", .transform = m_conversion.document.toYUp()});
        m_conversion.joints[&m_conversion.document.root()] = 0;
        UniqueNames names;
        for (const Object* top : m_conversion.document.root().parts("Model"))
            add(*top, names.take(nodeName(top->name, "Node")), -1, Inherit::Plainly, 0);
    }

private:
    /// Whether the value passes the test at rest, or at or between the keys of some take.
    template <class T, class Test>
    bool isEver(Motion::Channel<T> (Motion::*value)(int) const, int node, const Test& test) const {
        const auto passesIn = [&](const Take& take) {
            Motion::Channel<T> channel = (Motion(m_nodes, take, 1).*value)(node);
            channel.times.push_back(0);
            return std::ranges::any_of(
                channel.times, [&](double time) { return test(channel.at(std::clamp(time, 0.0, take.seconds))); });
        };
        return passesIn(m_rest) || std::ranges::any_of(m_conversion.takes, passesIn);
    }

    /// Whether some child would be wrong if it took the node's scale plainly.
    bool handsScaleOn(int node, const std::vector<const Object*>& children) const {
        const auto differs = [](const glm::dvec3& scale, double from) {
            return glm::length(scale - from) > 1e-4 * std::abs(from);
        };
        const auto has = [&](Inherit inherit) { return std::ranges::count(children, inherit, inheritOf) > 0; };
        // What a node took along its own axes is part of its scale, and a child that escapes must keep that.
        if (has(Inherit::Nothing) &&
            (m_nodes[node].inherit != Inherit::Plainly ||
             isEver(&Motion::scale, node, [&](const glm::dvec3& scale) { return differs(scale, 1); })))
            return true;
        return has(Inherit::AlongOwnAxes) &&
               isEver(&Motion::scale, node, [&](const glm::dvec3& scale) { return differs(scale, scale.x); });
    }

    /// Fills in the node's places in the model.
    void addToModel(int index, const QString& name, int above, bool handsOn, int depth) {
        Node& node = m_nodes[index];
        const bool hasMesh = geometryOf(*node.object) != nullptr;
        const bool isVisible = !hasMesh || m_atRest.visibility(index).at(0);
        const bool blinks = hasMesh && isEver(&Motion::visibility, index, [&](bool now) { return now != isVisible; });
        const glm::dvec3 scale = m_atRest.scale(index).at(0);
        const NodePlacement placement{m_atRest.position(index).at(0), m_atRest.rotation(index).at(0),
                                      handsOn ? glm::dvec3(1) : scale};
        node.named = m_import.addNode({name, above, -1, placement.matrix()}, depth);
        const auto addInstance = [&](const glm::dvec3& own) {
            return m_import.addNode({.parent = node.named, .transform = scaling(own)}, depth);
        };
        if (blinks)
            node.shown = addInstance((handsOn ? scale : glm::dvec3(1)) * double(isVisible));
        node.scaled = handsOn ? addInstance(scale) : node.named;
        if (!blinks)
            node.shown = node.scaled;
        if (!m_import.failed())
            m_import.model.nodes[node.shown].hidden = !isVisible && !blinks;
    }

    void add(const Object& object, const QString& name, int parent, Inherit inherit, int depth) {
        if (m_import.failed())
            return;
        const int index = int(m_nodes.size());
        m_nodes.push_back({&object, parent, inherit, Pivots(object),
                           object.vector("Lcl Translation").value_or(glm::dvec3(0)),
                           object.vector("Lcl Rotation").value_or(glm::dvec3(0)),
                           object.vector("Lcl Scaling").value_or(glm::dvec3(1))});
        const std::vector<const Object*> children = object.parts("Model");
        const bool handsOn = handsScaleOn(index, children);
        int above = 0;
        if (parent >= 0)
            above = inherit == Inherit::Plainly ? m_nodes[parent].scaled : m_nodes[parent].named;
        addToModel(index, name, above, handsOn, depth);
        m_conversion.joints.try_emplace(&object, m_nodes[index].scaled);

        UniqueNames names;
        std::vector<std::pair<const Object*, QString>> apart; // they come after all that is below the instance
        for (const Object* child : children) {
            const QString childName = names.take(nodeName(child->name, "Node"));
            if (handsOn && inheritOf(child) != Inherit::Plainly)
                apart.emplace_back(child, childName);
            else
                add(*child, childName, index, Inherit::Plainly, depth + 1);
        }
        for (const auto& [child, childName] : apart)
            add(*child, childName, index, inheritOf(child), depth + 1);
    }

    Conversion& m_conversion;
    Import& m_import;
    std::vector<Node>& m_nodes;
    Take m_rest;
    Motion m_atRest;
};

} // namespace

void convertNodes(Conversion& conversion) {
    Hierarchy(conversion).convert();
}

} // namespace limn::fbx
