#pragma once

#include "core/shader/Symbols.h"

#include <QPointF>
#include <QSet>

#include <optional>

// One function as nodes. The graph is only a view: each part knows the characters that it stands for.
// A path names a variable, or one member of it: `heat`, `s.color`.

namespace limn::nodes {

/// Characters of the file.
struct Span {
    int start = 0;
    int end = 0;

    int length() const { return end - start; }
    bool empty() const { return end <= start; }
    bool holds(const Span& other) const { return start <= other.start && other.end <= end; }
    bool operator==(const Span&) const = default;
};

/// One output of a node.
struct Socket {
    int node = -1;
    int output = 0;

    bool isSet() const { return node >= 0; }
    bool operator==(const Socket&) const = default;
};

struct Port {
    QString name;
    QString comment;   ///< With its hints.
    shader::Type type; ///< Of its value, or of what it takes while it has none.
    Socket source;
    std::vector<double> value; ///< Of a literal.
    Span span;                 ///< Its expression, with any brackets. Empty if the text has none for it.
    QString path;              ///< What it reads without spelling it, or on the output what it assigns to.
    int step = -1;             ///< On the output, the last that assigns to it.
    bool isPrimary = true;     ///< A `.x` can follow its text as it is.
    bool isFixed = false;      ///< Only an edit of the code can change it.
    bool isRare = false;       ///< It is worth showing only while it is used.
};

struct Output {
    QString name; ///< The path that holds it, if one does.
    shader::Type type;
};

struct GraphNode {
    enum class Kind {
        Parameter,
        Input,
        Constant,
        Operator,  ///< `name` is the operator.
        Construct, ///< `name` is the type.
        Member,    ///< A swizzle too. `name` has no dot.
        Update,    ///< Changes a variable where it is, as `x *= 2.0` or `p.y = 0.0` do.
        Call,
        Code,
        Output,
    };

    Kind kind = Kind::Input;
    QString name;
    QString documentation;
    shader::FunctionRef function; ///< Null for a macro.
    std::vector<Port> inputs;
    std::vector<Output> outputs;
    Span span;       ///< Without brackets. Empty if it is spelled nowhere.
    Span outerSpan;  ///< With them.
    int anchor = -1; ///< A character that is this node's alone, by which it is known across edits.
    int step = -1;
    bool isRoot = false; ///< It is the whole value of its step.
    std::optional<QPointF> place;
    QString frame;
    QString note; ///< What comments say of its step.

    bool isLeaf() const { return kind <= Kind::Input; }
    shader::Type type() const { return outputs.empty() ? shader::Type() : outputs[0].type; }
    /// -1 if it has none of that name.
    int portNamed(const QString& wanted) const;
};

/// A statement of the function's body, or one of several variables that a statement declares.
struct Step {
    enum class Kind { Declaration, Assignment, Update, Return, Code };

    Kind kind = Kind::Code;
    Span span; ///< The whole statement.
    int anchor = 0;
    int line = 0;
    QString target;    ///< The path that it assigns to.
    shader::Type type; ///< The target's.
    Span typeSpan;     ///< Of a declaration.
    int comma = -1;    ///< Before its variable, if that is not the statement's first.
    bool isConstant = false;
    Port value;
    int root = -1;
    Span remark; ///< The `//` comment that ends its line.
    QSet<QString> reads;
    QSet<QString> writes;
    QSet<int> needs; ///< The steps whose values it reads.
    bool isRead = false;
};

/// Stands for all the globals that can change, in `reads` and `writes`.
inline const QString allGlobals = "#globals";

struct NodeGraph {
    shader::FunctionRef function;
    Span span;   ///< The whole definition.
    Span body;   ///< With its braces.
    Span remark; ///< After its opening brace.
    /// Each comes after all that feed it, and the output is the last.
    std::vector<GraphNode> nodes;
    std::vector<Step> steps;
    std::shared_ptr<const shader::Scope> scope; ///< At the body's end.
    bool isOneBlock = false;                    ///< Directives run through the body, so it is a single code node.

    int output() const { return int(nodes.size()) - 1; }
    /// -1 if none has it.
    int nodeAt(int anchor) const;
    /// The innermost one whose text holds the offset, or -1.
    int nodeAround(int offset) const;
    /// Each as a node and the place of its port.
    std::vector<std::pair<int, int>> readersOf(int node) const;
    /// Whether `node` is `other`, or is fed by it.
    bool dependsOn(int node, int other) const;
    /// Whether the port's own text is that node's, so that the node goes if the text does.
    bool isInline(const Port& port) const;
};

/// Whether two paths share any part.
bool overlap(const QString& first, const QString& second);
bool overlap(const QSet<QString>& first, const QSet<QString>& second);

} // namespace limn::nodes
