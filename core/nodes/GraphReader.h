#pragma once

#include "core/nodes/NodeFile.h"
#include "core/nodes/NodeGraph.h"

namespace limn::nodes {

/// Of one of the file's functions, by its place.
NodeGraph graphOf(const NodeFile& file, int function);

/// Turns one function into nodes, a statement at a time. Its syntax may be newer than the file, as long as only the
/// body has changed. A value whose types do not fit gets the type Error, and reading goes on.
class GraphReader {
public:
    GraphReader(const NodeFile& file, const shader::FileSyntax& syntax, int function);

    NodeGraph run();

private:
    using Node = shader::Node;

    /// What a path holds at present.
    struct Binding {
        Port value;
        int step = -1;
    };

    // GraphReader.cpp
    void readStatement(const Node& statement, bool isLast);
    bool readDeclaration(const Node& statement, const shader::Statement& typed);
    bool readAssignment(const Node& statement);
    bool readDiscard(const Node& statement);
    Step& startStep(Step::Kind kind, const Span& span, int anchor);
    void setValue(const Node& value, bool showsLiterals);
    void addUpdate(const Node& assignment, const QString& part);
    void bind(const QString& path, const Port& value);
    void readRemarks();
    shader::Statement typedStatement(Tokens tokens) const;
    bool hasFormAsNodes(const shader::Expression& expression, bool isConditional = false) const;
    void noteGlobals(const shader::Statement& typed);

    // ReadValues.cpp
    Span spanOf(const Node& node) const;
    const QString& textOf(const Node& node) const { return m_syntax.code.tokenOf(node).text; }
    shader::Expression typed(const Node& node) const;
    bool isLiteral(const Node& node) const;
    /// Empty unless the node is a variable, or a member that is followed by itself.
    QString pathOf(const Node& node) const;
    /// Whether the members of this variable are followed one by one.
    bool followsMembers(const shader::Variable& variable, bool isWritten) const;
    Port portOf(const Node& node);
    Port portOfPath(const QString& path);
    Socket wholeSoFar(const QString& name, const Port& base);
    Socket addLeaf(const QString& path, const shader::Type& type);
    GraphNode nodeOf(const Node& node, const shader::Expression& typed);
    void nameArguments(GraphNode& call) const;
    Socket add(GraphNode node);

    // ReadCode.cpp
    void addCode(const Span& span, const shader::Statement& typed);
    void collect(const shader::Expression& expression, bool isWritten, QStringList& reads, QStringList& writes) const;
    void addMemberPorts(GraphNode& output, const shader::Variable& parameter, bool isFirstStruct);
    void addOutput();
    void addResultPorts(GraphNode& output);
    Port outputPort(const QString& name, const QString& path, const shader::Variable& variable);

    const NodeFile& m_file;
    const shader::FileSyntax& m_syntax;
    const Node* m_definition = nullptr;
    std::shared_ptr<shader::Scope> m_scope;
    NodeGraph m_graph;
    std::map<QString, Binding> m_values;
    std::vector<Socket> m_earlyResults;
};

} // namespace limn::nodes
