#pragma once

#include "core/nodes/Catalog.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace limn {

/// A popup that finds a node by its name or another tool's, and deletes itself when it closes.
class NodeSearch : public QFrame {
    Q_OBJECT

public:
    NodeSearch(QWidget* parent, std::vector<nodes::NodeType> types, const nodes::Wanted& wanted,
               std::function<void(const nodes::NodeType&)> chosen);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void filter();
    void choose();
    const nodes::NodeType* current() const;

    std::vector<nodes::NodeType> m_types;
    nodes::Wanted m_wanted;
    std::function<void(const nodes::NodeType&)> m_chosen;
    QLineEdit* m_words;
    QTreeWidget* m_list;
    QLabel* m_help;
};

/// Shows a popup at a point of the screen, or as near it as fits.
void showPopupAt(QWidget* popup, const QPoint& point);

} // namespace limn
