#include "ui/fields/BoundForm.h"

#include "core/editing/Moving.h"
#include "core/project/KeyOwners.h"

namespace limn {
namespace {

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

/// The keys of a project's fields, by their places. No entry may come or go while it lives.
class PlaceKeys {
public:
    explicit PlaceKeys(Project& project) : m_owners(keyOwners(project)), m_seconds(project.timeline.time) {
        for (const KeyOwner& owner : m_owners)
            for (const KeyableField& field : owner.fields)
                m_fields.insert(field.place, {&owner, &field});
    }

    KeyMark markOf(const BoundForm::Place& place) const {
        const auto [owner, field] = find(place);
        return owner ? keyMarkOf(owner->written(*field), owner->curveOf(*field).has_value(), m_seconds)
                     : KeyMark::NotKeyable;
    }

    /// Gives the place its value at the playhead.
    void settle(const BoundForm::Place& place) const {
        const auto [owner, field] = find(place);
        if (const auto curve = owner ? owner->curveOf(*field) : std::nullopt)
            field->set(curve->valueAt(m_seconds));
    }

    void command(const BoundForm::Place& place, KeyCommand command) const {
        if (const auto [owner, field] = find(place); owner)
            owner->command(*field, command, m_seconds);
    }

private:
    using Found = std::pair<const KeyOwner*, const KeyableField*>;

    Found find(const BoundForm::Place& place) const {
        return m_fields.value(std::visit([](const auto* pointer) -> const void* { return pointer; }, place));
    }

    std::vector<KeyOwner> m_owners;
    QHash<const void*, Found> m_fields;
    double m_seconds;
};

/// An undefined value is the default.
void setPlaces(const std::vector<BoundForm::Place>& places, const Parameter& parameter, const QJsonValue& value,
               const glm::dvec4& numbers) {
    const Color opaque{{glm::dvec3(numbers), 1}};
    // Of several vectors, only the axis that was edited in the first one changes.
    glm::bvec3 edited(true);
    if (!places.empty() && std::holds_alternative<glm::dvec3*>(places[0]) && !value.isUndefined())
        edited = glm::notEqual(*std::get<glm::dvec3*>(places[0]), glm::dvec3(numbers));
    for (const BoundForm::Place& place : places)
        std::visit(Overloads{[&](double* number) { *number = numbers.x; }, [&](bool* flag) { *flag = numbers.x != 0; },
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
}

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
    connect(this, &ParameterForm::keyCommanded, this, &BoundForm::commandKeys);
    connect(&workspace, &Workspace::timeChanged, this, [this] { showsKeys() ? refresh() : void(); });
}

void BoundForm::showEvent(QShowEvent* event) {
    ParameterForm::showEvent(event);
    refresh();
}

void BoundForm::refresh() {
    if (!isVisible())
        return;
    Project project = m_workspace.project();
    for (const Binding& binding : m_bindings)
        binding.places(project); // which may make the entry that holds them
    const PlaceKeys keys(project);
    setValues([&](const Parameter& parameter, size_t index) {
        FieldValue shown;
        glm::dvec4& numbers = shown.value.numbers = parameter.initial;
        const std::vector<Place> places = m_bindings[index].places(project);
        if (const auto& why = m_bindings[index].whyUnused)
            shown.whyUnused = why(project);
        if (places.empty()) {
            shown.whyUnused = tr("This does not apply to the selection.");
            return shown;
        }
        shown.mark = keys.markOf(places[0]);
        keys.settle(places[0]);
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
        if (shown.mark > KeyMark::NoKeys && shown.written.isUndefined())
            shown.written = encodeValue(parameter, numbers);
        return shown;
    });
}

void BoundForm::apply(const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
    glm::dvec4 numbers = parameter.initial;
    decodeValue(parameter, value, numbers);
    const Binding& binding = m_bindings[parameter.name.toInt()];
    if (binding.limits)
        numbers.x = std::clamp(numbers.x, binding.limits->low, binding.limits->high);
    m_workspace.document().apply(
        tr("Change %1").arg(parameter.label),
        [&](Project& project) {
            const std::vector<Place> places = binding.places(project);
            Keying keying = m_workspace.keying();
            if (value.isUndefined()) { // a reset takes the keys too
                const PlaceKeys keys(project);
                for (const Place& place : places)
                    keys.command(place, KeyCommand::RemoveAll);
                keying.automatic = false;
            }
            editFields(project, keying, [&] { setPlaces(places, parameter, value, numbers); });
            dropRestingParts(project);
        },
        gesture);
    if (binding.limits)
        refresh();
}

void BoundForm::commandKeys(const Parameter& parameter, KeyCommand command, const FieldValue& shown) {
    m_workspace.document().apply(keyCommandText(command, shown.mark, parameter.label), [&](Project& project) {
        const std::vector<Place> places = m_bindings[parameter.name.toInt()].places(project);
        const PlaceKeys keys(project);
        for (const Place& place : places) {
            if (const auto* unset = std::get_if<std::optional<Color>*>(&place); unset && !**unset)
                **unset = Color{shown.value.numbers}; // a key needs a value
            if (follows(command, shown.mark, keys.markOf(place)))
                keys.command(place, command);
        }
        dropRestingParts(project);
    });
}

} // namespace limn
