#pragma once

#include "ui/fields/Field.h"

class QComboBox;

namespace limn {

class NumberField;
class RampView;

/// A gradient or curve, and below it the place, ease and value of the chosen stop.
class RampField : public Field {
    Q_OBJECT

public:
    explicit RampField(const Parameter& parameter);

private:
    void refresh() override;
    void showStop();

    Parameter m_ofStop;
    RampView* m_view;
    QWidget* m_details;
    NumberField* m_place;
    QComboBox* m_ease;
    Field* m_stopValue;
};

} // namespace limn
