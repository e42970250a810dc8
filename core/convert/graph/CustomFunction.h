#pragma once

#include "core/convert/graph/Globals.h"

namespace limn::convert::graph {

/// One of the values that a node's HLSL takes or gives.
struct Port {
    QString name;
    Value value; ///< Its text counts only if it is static.
};

/// A function of the converted file. It takes the inputs that are not static.
struct Callee {
    QString name;
    QString resultType;           ///< A struct, if it has several outputs.
    std::map<int, Value> outputs; ///< By Unity's ids. The text of one that is not static is its field.
};

/// Whether the node is a Custom Function, or a class of the project's C# that holds HLSL.
bool holdsHlsl(Globals& globals, const GraphNode& node);

/// Adds the node's HLSL to the file as GLSL.
Callee translateHlsl(Globals& globals, const GraphNode& node, const std::vector<Port>& inputs, const Type& dynamic);

} // namespace limn::convert::graph
