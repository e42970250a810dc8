#pragma once

#include "core/editing/Workspace.h"
#include "ui/fields/ParameterForm.h"

#include <variant>

namespace limn {

/// A form over fields of the project itself, as against an effect's values. A row gets its key diamond
/// if `keyOwners` knows its place.
class BoundForm : public ParameterForm {
    Q_OBJECT

public:
    using Place = std::variant<double*, bool*, glm::dvec3*, Color*, std::optional<Color>*, QString*, LampType*,
                               ToneCurve*, CameraPath*>;
    struct Binding {
        Parameter parameter;
        /// Where the value lives in this project: one place, or several that change together, or none.
        std::function<std::vector<Place>(Project&)> places;
        /// Of a number, where values beyond them have no meaning.
        std::optional<Parameter::Range> limits;
        /// Why the value has no effect in that project, if so.
        std::function<QString(const Project&)> whyUnused;
    };

    /// A binding's parameter needs its default in `initial`. A QString is a texture's path, or one of the parameter's
    /// choices, of which the first stands for none.
    BoundForm(Workspace& workspace, std::vector<Binding> bindings);

    /// It follows the project by itself. This is for places that depend on something else.
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void apply(const Parameter& parameter, const QJsonValue& value, Gesture gesture);
    void commandKeys(const Parameter& parameter, KeyCommand command, const FieldValue& shown);

    Workspace& m_workspace;
    std::vector<Binding> m_bindings;
};

} // namespace limn
