#pragma once

#include "core/editing/Workspace.h"
#include "ui/fields/ParameterForm.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace limn {

/// The current effect's targets and values.
class EffectPanel : public QWidget {
    Q_OBJECT

public:
    /// `pin` makes the selection the effect's targets.
    EffectPanel(Workspace& workspace, QAction* pin);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeEnabledRow();
    void refresh();
    void showValues();
    void change(const QString& description, const std::function<void(EffectEntry&)>& edit, Gesture gesture = 0);

    Workspace& m_workspace;
    QWidget* m_header;
    QComboBox* m_targets;
    QCheckBox* m_enabled;
    KeyButton* m_enabledKey;
    QLabel* m_hint;
    ParameterForm* m_form;
};

} // namespace limn
