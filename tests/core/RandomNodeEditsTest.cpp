#include "core/base/Library.h"
#include "core/codegen/Validation.h"
#include "core/dialects/EffectParser.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "tests/core/NodeCase.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::nodes;

namespace {

/// Past conversions, which an edit may add or drop.
int originOf(const NodeGraph& graph, const Port& port) {
    const int node = port.source.node;
    return node >= 0 && isConversion(graph.nodes[node]) ? originOf(graph, graph.nodes[node].inputs[0]) : node;
}

/// A leaf is known by its name, since it is spelled anew for each reader. Empty for a literal.
QString nameOf(const NodeGraph& graph, int node, const QHash<int, int>* anchors = nullptr) {
    if (node < 0)
        return {};
    const GraphNode& each = graph.nodes[node];
    return each.isLeaf() || each.anchor < 0
               ? each.name
               : '#' + QString::number(anchors ? anchors->value(each.anchor, -1) : each.anchor);
}

/// One edit, and what the graph should be after it.
class Trial {
public:
    Trial(test::NodeCase& subject, QRandomGenerator& random)
        : m_subject(subject), m_graph(subject.graph), m_random(random), m_node(anyNode()),
          m_handle(m_graph.nodes[m_node].anchor) {
        const std::vector<Port>& inputs = m_graph.nodes[m_node].inputs;
        m_port = inputs.empty() ? Port() : inputs[random.bounded(int(inputs.size()))];
    }

    /// False if it was refused.
    bool run() {
        const int other = anyNode();
        const auto change = [&](const char* what, const std::function<void(Draft&)>& edit) {
            description = QString("%1 at %2.%3, with %4")
                              .arg(what, m_graph.nodes[m_node].name, m_port.name, m_graph.nodes[other].name);
            return m_subject.edit(edit).isEmpty();
        };
        switch (m_random.bounded(8)) {
        case 0:
        case 1:
            m_wanted = originOf(m_graph, {.source = {other}});
            return !m_graph.nodes[other].outputs.empty() &&
                   change("connect", [&](Draft& draft) { nodes::connect(draft, {other}, m_handle, m_port.name); });
        case 2:
            m_wanted = -1;
            return m_port.type.isPlain() &&
                   change("set", [&](Draft& draft) { setValue(draft, m_handle, m_port.name, {0.25}); });
        case 3:
            m_removes = m_node != m_graph.output();
            return change("remove", [&](Draft& draft) { removeNodes(draft, {m_handle}, m_random.bounded(2) == 0); });
        case 4: {
            const std::vector<NodeType> types = nodeTypesFor(*m_subject.file, m_graph);
            return change("add", [&](Draft& draft) { addNode(draft, types[m_random.bounded(int(types.size()))], {}); });
        }
        case 5:
            m_isFree = true;
            return change("disconnect", [&](Draft& draft) { nodes::disconnect(draft, m_handle, m_port.name); });
        default:
            m_moves = true;
            return change("move", [&](Draft& draft) { moveNodes(draft, {{m_handle, {3, 4}}}); });
        }
    }

    /// What differs from the graph that was asked for.
    QString fault() const {
        const NodeGraph& now = m_subject.graph;
        const QHash<int, int>& anchors = m_subject.last.anchors;
        for (int old = 0; old <= m_graph.output(); ++old) {
            const GraphNode& before = m_graph.nodes[old];
            const int node = now.nodeAt(anchors.value(before.anchor, -1));
            if (before.isLeaf() || isConversion(before) || before.anchor < 0 || before.inputs.empty() ||
                before.inputs[0].isFixed || before.kind == GraphNode::Kind::Member || hasMelted(old))
                continue;
            if ((node < 0) != (m_removes && old == m_node))
                return before.name + (node < 0 ? " is gone" : " is still there");
            for (const Port& port : node < 0 ? std::vector<Port>() : before.inputs)
                if (const QString text = faultOf(old, port, now.nodes[node]); !text.isEmpty())
                    return before.name + '.' + port.name + text;
        }
        const int moved = now.nodeAt(anchors.value(m_handle, -1));
        return m_moves && (moved < 0 || now.nodes[moved].place != QPointF(3, 4)) ? QString("it did not move")
                                                                                 : QString();
    }

    QString description;

private:
    int anyNode() {
        const int node = m_random.bounded(int(m_graph.nodes.size()));
        return m_graph.nodes[node].anchor < 0 ? anyNode() : node;
    }

    /// A constructor that has lost a wire may be only a literal now, or a conversion of its first input.
    bool hasMelted(int old) const {
        if (old < 0 || m_moves || m_graph.nodes[old].kind != GraphNode::Kind::Construct)
            return false;
        const auto isFedByEdited = [&](const Port& port) {
            return originOf(m_graph, port) == m_node || port.source.node == m_node;
        };
        const int node = m_subject.graph.nodeAt(m_subject.last.anchors.value(m_graph.nodes[old].anchor, -1));
        return (old == m_node || std::ranges::any_of(m_graph.nodes[old].inputs, isFedByEdited)) &&
               (node < 0 || isConversion(m_subject.graph.nodes[node]));
    }

