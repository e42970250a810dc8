#pragma once

#include "core/effect/Parameter.h"
#include "core/project/Document.h"
#include "ui/fields/KeyButton.h"

#include <QWidget>

namespace limn {

/// A parameter's value in force, and what the project says of it, which is undefined if nothing.
struct FieldValue {
    Value value;
    QJsonValue written{QJsonValue::Undefined}; ///< Of keys, their value at the playhead.
    KeyMark mark = KeyMark::NotKeyable;
    QString whyUnused;        ///< Not empty while the value has no effect.
    bool isAlphaOnly = false; ///< Of a color whose other channels have none.
};

/// The editor of one parameter.
class Field : public QWidget {
    Q_OBJECT

public:
    void setValue(const FieldValue& value) {
        m_value = value;
        refresh();
    }
    const FieldValue& value() const { return m_value; }

signals:
    /// An undefined value goes back to the default.
    void edited(const QJsonValue& value, Gesture gesture);

protected:
    explicit Field(Parameter parameter) : m_parameter(std::move(parameter)) {}
    virtual void refresh() = 0;
    /// For a field that has just grown.
    void scrollIntoView();

    const Parameter m_parameter;
    FieldValue m_value;
};

} // namespace limn
