#include "ui/nodes/NodeProbe.h"

#include "core/nodes/Preview.h"
#include "core/probe/Watch.h"

namespace limn {

NodeProbe::NodeProbe(NodeCanvas& canvas, ProbeSession& probe)
    : QObject(&canvas), m_canvas(canvas), m_session(canvas.session()), m_probe(probe) {
    connect(&canvas, &NodeCanvas::rebuilt, this, &NodeProbe::follow);
    connect(&probe, &ProbeSession::changed, this, &NodeProbe::showValues);
}

void NodeProbe::setActive(bool active) {
    m_isActive = active;
    follow();
}

/// A node that changes a variable has its value only after its statement.
std::optional<Watch> NodeProbe::watchOf(int index) const {
    const nodes::NodeGraph& graph = m_session.graph();
    const nodes::GraphNode& node = graph.nodes[index];
    const shader::Statement* definition = m_session.file()->program().definitionOf(graph.function);
    if (!nodes::hasPreview(node) || graph.isOneBlock || (definition && !canBeProbed(*definition)))
        return std::nullopt;
    const nodes::Step& step = graph.steps[node.step];
    const QString& text = m_session.file()->text();
    const QString member = node.type().isStruct() ? ".color" : "";
    if (node.kind == nodes::GraphNode::Kind::Update || node.kind == nodes::GraphNode::Kind::Code)
        return Watch{m_session.file()->path(),
                     step.line + 1 + int(QStringView(text).mid(step.span.start, step.span.length()).count('\n')),
                     node.outputs[0].name + member};
    std::vector<Token> tokens = tokenize(text.mid(node.span.start, node.span.length()));
    std::erase_if(tokens, std::mem_fn(&Token::isComment));
    return Watch{m_session.file()->path(), step.line, spelling(tokens) + member};
}

void NodeProbe::follow() {
    constexpr size_t mostWatched = 200;
    std::vector<Watch> watches;
    m_watched.clear();
    int& onModel = m_canvas.marks().onModel;
    onModel = -1;
    for (int node = 0; m_isActive && node < int(m_canvas.shapes().nodes.size()) && watches.size() < mostWatched;
         ++node) {
        const std::optional<Watch> watch = m_canvas.shapes().nodes[node].isShown ? watchOf(node) : std::nullopt;
        if (!watch)
            continue;
        watches.push_back(*watch);
        m_watched.push_back(node);
        if (m_session.states()[node].isOnModel)
            onModel = node;
    }
    const std::optional<Watch> shown = onModel < 0 ? std::nullopt : watchOf(onModel);
    m_canvas.marks().probed.clear();
    m_probe.setUnlistedWatches(watches);
    if (std::exchange(m_onModel, shown) != shown)
        m_probe.showPicture(shown, false);
    m_canvas.update();
}

QString NodeProbe::showOnModel(int node) {
    if (node >= 0 && !watchOf(node))
        return tr("Only a value of a function that runs for each pixel can be shown on the model.");
    for (int index = 0; index < int(m_session.states().size()); ++index)
        m_session.states()[index].isOnModel = index == node && !m_session.states()[index].isOnModel;
    follow();
    return {};
}

void NodeProbe::showValues() {
    if (m_onModel && m_probe.marks().expression != m_onModel) { // the probe's own panel has ended it
        m_onModel.reset();
        m_canvas.marks().onModel = -1;
        for (NodeSession::State& state : m_session.states())
            state.isOnModel = false;
    }
    QHash<int, QString> probed;
    const Visit* visit =
        m_watched.empty() || !m_session.file() ? nullptr : m_probe.visitRunning(m_session.file()->path());
    for (size_t index = 0; visit && index < m_watched.size(); ++index)
        if (const auto values = valuesOfWatch({visit, 1}, int(m_probe.questions().watches.size() + index));
            !values.empty())
            probed[m_watched[index]] = describeValue(*values[0].type, values[0].numbers);
    if (std::exchange(m_canvas.marks().probed, probed) != probed)
        m_canvas.update();
}

} // namespace limn
