#include "core/editing/NodeSession.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/OwnShader.h"
#include "core/editing/help/CodeModel.h"
#include "core/nodes/GraphReader.h"
#include "core/nodes/Preview.h"
#include "core/nodes/Wiring.h"
#include "core/project/Materials.h"

#include <QFileInfo>
#include <QScopedValueRollback>
#include <algorithm>
#include <ranges>

namespace limn {
namespace {

using namespace nodes;

std::shared_ptr<const NodeFile> readFile(Workspace& workspace, const QString& effect, const QString& path) {
    return std::make_shared<const NodeFile>(
        effect, path, [context = CodeContext::of(workspace, path)](const QString& file, Diagnostics& problems) {
            return context.textOf(file, problems);
        });
}

/// What each node is called, and which of those that are called so it is.
QStringList keysOf(const NodeGraph& graph) {
    QHash<QString, int> counts;
    QStringList keys;
    for (const GraphNode& node : graph.nodes) {
        const QString key = node.name + ' ' + (node.step < 0 ? QString() : graph.steps[node.step].target);
        keys << key + QString::number(counts[key]++);
    }
    return keys;
}

int functionCalled(const NodeFile& file, const QString& name, int offset) {
    const auto& all = file.functions();
    const auto exact = std::ranges::find(all, offset, &NodeFile::Definition::offset);
    const auto found =
        exact != all.end() && exact->function->name == name
            ? exact
            : std::ranges::find_if(all, [&](const NodeFile::Definition& each) { return each.function->name == name; });
    return found == all.end() ? file.mainFunction() : int(found - all.begin());
}

} // namespace

NodeSession::NodeSession(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::stageChanged, this, [this] {
        follow(false);
        if (m_drag.node >= 0)
            previewDrag();
        if (m_isActive)
            emit valuesChanged();
    });
    connect(&workspace, &Workspace::problemsChanged, this, [this] { follow(true); });
    connect(&workspace, &Workspace::currentEffectChanged, this, [this] { follow(false); });
}

void NodeSession::setSubject(const ShaderSubject& subject) {
    m_subject = subject;
    follow(true);
}

void NodeSession::setActive(bool active) {
    m_isActive = active;
    follow(true);
}

void NodeSession::follow(bool readsAgain) {
    if (!m_isActive || !m_subject.get || m_isEditing || m_drag.node >= 0)
        return;
    const auto entry = m_subject.get();
    const QString effect = entry ? effectPath(entry->first) : QString();
    const bool isGlsl = effect.endsWith(".glsl", Qt::CaseInsensitive);
    const bool isOther = std::exchange(m_effect, effect) != effect;
    if (isOther || !isGlsl) {
        m_path = effect;
        m_file = nullptr;
        m_graph = {};
        m_states.clear();
        m_done.clear();
        m_undone.clear();
        m_message = !entry ? m_subject.reasonIfNone + '.' : limn::tr("Only a .glsl file has nodes.");
    }
    if (!isGlsl)
        return isOther || readsAgain ? emit graphChanged() : void();
    const OpenShader* shader = m_workspace.shaders().find(m_path);
    const auto inUse = m_workspace.assets().effect(effect).effect;
    if (!readsAgain && !isOther && m_seenEffect.lock() == inUse && (!shader || shader->text() == m_seenText))
        return;
    m_seenEffect = inUse;
    read();
}

void NodeSession::read() {
    const CodeContext context = CodeContext::of(m_workspace, m_path);
    Diagnostics ignored;
    m_seenText = context.textOf(m_path, ignored).value_or(QString());
    bool isSame = m_file && m_file->path() == m_path;
    for (int file = 0; isSame && file < m_file->source().files().size(); ++file)
        if (const QString& path = m_file->source().files()[file]; !isBuiltIn(path))
            isSame = context.textOf(path, ignored) == m_file->source().syntaxOf(file).text;
    const auto file = isSame ? m_file : readFile(m_workspace, m_effect, m_path);
    m_isBroken = file->problems().hasErrors() || file->functions().empty();
    const bool isNew = !m_file;
    if (!isSame && !m_isBroken)
        adopt(file,
              isNew ? file->mainFunction()
                    : functionCalled(*file, m_graph.function->name, m_file->functions()[m_function].offset),
              nullptr);
    const QString before = m_message;
    showErrors(m_seenText);
    if (m_isBroken && m_message.isEmpty())
        m_message = file->problems().empty() ? limn::tr("The file has no function.") : file->problems().items()[0].text;
    if (!isSame || before != m_message)
        emit graphChanged();
    if (isNew)
        emit functionChanged();
}

