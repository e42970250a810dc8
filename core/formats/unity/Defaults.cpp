#include "core/formats/unity/Defaults.h"

#include "core/dialects/shaderlab/Shader.h"
#include "core/formats/unity/ValueText.h"

namespace limn::unity {

std::optional<QStringList> writeDefaults(const QString& original, const QString& path, const QJsonObject& values,
                                         Diagnostics& diagnostics) {
    const auto effect = shaderAt(original, diagnostics);
    const auto text = effect ? readShaderText(original, diagnostics) : std::nullopt;
    if (!text)
        return std::nullopt;
    const Look look = tuned(effect, values, diagnostics);
    Edits edits;
    QStringList names;
    for (int index = 0; index < int(effect->parameters.size()); ++index) {
        const Parameter& parameter = effect->parameters[index];
        const bool hasImage = parameter.type == Parameter::Type::Texture &&
                              (values[parameter.name].isObject() || !values[parameter.name].toString().isEmpty());
        if (!hasImage &&
            encodeValue(parameter, look.values[index].numbers) == encodeValue(parameter, parameter.initial))
            continue;
        const auto property = std::ranges::find(propertiesOf(*effect), parameter.name, &Property::name);
        if (hasImage || property == propertiesOf(*effect).end()) {
            diagnostics.warning(path, 0, tr("a shader cannot hold a default for '%1'").arg(parameter.name));
            continue;
        }
        names << parameter.name;
        QStringList numbers;
        for (int component = 0; component < parameter.components(); ++component)
            numbers << numberText(unityNumbers(parameter, look.values[index].numbers)[component]);
        edits[{property->defaultStart, property->defaultEnd - property->defaultStart}] =
            numbers.size() == 1 ? numbers[0] : '(' + numbers.join(", ") + ')';
    }
    return writeEdited(original, path, edits, *text, diagnostics) ? std::optional(names) : std::nullopt;
}

} // namespace limn::unity