    QString faultOf(int old, const Port& port, const GraphNode& node) const {
        const NodeGraph& now = m_subject.graph;
        const bool isEdited = old == m_node && port.name == m_port.name;
        int wanted = isEdited ? m_wanted.value_or(originOf(m_graph, port)) : originOf(m_graph, port);
        // An edit of a conversion shows in the ports behind it.
        for (int step = port.source.node; step >= 0;
             step = isConversion(m_graph.nodes[step]) ? m_graph.nodes[step].inputs[0].source.node : -1)
            if (step == m_node && !m_moves && (m_removes || isConversion(m_graph.nodes[step])))
                return {};
        const int place = node.portNamed(port.name) >= 0 || node.kind >= GraphNode::Kind::Code
                              ? node.portNamed(port.name)
                              : int(std::ranges::find(m_graph.nodes[old].inputs, port.name, &Port::name) -
                                    m_graph.nodes[old].inputs.begin());
        if ((isEdited && m_isFree) || hasMelted(wanted) || (place < 0 && node.kind >= GraphNode::Kind::Code))
            return {};
        const QString got = nameOf(now, originOf(now, node.inputs[place]));
        const QString expected = nameOf(m_graph, wanted, &m_subject.last.anchors);
        return got == expected ? QString() : QString(" comes from '%1', not '%2'").arg(got, expected);
    }

    test::NodeCase& m_subject;
    const NodeGraph m_graph;
    QRandomGenerator& m_random;
    int m_node;
    Handle m_handle;
    Port m_port;
    std::optional<int> m_wanted; ///< What the port should come from.
    bool m_isFree = false;       ///< It may come from anything.
    bool m_removes = false;
    bool m_moves = false;
};

/// The lines outside the function, and the words of every comment, are all still there in their order.
QString lostText(const QString& before, const Span& function, const QString& after) {
    qsizetype at = 0;
    const QString outside = before.left(function.start) + '\n' + before.mid(function.end);
    for (const QString& line : outside.split('\n'))
        if (at = after.indexOf(line, at); at < 0)
            return line;
    for (const Token& token : tokenize(before))
        if (token.isComment() && token.startsLine && !after.contains(token.text))
            return token.text;
    return {};
}

} // namespace

class RandomNodeEditsTest : public QObject {
    Q_OBJECT

    int m_done = 0;
    int m_refused = 0;

private slots:
    void editsDoWhatTheySay_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder : {"effects", "materials", "templates"})
            for (const QFileInfo& file : QDir(QString(":/shaders/") + folder).entryInfoList())
                QTest::addRow("%s/%s", folder, qPrintable(file.baseName())) << file.filePath();
    }

    void editsDoWhatTheySay() {
        QFETCH(const QString, path);
        const test::Folder folder;
        const QString original = builtInText(path);
        Workspace workspace;
        Diagnostics problems;
        OpenShader* shader = workspace.shaders().open(folder.write("copy.glsl", original.toUtf8()), problems);
        test::NodeCase subject(original, shader->path());
        const int rounds = std::max(qEnvironmentVariableIntValue("LIMN_ROUNDS"), 8);
        QRandomGenerator random(qChecksum(path.toUtf8()));
        QStringList texts;
        for (int round = 0; round < rounds; ++round) {
            if (round % 4 == 3)
                subject.show(random.bounded(int(subject.file->functions().size())));
            const QString before = subject.file->text();
            const Span function = subject.graph.span;
            Trial trial(subject, random);
            const bool isDone = trial.run();
            ++(isDone ? m_done : m_refused);
            if (!isDone || subject.last.edits.empty())
                continue;
            const QString& after = subject.file->text();
            const QString fault = trial.fault() + lostText(before, function, after);
            QVERIFY2(fault.isEmpty(), qPrintable(trial.description + ": " + fault + '\n' +
                                                 before.mid(function.start, function.length()) + '\n' +
                                                 after.mid(subject.graph.span.start, subject.graph.span.length())));
            QVERIFY(shader->apply(subject.last.edits));
            QCOMPARE(shader->text(), after);
            texts << before;
        }
        const ParsedEffect parsed = parseEffect(shader->path(), subject.file->reader());
        VERIFY_SILENT(parsed.diagnostics);
        VERIFY_SILENT(validateEffect(parsed.effect));
        while (!texts.isEmpty()) {
            shader->undo();
            QCOMPARE(shader->text(), texts.takeLast());
        }
    }

    void cleanupTestCase() {
        QVERIFY2(m_done > m_refused, qPrintable(QString("%1 done, %2 refused").arg(m_done).arg(m_refused)));
    }
};

LIMN_TEST(RandomNodeEditsTest)
#include "RandomNodeEditsTest.moc"
