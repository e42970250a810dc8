#pragma once

#include "core/editing/Looks.h"

#include <QDialog>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace limn {

/// Asks for a preset's name, and lists what goes into it, each part with a tick.
class PresetDialog : public QDialog {
    Q_OBJECT

public:
    PresetDialog(CapturedLook look, const QString& name, QWidget* parent);

    /// With the ticked parts.
    Preset preset() const;

private:
    struct Choice {
        QTreeWidgetItem* item = nullptr;
        std::function<void(Preset&)> add;
    };

    QTreeWidgetItem* addGroup(const QString& title);
    void addChoice(QTreeWidgetItem* group, const QStringList& texts, bool ticked, std::function<void(Preset&)> add);
    void listEffects();
    void listMaterials();
    void listEnvironment();

    CapturedLook m_look;
    QLineEdit* m_name;
    QTreeWidget* m_tree;
    std::vector<Choice> m_choices;
};

} // namespace limn