/// Lines count in the present text. Those above its first change and below its last are the graph's too.
void NodeSession::showErrors(const QString& text) {
    m_message.clear();
    for (State& state : m_states)
        state.error.clear();
    const QStringList now = text.split('\n');
    const QStringList then = m_file ? m_file->text().split('\n') : QStringList();
    const auto same = std::ranges::mismatch(std::views::reverse(now), std::views::reverse(then)).in1 - now.rbegin();
    const Diagnostics problems = m_workspace.problems();
    for (const Diagnostic& problem : problems.items()) {
        if (!problem.isError() || problem.file != m_path)
            continue;
        if (m_message.isEmpty())
            m_message = limn::tr("Line %1: %2").arg(problem.line).arg(problem.text);
        const qsizetype line =
            problem.line > now.size() - same ? problem.line - now.size() + then.size() : problem.line;
        for (const Step& step : m_graph.steps)
            if (step.line <= line &&
                line <= step.line + QStringView(m_file->text()).mid(step.span.start, step.span.length()).count('\n'))
                m_states[step.root >= 0 ? step.root : m_graph.output()].error = problem.text;
    }
}

void NodeSession::adopt(const std::shared_ptr<const NodeFile>& file, int function, const QHash<int, int>* anchors) {
    NodeGraph graph = graphOf(*file, function);
    std::vector<State> states(graph.nodes.size());
    const QStringList oldKeys = anchors ? QStringList() : keysOf(m_graph);
    const QStringList keys = anchors ? QStringList() : keysOf(graph);
    for (int old = 0; old < int(m_states.size()); ++old) {
        const int node =
            anchors ? graph.nodeAt(anchors->value(m_graph.nodes[old].anchor, -1)) : int(keys.indexOf(oldKeys[old]));
        if (node < 0)
            continue;
        states[node] = std::move(m_states[old]);
        if (m_graph.nodes[old].place && !graph.nodes[node].place) // its place was taken out of the text
            states[node].place.reset();
    }
    std::tie(m_file, m_function, m_graph, m_states) = std::tuple(file, function, std::move(graph), std::move(states));
}

void NodeSession::showFunction(const QString& path, const QString& name, int offset) {
    const auto file = path == m_path ? m_file : readFile(m_workspace, m_effect, path);
    if (!file || file->problems().hasErrors() || file->functions().empty())
        return;
    m_path = path;
    m_states.clear();
    adopt(file, functionCalled(*file, name, offset), nullptr);
    showErrors(m_isBroken ? m_seenText : file->text());
    emit graphChanged();
    emit functionChanged();
}

std::vector<int> NodeSession::selection() const {
    std::vector<int> nodes;
    for (int node = 0; node < int(m_states.size()); ++node)
        if (m_states[node].isSelected)
            nodes.push_back(node);
    return nodes;
}

void NodeSession::select(const std::vector<int>& nodes) {
    const std::vector<int> before = selection();
    for (State& state : m_states)
        state.isSelected = false;
    for (const int node : nodes)
        m_states[node].isSelected = true;
    if (selection() != before)
        emit selectionChanged();
}

bool NodeSession::makeEditable() {
    const QScopedValueRollback editing(m_isEditing, true);
    Diagnostics problems;
    const QString path = isBuiltIn(m_path)
                             ? copyShaderForProject(m_workspace, m_path, QFileInfo(m_path).completeBaseName(), problems)
                             : m_workspace.editableFile(m_path, problems);
    const auto entry = m_subject.get();
    if (!path.isEmpty() && isBuiltIn(m_path) && entry)
        m_subject.set(limn::tr("Edit a copy"), path, entry->second);
    if (path.isEmpty() || !m_workspace.shaders().open(path, problems)) {
        emit refused(problems.items().empty() ? QString() : problems.items()[0].text);
        return false;
    }
    if (std::exchange(m_path, path) != path) {
        m_effect = effectPath(m_subject.get().value_or(std::pair<QString, QJsonObject>()).first);
        m_file = readFile(m_workspace, m_effect, m_path);
    }
    return true;
}

