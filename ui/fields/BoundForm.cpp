#include "ui/fields/BoundForm.h"

namespace limn {
namespace {

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

} // namespace

BoundForm::BoundForm(Workspace& workspace, std::vector<Binding> bindings)
    : m_workspace(workspace), m_bindings(std::move(bindings)) {
    std::vector<Parameter> parameters;
    for (Binding& binding : m_bindings) {
        binding.parameter.name = QString::number(parameters.size());
        binding.parameter.plain = true;
        parameters.push_back(binding.parameter);
    }
    setParameters(parameters);
    connect(this, &ParameterForm::edited, this, &BoundForm::apply);
    connect(&workspace, &Workspace::stageChanged, this, &BoundForm::refresh);
}

void BoundForm::showEvent(QShowEvent* event) {
    ParameterForm::showEvent(event);
    refresh();
}

void BoundForm::refresh() {
    if (!isVisible())
        return;
    Project project = m_workspace.project();
    setValues([&](const Parameter& parameter, size_t index) {
        FieldValue shown;
        glm::dvec4& numbers = shown.value.numbers = parameter.initial;
        const std::vector<Place> places = m_bindings[index].places(project);
        if (places.empty())
            return shown;
        std::visit(Overloads{[&](auto* scalar) { numbers.x = double(*scalar); },
                             [&](glm::dvec3* vector) {
                                 numbers = {*vector, numbers.w};
                             },
                             [&](Color* color) { numbers = color->srgb; },
                             [&](std::optional<Color>* color) {
                                 numbers = color->value_or(project.background).srgb;
                                 shown.written = *color ? QJsonValue((*color)->toHex()) : shown.written;
                             },
                             [&](QString* path) {
                                 numbers.x = parameter.choices.isEmpty()
                                                 ? numbers.x
                                                 : double(std::max(parameter.choices.indexOf(*path), qsizetype(0)));
                                 if (path->isEmpty() || !parameter.choices.isEmpty())
                                     return;
                                 shown.value.texture.image = m_workspace.assets().image(*path).image;
                                 shown.written = *path;
                             }},
                   places[0]);
        const bool isOptional = std::holds_alternative<std::optional<Color>*>(places[0]);
        if (!isOptional && encodeValue(parameter, numbers) != encodeValue(parameter, parameter.initial))
            shown.written = encodeValue(parameter, numbers);
        return shown;
    });
}

void BoundForm::apply(const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
    glm::dvec4 numbers = parameter.initial;
    decodeValue(parameter, value, numbers);
    const Color opaque{{glm::dvec3(numbers), 1}};
    m_workspace.document().apply(
        tr("Change %1").arg(parameter.label),
        [&](Project& project) {
            const std::vector<Place> places = m_bindings[parameter.name.toInt()].places(project);
            // Of several vectors, only the axis that was edited in the first one changes.
            glm::bvec3 edited(true);
            if (!places.empty() && std::holds_alternative<glm::dvec3*>(places[0]) && !value.isUndefined())
                edited = glm::notEqual(*std::get<glm::dvec3*>(places[0]), glm::dvec3(numbers));
            for (const Place& place : places)
                std::visit(
                    Overloads{[&](double* number) { *number = numbers.x; }, [&](bool* flag) { *flag = numbers.x != 0; },
                              [&](glm::dvec3* vector) { *vector = glm::mix(*vector, glm::dvec3(numbers), edited); },
                              [&](Color* color) { *color = opaque; },
                              [&](std::optional<Color>* color) {
                                  *color = value.isUndefined() ? std::nullopt : std::optional(opaque);
                              },
                              [&](QString* path) {
                                  *path =
                                      parameter.choices.indexOf(value.toString()) == 0 ? QString() : value.toString();
                              },
                              [&]<class Choice>(Choice* choice) { *choice = Choice(int(numbers.x)); }},
                    place);
        },
        gesture);
}

} // namespace limn
