#include "ui/timeline/KeyEditor.h"

#include <QClipboard>
#include <QGuiApplication>

namespace limn {
namespace {

std::optional<double> earliestOf(const KeySelection& selection) {
    if (selection.empty())
        return std::nullopt;
    return std::ranges::min_element(selection, {}, &KeySelection::value_type::second)->second;
}

KeySelection allKeysOf(const KeyedValues& values) {
    KeySelection all;
    for (const KeyedValue& value : values)
        all.merge(allKeysOf(value));
    return all;
}

} // namespace

bool hasKeys(const Workspace& workspace) {
    const Project& project = workspace.project();
    return workspace.stage().animation || (project.camera && !project.camera->keys.isEmpty()) ||
           std::ranges::any_of(project.cameras, [](const auto& entry) { return !entry.second.keys.isEmpty(); });
}

KeySelection allKeysOf(const KeyedValue& value) {
    KeySelection all;
    if (value.curve)
        for (const Key& key : value.curve->keys())
            all.emplace(value.id, key.time);
    return all;
}

KeyEditor::KeyEditor(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::stageChanged, this, [this] {
        m_stale = true;
        emit changed();
    });
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_current.reset();
        select({});
    });
}

const KeyedValues& KeyEditor::values() {
    if (std::exchange(m_stale, false)) {
        m_values = keyedValues(m_workspace.project(), m_workspace.assets());
        const KeySelection all = m_selection.empty() ? KeySelection() : allKeysOf(m_values);
        std::erase_if(m_selection, [&](const auto& key) { return !all.contains(key); });
    }
    return m_values;
}

const KeyedValue* KeyEditor::current() {
    const auto found = std::ranges::find_if(values(), [&](const KeyedValue& value) { return value.id == m_current; });
    return found == m_values.end() ? nullptr : &*found;
}

void KeyEditor::setCurrent(const ValueId& id) {
    m_current = id;
    emit changed();
}

const KeySelection& KeyEditor::selection() {
    values();
    return m_selection;
}

void KeyEditor::select(const KeySelection& selection) {
    m_selection = selection;
    emit changed();
}

void KeyEditor::selectAll() {
    select(allKeysOf(values()));
}

std::optional<double> KeyEditor::earliest() {
    return earliestOf(selection());
}

std::optional<Easing> KeyEditor::sharedEase() {
    std::optional<Easing> shared;
    for (const KeyedValue& value : values()) {
        if (!value.curve)
            continue;
        for (const Key& key : value.curve->keys())
            if (m_selection.contains({value.id, key.time}) &&
                std::exchange(shared, key.ease).value_or(key.ease) != key.ease)
                return std::nullopt;
    }
    return shared;
}

void KeyEditor::hold(Gesture gesture) {
    if (std::exchange(m_heldGesture, gesture) == gesture && gesture != 0)
        return;
    m_heldValues = values();
    m_heldSelection = m_selection;
}

void KeyEditor::change(const QString& description, const Change& change, Gesture gesture) {
    hold(gesture);
    m_workspace.document().apply(
        description,
        [&](Project& project) { m_selection = changeKeys(project, m_heldValues, m_heldSelection, change); }, gesture);
}

void KeyEditor::moveTo(double seconds, Gesture gesture) {
    hold(gesture);
    const double shift = seconds - earliestOf(m_heldSelection).value_or(0);
    const double fps = m_workspace.project().timeline.frameRate();
    change(
        tr("Move keys"), [&](Key& key, const Curve&) { key.time = shiftedTime(key.time, shift, fps); }, gesture);
}

void KeyEditor::setEase(const Easing& ease) {
    change(tr("Change ease"), [&](Key& key, const Curve&) { key.ease = ease; });
}

void KeyEditor::addKeyTo(const KeyedValue& value, double seconds) {
    m_current = value.id;
    m_workspace.document().apply(tr("Add key"),
                                 [&](Project& project) { m_selection = addKey(project, value, seconds); });
    emit changed();
}

void KeyEditor::removeSelected() {
    m_workspace.document().apply(tr("Delete keys"), [&](Project& project) {
        deleteKeys(project, values(), selection(), project.timeline.time);
    });
}

void KeyEditor::removeAllOfCurrent() {
    if (const KeyedValue* value = current())
        m_workspace.document().apply(tr("Delete keys"),
                                     [&](Project& project) { deleteAllKeys(project, *value, project.timeline.time); });
}

void KeyEditor::copy() {
    if (!selection().empty())
        QGuiApplication::clipboard()->setText(copyKeys(values(), selection()));
}

void KeyEditor::paste() {
    const QString text = QGuiApplication::clipboard()->text(); // reading it may run the event loop
    const auto onto = current() ? m_current : std::nullopt;
    m_workspace.document().apply(tr("Paste keys"), [&](Project& project) {
        m_selection = pasteKeys(project, m_workspace.assets(), text, project.timeline.time, onto);
    });
    if (m_selection.empty())
        emit said(tr("The clipboard holds no keys that suit a value of this project."));
    emit changed();
}

} // namespace limn