bool NodeSession::edit(const std::function<void(Draft&)>& change) {
    const OpenShader* open = m_workspace.shaders().find(m_path);
    if (!m_file || m_isBroken || (open && open->text() != m_file->text())) {
        emit refused(limn::tr("The code has changed or has an error. Fix it in the Code panel, or undo."));
        follow(true);
        return false;
    }
    GraphEdit result = Draft::run(m_file, m_function, change);
    if (!result.refusal.isEmpty())
        emit refused(result.refusal);
    if (!result.refusal.isEmpty() || result.edits.empty())
        return result.refusal.isEmpty();
    const QScopedValueRollback editing(m_isEditing, true);
    if (!makeEditable())
        return false;
    m_workspace.shaders().find(m_path)->apply(result.edits);
    m_seenText = result.file->text();
    m_done.push_back(false);
    m_undone.clear();
    adopt(result.file->path() == m_path ? result.file : m_file->withText(m_seenText), result.function, &result.anchors);
    if (!result.made.empty())
        for (int node = 0; node <= m_graph.output(); ++node)
            m_states[node].isSelected = std::ranges::count(result.made, m_graph.nodes[node].anchor) > 0;
    emit graphChanged();
    return true;
}

void NodeSession::setParameter(const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
    if (gesture == 0 || std::exchange(m_lastGesture, gesture) != gesture)
        m_done.push_back(true);
    m_undone.clear();
    m_subject.setValue(parameter, value, gesture);
}

void NodeSession::step(std::vector<bool>& from, std::vector<bool>& to, bool undoes) {
    OpenShader* shader = m_workspace.shaders().find(m_path);
    const bool textCan =
        shader && (undoes ? shader->document().isUndoAvailable() : shader->document().isRedoAvailable());
    const bool isProjects = !textCan || (!from.empty() && from.back());
    if (!from.empty())
        from.pop_back();
    to.push_back(isProjects);
    QUndoStack& project = m_workspace.document().undoStack();
    if (isProjects)
        undoes ? project.undo() : project.redo();
    else
        undoes ? shader->undo() : shader->redo();
    follow(false);
}

void NodeSession::undo() {
    step(m_done, m_undone, true);
}

void NodeSession::redo() {
    step(m_undone, m_done, false);
}

const std::vector<double>& NodeSession::valueOf(int node, int port) const {
    return m_drag.node == node && m_drag.port == port ? m_drag.numbers : m_graph.nodes[node].inputs[port].value;
}

void NodeSession::dragValue(int node, int port, const std::vector<double>& numbers) {
    if (m_drag.node < 0 && !m_isBroken) {
        if (!makeEditable())
            return;
        m_drag = {node, port, {}, editsToDrag(m_graph, m_graph.nodes[node], m_graph.nodes[node].inputs[port])};
        m_workspace.assets().setUnsavedText(m_path, withEdits(m_file->text(), m_drag.edits));
    }
    m_drag.numbers = numbers;
    previewDrag();
    emit valuesChanged();
}

glm::dvec4 NodeSession::draggedNumbers() const {
    glm::dvec4 numbers(0);
    std::ranges::copy(m_drag.numbers, &numbers.x);
    return numbers;
}

void NodeSession::previewDrag() {
    const auto effect = m_workspace.assets().effect(m_effect).effect;
    const int index = effect ? effect->parameterIndex(draggedValue) : -1;
    if (index < 0) // it is still being read
        return;
    Project project = m_workspace.project();
    const auto give = [&](auto& entry) {
        if (effectPath(entry.effect) == m_effect)
            entry.values[draggedValue] = encodeValue(effect->parameters[index], draggedNumbers());
    };
    std::ranges::for_each(project.effects, give);
    for (MaterialEntry* material : materialEntries(project))
        give(*material);
    m_workspace.preview(project);
}

void NodeSession::endDrag(bool keeps) {
    if (m_drag.node < 0)
        return;
    const Drag drag = std::exchange(m_drag, {});
    const GraphNode& node = m_graph.nodes[drag.node];
    const QString before = m_file->text();
    if (keeps)
        edit([&, handle = node.anchor, port = node.inputs[drag.port].name](Draft& draft) {
            setValue(draft, handle, port, drag.numbers);
        });
    const OpenShader* shader = m_workspace.shaders().find(m_path);
    if (m_file->text() == before && shader)
        m_workspace.assets().setUnsavedText(m_path,
                                            shader->isModified() ? std::optional(shader->text()) : std::nullopt);
    emit valuesChanged();
}

} // namespace limn
