#pragma once

#include "core/editing/KeyEdits.h"
#include "core/editing/Workspace.h"

namespace limn {

/// Whether anything in the project is keyed.
bool hasKeys(const Workspace& workspace);

/// The project's keyed values, which of their keys are selected, and the edits of those.
class KeyEditor : public QObject {
    Q_OBJECT

public:
    using Change = std::function<void(Key&, const Curve&)>;

    KeyEditor(Workspace& workspace, QObject* parent);

    /// They are listed on demand, and hold until the project changes.
    const KeyedValues& values();
    /// The one whose curve is shown, and that takes pasted keys. Null if there is none.
    const KeyedValue* current();
    void setCurrent(const ValueId& id);

    const KeySelection& selection();
    void select(const KeySelection& selection);
    void selectAll();
    /// The time of the first selected key.
    std::optional<double> earliest();
    /// Nothing unless the selected keys agree.
    std::optional<Easing> sharedEase();

    /// Each step of a gesture starts from the keys as they were at its first.
    void change(const QString& description, const Change& change, Gesture gesture = 0);
    /// Puts the first selected key at that time, and moves the others with it.
    void moveTo(double seconds, Gesture gesture);
    void setEase(const Easing& ease);
    void addKeyTo(const KeyedValue& value, double seconds);
    void removeSelected();
    /// Right or wrong.
    void removeAllOfCurrent();
    void copy();
    /// At the playhead.
    void paste();

signals:
    /// The values, the current one or the selection.
    void changed();
    void said(const QString& message);

private:
    void hold(Gesture gesture);

    Workspace& m_workspace;
    KeyedValues m_values;
    bool m_stale = true;
    KeySelection m_selection;
    std::optional<ValueId> m_current;
    Gesture m_heldGesture = 0;
    KeyedValues m_heldValues;
    KeySelection m_heldSelection;
};

/// Of a value with right keys, all; else none.
KeySelection allKeysOf(const KeyedValue& value);

} // namespace limn
