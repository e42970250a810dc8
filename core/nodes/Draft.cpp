#include "core/nodes/Draft.h"

#include "core/dialects/limn/Parser.h"
#include "core/nodes/GraphReader.h"
#include "core/shader/glsl/Glsl.h"

#include <numeric>

namespace limn::nodes {
namespace {

void refuseErrors(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems.items())
        if (problem.isError())
            throw Refusal{tr("That would be an error: %1").arg(problem.text)};
}

} // namespace

Draft::Draft(const std::shared_ptr<const NodeFile>& file, int function)
    : m_file(file), m_function(function), m_syntax(file->syntax()), m_tags(text().size()),
      m_isInPlace(text().size(), true), m_firstLength(int(text().size())), m_nextTag(m_firstLength) {
    std::iota(m_tags.begin(), m_tags.end(), 0);
    readGraph();
}

GraphEdit Draft::run(const std::shared_ptr<const NodeFile>& file, int function,
                     const std::function<void(Draft&)>& edit) {
    try {
        Draft draft(file, function);
        edit(draft);
        return draft.finish();
    } catch (const Refusal& refusal) {
        return {refusal.reason};
    }
}

void Draft::readGraph() {
    m_graph = GraphReader(*m_file, m_syntax, m_function).run();
    m_nodes.clear();
    for (int node = 0; node < int(m_graph.nodes.size()); ++node)
        if (m_graph.nodes[node].anchor >= 0)
            m_nodes[handleOf(node)] = node;
}

Draft::Handle Draft::handleOf(int node) const {
    return m_graph.nodes[node].anchor < 0 ? -1 : m_tags[m_graph.nodes[node].anchor];
}

int Draft::offsetOf(Handle handle) const {
    const auto found = std::ranges::find(m_tags, handle);
    return found == m_tags.end() ? -1 : int(found - m_tags.begin());
}

const GraphNode& Draft::node(Handle handle) const {
    if (find(handle) < 0)
        throw Refusal{tr("This node can be changed only in the code.")};
    return m_graph.nodes[find(handle)];
}

const Port& Draft::port(Handle handle, const QString& name) const {
    const int index = node(handle).portNamed(name);
    if (index < 0 || node(handle).inputs[index].isFixed)
        throw Refusal{tr("This input can be changed only in the code.")};
    return node(handle).inputs[index];
}

int Draft::step(Handle handle) const {
    for (int index = 0; index < int(m_graph.steps.size()); ++index)
        if (handleOfStep(index) == handle)
            return index;
    throw Refusal{tr("This node can be changed only in the code.")};
}

void Draft::apply(std::vector<Splice> splices) {
    if (splices.empty())
        return;
    std::ranges::stable_sort(splices, {}, [](const Splice& each) { return std::pair(each.span.start, each.span.end); });
    const Handle name = m_tags[m_file->functions()[m_function].offset];
    QString result;
    std::vector<Handle> tags;
    std::vector<bool> isInPlace;
    const auto copy = [&](const Span& span, bool stays) {
        result += QStringView(text()).mid(span.start, span.length());
        tags.insert(tags.end(), m_tags.begin() + span.start, m_tags.begin() + span.end);
        for (int at = span.start; at < span.end; ++at)
            isInPlace.push_back(stays && m_isInPlace[at]);
    };
    int done = 0;
    for (const auto& [span, pieces] : splices) {
        if (span.start < done)
            throw Refusal{tr("These nodes can be changed together only in the code.")};
        copy({done, span.start}, true);
        for (const Piece& piece : pieces) {
            copy(piece.moved, false);
            result += piece.text;
            for (qsizetype count = 0; count < piece.text.size(); ++count)
                tags.push_back(m_nextTag++);
            isInPlace.resize(tags.size(), false);
        }
        done = span.end;
    }
    copy({done, int(text().size())}, true);
    const bool isInBody =
        splices.front().span.start > m_graph.body.start && splices.back().span.start < m_graph.body.end;
    m_tags = std::move(tags);
    m_isInPlace = std::move(isInPlace);
    m_syntax = shader::parseFile(result, shader::glsl::grammar(), m_file->number());
    if (!isInBody || m_graph.isOneBlock) {
        readFile();
        const auto found = std::ranges::find(m_file->functions(), offsetOf(name), &NodeFile::Definition::offset);
        if (found == m_file->functions().end())
            throw Refusal{tr("That would leave no function '%1'.").arg(m_graph.function->name)};
        m_function = int(found - m_file->functions().begin());
    }
    readGraph();
}

void Draft::readFile() {
    if (m_file->text() != text())
        m_file = m_file->withText(text());
    refuseErrors(m_file->problems());
}

GraphEdit Draft::finish() {
    readFile();
    // A pass has rules of its own, such as that a vertex function reads no light.
    if (std::ranges::any_of(m_file->source().pragmas(),
                            [](Tokens pragma) { return pragma.size() > 2 && pragma[2].is("effect"); }))
        refuseErrors(parseGlslEffect(m_file->effect(), m_file->reader()).diagnostics);
    GraphEdit result{.file = m_file, .function = m_function};
    int old = 0;
    QString added;
    for (int at = 0; at <= text().size(); ++at) {
        const bool isEnd = at == text().size();
        if (!isEnd && !m_isInPlace[at]) {
            added += text()[at];
            continue;
        }
        const int kept = isEnd ? m_firstLength : m_tags[at];
        if (kept > old || !added.isEmpty())
            result.edits.push_back({old, kept - old, std::exchange(added, {})});
        old = kept + 1;
    }
    for (auto node = m_nodes.begin(); node != m_nodes.end(); ++node)
        if (node.key() < m_firstLength)
            result.anchors[node.key()] = m_graph.nodes[*node].anchor;
    for (const Handle handle : m_made)
        if (find(handle) >= 0)
            result.made.push_back(node(handle).anchor);
    return result;
}

} // namespace limn::nodes
