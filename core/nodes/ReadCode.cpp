#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"
#include "core/effect/Hints.h"
#include "core/effect/SurfaceMembers.h"
#include "core/nodes/GraphReader.h"
#include "core/shader/Evaluate.h"

namespace limn::nodes {

using namespace shader;

/// The paths outside the code that the expression reads and writes.
void GraphReader::collect(const Expression& expression, bool isWritten, QStringList& reads, QStringList& writes) const {
    const bool isField = expression.kind == Expression::Kind::Field;
    const VariableRef& variable = (isField ? expression.operands[0] : expression).variable;
    if (variable && m_scope->find<VariableRef>(variable->name) == variable &&
        (!isField || followsMembers(*variable, isWritten))) {
        const QString path = isField ? variable->name + '.' + expression.text : variable->name;
        reads << path; // code may leave it as it was
        if (isWritten)
            writes << path;
        return;
    }
    for (size_t at = 0; at < expression.operands.size(); ++at)
        collect(expression.operands[at], expression.writes(at) || (isWritten && at == 0 && expression.isPart()), reads,
                writes);
}

void GraphReader::addCode(const Span& span, const Statement& typed) {
    startStep(Step::Kind::Code, span, span.start);
    QStringList reads;
    QStringList writes;
    bool returns = false;
    forEachStatement(typed, [&](const Statement& each) {
        returns = returns || (each.kind == Statement::Kind::Return && !each.expressions.empty());
        if (each.kind == Statement::Kind::Return) // nothing that the caller sees may move across it
            m_graph.steps.back().writes << allGlobals;
        for (const Expression& expression : each.expressions)
            collect(expression, false, reads, writes);
    });
    reads.removeDuplicates();
    writes.removeDuplicates();
    GraphNode code{.kind = GraphNode::Kind::Code,
                   .name = "code",
                   .span = span,
                   .outerSpan = span,
                   .anchor = span.start,
                   .isRoot = true};
    for (const QString& path : reads) {
        Port& port = code.inputs.emplace_back(portOfPath(path));
        port.name = port.path = path;
        port.isFixed = m_graph.isOneBlock || port.type.isArray();
    }
    for (const QString& path : writes)
        code.outputs.push_back({path, code.inputs[code.portNamed(path)].type});
    const auto declare = [&](const Statement& each) {
        if (!each.variable || m_graph.isOneBlock)
            return;
        m_scope->add(each.variable);
        code.outputs.push_back({each.variable->name, each.variable->type});
    };
    for (const Statement& statement : typed.statements) {
        declare(statement);
        if (statement.kind == Statement::Kind::Group)
            std::ranges::for_each(statement.statements, declare);
        if (statement.structure)
            m_scope->add(statement.structure);
    }
    const int node = m_graph.steps.back().root = int(m_graph.nodes.size());
    for (int output = 0; output < int(code.outputs.size()); ++output)
        bind(code.outputs[output].name, {.type = code.outputs[output].type, .source = {node, output}});
    if (returns) {
        m_earlyResults.push_back({node, int(code.outputs.size())});
        code.outputs.push_back({{}, m_graph.function->returned});
    }
    add(std::move(code));
}

Port GraphReader::outputPort(const QString& name, const QString& path, const Variable& variable) {
    Port port;
    if (const auto found = m_values.find(path); found != m_values.end()) {
        port = found->second.value;
        port.step = found->second.step;
    }
    port.name = name;
    port.path = path;
    port.comment = variable.documentation;
    port.type = variable.type;
    port.isFixed = m_graph.isOneBlock || variable.type.isArray();
    return port;
}

void GraphReader::addResultPorts(GraphNode& output) {
    const Type& returned = m_graph.function->returned;
    for (const Socket& early : m_earlyResults)
        output.inputs.push_back(
            {.name = output.inputs.empty() ? "returned" : "returned" + QString::number(output.inputs.size() + 1),
             .type = returned,
             .source = early,
             .isFixed = true});
    if (m_graph.steps.empty() || m_graph.steps.back().kind != Step::Kind::Return)
        return;
    Port& result = output.inputs.emplace_back(m_graph.steps.back().value);
    result.name = "result";
    result.type = returned;
    result.step = int(m_graph.steps.size()) - 1;
    const bool takesFragment =
        std::ranges::count(m_graph.function->parameters, engine::typeNamed("Fragment"), &Variable::type) > 0;
    result.comment = takesFragment && returned.isVector() && returned.rows > 2 ? "@color" : "";
}

void GraphReader::addMemberPorts(GraphNode& output, const Variable& parameter, bool isFirstStruct) {
    const bool isSurface = parameter.type == engine::typeNamed("Surface");
    int place = 0;
    for (const VariableRef& field : parameter.type.structure->fields) {
        const QString path = parameter.name + '.' + field->name;
        Port& port = output.inputs.emplace_back(outputPort(isFirstStruct ? field->name : path, path, *field));
        port.isRare = isSurface ? hintIn(field->documentation, "group").has_value() : place++ > 1;
        if (isSurface && port.step < 0 && !m_values.contains(parameter.name))
            port.value = evaluate(defaultOfMember(field->name)).value_or(std::vector<double>());
    }
}

void GraphReader::addOutput() {
    GraphNode output{.kind = GraphNode::Kind::Output, .name = "Output"};
    output.anchor = m_definition ? int(m_syntax.code.tokenOf(*m_definition).offset) : m_graph.span.start;
    addResultPorts(output);
    bool movesVertices = false;
    for (const VariableRef& parameter : m_graph.function->parameters) {
        if (!parameter->isWritten())
            continue;
        const bool isFirstStruct = parameter->type.isStruct() && output.name == "Output";
        const bool isSurface = parameter->type == engine::typeNamed("Surface");
        movesVertices = movesVertices || parameter->type == engine::typeNamed("Vertex");
        output.inputs.push_back(
            outputPort(isSurface && isFirstStruct ? "surface" : parameter->name, parameter->name, *parameter));
        output.inputs.back().isRare = parameter->type.isStruct() && !isSurface;
        if (!parameter->type.isStruct())
            continue;
        output.name = isFirstStruct ? parameter->type.name() : output.name;
        addMemberPorts(output, *parameter, isFirstStruct);
    }
    for (const Statement& item : m_file.program().items) {
        const VariableRef& global = item.variable;
        if (global && m_scope->find<VariableRef>(global->name) == global && output.portNamed(global->name) < 0 &&
            (m_values.contains(global->name) || (movesVertices && isVarying(*global))))
            output.inputs.push_back(outputPort(global->name, global->name, *global));
    }
    add(std::move(output));
    m_graph.nodes.back().step = -1;
}

} // namespace limn::nodes
