#include "ui/fields/PlainFields.h"

#include "core/base/Names.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/ColorField.h"
#include "ui/fields/NumberField.h"

#include <QCheckBox>
#include <QComboBox>

namespace limn {
namespace {

class NumbersField : public Field {
public:
    explicit NumbersField(const Parameter& parameter) : Field(parameter) {
        setLayout(row({}));
        const int count = parameter.components();
        for (int axis = 0; axis < count; ++axis) {
            auto* number =
                new NumberField(parameter.range, parameter.type == Parameter::Type::Int ? std::max(parameter.step, 1.0)
                                                                                        : parameter.step);
            number->setAccessibleName(count == 1 ? parameter.label : parameter.label + ' ' + "xyzw"[axis]);
            if (count > 1 && axis < 3)
                number->setMark(theme::axes[axis]);
            connect(number, &NumberField::edited, this, [this, axis](double value, Gesture gesture) {
                glm::dvec4 numbers = m_value.value.numbers;
                numbers[axis] = value;
                emit edited(encodeValue(m_parameter, numbers), gesture);
            });
            layout()->addWidget(number);
            m_numbers.push_back(number);
        }
    }

private:
    void refresh() override {
        for (size_t axis = 0; axis < m_numbers.size(); ++axis)
            m_numbers[axis]->setValueAndFitRange(m_value.value.numbers[int(axis)]);
    }

    std::vector<NumberField*> m_numbers;
};

class FlagField : public Field {
public:
    explicit FlagField(const Parameter& parameter) : Field(parameter) {
        m_box->setAccessibleName(parameter.label);
        setLayout(row({m_box, nullptr}));
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) { emit edited(on, 0); });
    }

private:
    void refresh() override { m_box->setChecked(m_value.value.numbers.x != 0); }

    QCheckBox* m_box = new QCheckBox;
};

class ChoiceField : public Field {
public:
    explicit ChoiceField(const Parameter& parameter) : Field(parameter) {
        m_box->setAccessibleName(parameter.label);
        for (const QString& choice : parameter.choices)
            m_box->addItem(choice[0].isLower() ? asLabel(choice) : choice);
        setLayout(row({m_box}));
        connect(m_box, &QComboBox::activated, this, [this](int index) { emit edited(m_parameter.choices[index], 0); });
    }

private:
    void refresh() override { m_box->setCurrentIndex(int(m_value.value.numbers.x)); }

    QComboBox* m_box = new QComboBox;
};

} // namespace

Field* plainFieldFor(const Parameter& parameter) {
    if (parameter.type == Parameter::Type::Bool)
        return new FlagField(parameter);
    if (parameter.meaning == Parameter::Meaning::Color)
        return new ColorField(parameter);
    if (!parameter.choices.isEmpty())
        return new ChoiceField(parameter);
    return new NumbersField(parameter);
}

} // namespace limn
