#pragma once

#include "core/effect/Effect.h"
#include "ui/fields/FormGroups.h"

#include <QScrollArea>

class QLineEdit;

namespace limn {

/// A row for each parameter, in groups that fold, with a filter if there are many. Every panel of values is one of
/// these.
class ParameterForm : public QScrollArea {
    Q_OBJECT

public:
    using ValueOf = std::function<FieldValue(const Parameter&, size_t index)>;

    /// For rows above a form, so that they line up with it.
    static constexpr QMargins headerMargins{10, 6, 10, 0};

    ParameterForm();

    static Field* fieldFor(const Parameter& parameter);
    /// A label, an editor that takes the spare width, a key's diamond and a small button. These two keep their places
    /// while hidden or null.
    static QWidget* labeledRow(const QString& label, QWidget* editor, QWidget* button = nullptr,
                               KeyButton* key = nullptr);

    void setParameters(const std::vector<Parameter>& parameters);
    void setValues(const ValueOf& valueOf);
    /// Sets the parameters, and their values at the playhead. The rows are made anew only if the effect is another.
    void setLook(const Look& look, const QJsonObject& written, double seconds);
    /// Whether it is in sight, and shows a value that follows the playhead.
    bool showsKeys() const;

signals:
    /// An undefined value goes back to the default.
    void edited(const Parameter& parameter, const QJsonValue& value, Gesture gesture);
    void keyCommanded(const Parameter& parameter, KeyCommand command, const FieldValue& shown);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        Parameter parameter;
        Field* field = nullptr;
        QWidget* reset = nullptr;
        KeyButton* key = nullptr;
    };

    QWidget* makeRow(const Parameter& parameter, Row& made);
    /// A new image in a map also sets its multiplier to neutral.
    void report(const Parameter& parameter, const FieldValue& before, const QJsonValue& value, Gesture gesture);
    void showRows();
    /// What lets typing go on in the same parameter once the rows are made anew. Null if none has the focus.
    std::function<void()> typingInProgress() const;

    std::vector<Row> m_rows;
    std::shared_ptr<const Effect> m_effect;
    FormGroups m_groups;
    QLineEdit* m_filter;
    QWidget* m_nothingFound;
};

} // namespace limn
