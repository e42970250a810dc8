#include "ui/fields/MappingRows.h"

#include "ui/fields/PlainFields.h"

#include <QFormLayout>

namespace limn {

MappingRows::MappingRows() {
    using Type = Parameter::Type;
    auto* form = new QFormLayout(this);
    form->setContentsMargins(0, 2, 0, 2);
    form->setVerticalSpacing(2);
    add({.label = tr("UV set"), .type = Type::Int, .choices = {tr("First"), tr("Second")}},
        [](UvMapping& mapping, const glm::dvec4& numbers) { mapping.set = int(numbers.x); });
    add({.label = tr("Tiling"), .type = Type::Vec2, .initial = glm::dvec4(1)},
        [](UvMapping& mapping, const glm::dvec4& numbers) { mapping.tiling = numbers; });
    add({.label = tr("Offset"), .type = Type::Vec2},
        [](UvMapping& mapping, const glm::dvec4& numbers) { mapping.offset = numbers; });
    add({.label = tr("Rotation"), .range = Parameter::Range{-180, 180}},
        [](UvMapping& mapping, const glm::dvec4& numbers) { mapping.degrees = numbers.x; });
}

void MappingRows::add(const Parameter& parameter, const std::function<void(UvMapping&, const glm::dvec4&)>& apply) {
    Field* field = m_fields.emplace_back(plainFieldFor(parameter));
    static_cast<QFormLayout*>(layout())->addRow(parameter.label, field);
    connect(field, &Field::edited, this, [=, this](const QJsonValue& value, Gesture gesture) {
        glm::dvec4 numbers = parameter.initial;
        decodeValue(parameter, value, numbers);
        UvMapping changed = m_mapping;
        apply(changed, numbers);
        emit edited(changed, gesture);
    });
}

void MappingRows::setMapping(const UvMapping& mapping) {
    m_mapping = mapping;
    const std::array values{glm::dvec2(mapping.set), mapping.tiling, mapping.offset, glm::dvec2(mapping.degrees)};
    for (size_t index = 0; index < values.size(); ++index)
        m_fields[index]->setValue({{glm::dvec4(values.at(index), 0, 0)}});
}

} // namespace limn
