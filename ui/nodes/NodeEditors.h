#pragma once

#include "ui/nodes/NodeCanvas.h"

// The small editors that open on a node.

namespace limn {

/// A number of a port's literal, or of a parameter, while it is changed.
class NodeNumber {
public:
    NodeNumber(NodeCanvas& canvas, const NodeHit& hit);

    const Parameter& parameter() const { return m_parameter; }
    double value() const { return m_numbers[m_component]; }
    /// As one step of a drag, which compiles nothing.
    void drag(double value);
    void finish(bool keeps);
    /// As one edit.
    void set(double value);

private:
    std::vector<double> literal() const;

    NodeSession& m_session;
    int m_node;
    int m_port; ///< -1 for the node's own parameter.
    int m_component;
    Parameter m_parameter;
    glm::dvec4 m_numbers{0};
    glm::dvec4 m_before{0};
    Gesture m_gesture = newGesture();
};

/// A switch flips, a number is typed in, and anything else gets the editor that its panel row would have.
void editValue(NodeCanvas& canvas, const NodeHit& hit);
void editCode(NodeCanvas& canvas, int node);

} // namespace limn
