#pragma once

#include "ui/fields/Field.h"

class QToolButton;

namespace limn {

/// Decides which of a form's rows show: those of the open groups, or those that a filter finds.
class FormGroups : public QObject {
    Q_OBJECT

public:
    /// Forgets the rows and headings, but not which groups the user folded.
    void clear();
    void addRow(const Parameter& parameter, QWidget* row);
    QWidget* makeHeading(const QString& group);
    /// In a very long form, a group starts folded until one of its values is in use.
    void noteValue(const Parameter& parameter, const FieldValue& value);
    /// Each word must be in a row's label, name or group.
    void setFilter(const QString& text);
    /// Shows and hides. False if the filter finds nothing.
    bool apply();
    bool isWorthFiltering() const;

private:
    struct Row {
        QString group;
        QString text;
        QWidget* widget = nullptr;
    };

    bool isOpen(const QString& group) const;

    std::vector<Row> m_rows;
    QHash<QString, QToolButton*> m_headings;
    QHash<QString, bool> m_openedByUser;
    QSet<QString> m_inUse;
    QString m_search;
};

} // namespace limn
