#include "core/formats/unity/ValueText.h"

#include "core/base/Color.h"
#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/shaderlab/Properties.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/project/Keys.h"

#include <QRegularExpression>
#include <ranges>

namespace limn::unity {

QString numberText(double number) {
    return QString::number(number, 'f', 7).remove(QRegularExpression(R"(\.?0+$)"));
}

glm::dvec4 unityNumbers(const Parameter& parameter, const glm::dvec4& numbers) {
    if (!isStoredLinear(parameter))
        return storedValue(parameter, numbers);
    return {srgbToLinear(numbers.r), srgbToLinear(numbers.g), srgbToLinear(numbers.b), numbers.a};
}

bool writeEdited(const QString& original, const QString& path, const Edits& edits, const QString& text,
                 Diagnostics& diagnostics) {
    auto bytes = readFile(original, limits::projectBytes, diagnostics);
    if (!bytes)
        return false;
    if (!bytes->endsWith(text.toUtf8())) {
        diagnostics.error(original, 0, tr("the file is not UTF-8, and so is left as it is"));
        return false;
    }
    const qsizetype byteOrderMark = bytes->size() - text.toUtf8().size();
    for (const auto& edit : std::views::reverse(edits))
        bytes->replace(byteOrderMark + text.left(edit.first.start).toUtf8().size(),
                       text.mid(edit.first.start, edit.first.length).toUtf8().size(), edit.second.toUtf8());
    return writeFile(path, *bytes, diagnostics);
}

Look tuned(const std::shared_ptr<const Effect>& effect, const QJsonObject& values, Diagnostics& diagnostics) {
    Look look = Look::withDefaults(effect);
    for (const QString& name : values.keys())
        if (const int index = effect->parameterIndex(name);
            index < 0 || !decodeValue(effect->parameters[index], values[name], look.values[index].numbers).isEmpty())
            diagnostics.warning(effect->files[0], 0,
                                (isKeyed(values[name]) ? tr("'%1' has keys, which Unity's files cannot hold")
                                                       : tr("the shader has no place for this value of '%1'"))
                                    .arg(name));
    return look;
}

std::shared_ptr<const Effect> shaderAt(const QString& path, Diagnostics& diagnostics) {
    const ParsedEffect parsed = parseShader(path);
    if (!parsed.effect)
        diagnostics.add(parsed.diagnostics);
    return parsed.effect;
}

} // namespace limn::unity
