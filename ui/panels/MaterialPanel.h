#pragma once

#include "core/editing/ShaderSubject.h"
#include "core/editing/Workspace.h"
#include "core/project/Materials.h"
#include "ui/fields/ParameterForm.h"

class QComboBox;
class QLabel;
class QMenu;

namespace limn {

class ShaderActions;

/// The material of the selection: which it is, and its values. It shows the first selected surface, and edits all.
class MaterialPanel : public QWidget {
    Q_OBJECT

public:
    MaterialPanel(Workspace& workspace, ShaderActions& shaders);

    /// The shown material as an entry, the model's own included. Nothing if no surface is selected.
    std::optional<MaterialEntry> shownEntry() const;
    /// What an edit here changes: the selection, or the chosen slot of it.
    MaterialSites sites() const;
    /// Puts the material on the selection.
    void assign(const std::optional<MaterialEntry>& material);
    /// Swaps the material's file, keeping the values that the new one also has.
    void useEffect(const QString& reference);
    /// The rest of what can be done to a material, for menus.
    QMenu* menu() const { return m_menu; }
    ShaderSubject subject();

signals:
    /// A new material is on the selection, or on a new ball.
    void started();
    void said(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const Part* shownPart() const;
    Look shownLook() const;
    void startNew();
    const MaterialEntry* placedEntry() const;
    void change(const QString& description, const std::function<void(MaterialEntry&)>& edit, Gesture gesture = 0);
    /// Changes the values of each selected material that has the parameter.
    void changeValue(const QString& description, const Parameter& parameter,
                     const std::function<void(QJsonObject&)>& edit, Gesture gesture = 0);
    void connectForm();
    /// Grays the command out while no surface is selected.
    void needSurface(QAction* command);
    void addSharingCommands();
    void share();
    void refresh();
    void showValues();
    void refreshChoices(const Part& part);
    void choose(int index);

    Workspace& m_workspace;
    QMenu* m_menu;
    QWidget* m_slotRow;
    QWidget* m_choiceRow;
    QComboBox* m_slot;
    QComboBox* m_choice;
    QLabel* m_hint;
    ParameterForm* m_form;
    QStringList m_slotOwner; ///< The selection that the chosen slot is of.
};

} // namespace limn
