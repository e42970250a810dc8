#include "core/unity/UnityFiles.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/effect/Library.h"
#include "core/shaderlab/AssetFolder.h"
#include "core/shaderlab/Shader.h"
#include "core/unity/Bake.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace limn::unity {
namespace {

struct Span {
    qsizetype start = 0;
    qsizetype length = 0;

    auto operator<=>(const Span&) const = default;
};

/// New text for parts of a file.
using Edits = std::map<Span, QString>;

QString numberText(double number) {
    return QString::number(number, 'f', 7).remove(QRegularExpression(R"(\.?0+$)"));
}

/// The spans count the characters of `text`, which was read from `original`. Every other byte is kept.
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
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit)
        bytes->replace(byteOrderMark + text.left(edit->first.start).toUtf8().size(),
                       text.mid(edit->first.start, edit->first.length).toUtf8().size(), edit->second.toUtf8());
    return writeFile(path, *bytes, diagnostics);
}

/// The look with the values that fit it.
Look tuned(const std::shared_ptr<const Effect>& effect, const QJsonObject& values, Diagnostics& diagnostics) {
    Look look = Look::withDefaults(effect);
    for (const QString& name : values.keys())
        if (const int index = effect->parameterIndex(name);
            index < 0 || !decodeValue(effect->parameters[index], values[name], look.values[index].numbers).isEmpty())
            diagnostics.warning(effect->files[0], 0, tr("the shader has no place for this value of '%1'").arg(name));
    return look;
}

std::shared_ptr<const Effect> shaderAt(const QString& path, Diagnostics& diagnostics) {
    const ParsedEffect parsed = parseShader(path);
    if (!parsed.effect)
        diagnostics.add(parsed.diagnostics);
    return parsed.effect;
}

/// Returns the names of the values that are now defaults.
std::optional<QStringList> writeShader(const QString& original, const QString& path, const QJsonObject& values,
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
        const bool hasImage =
            parameter.type == Parameter::Type::Texture && !values[parameter.name].toString().isEmpty();
        if (!hasImage &&
            encodeValue(parameter, look.values[index].numbers) == encodeValue(parameter, parameter.initial))
            continue;
        const auto property = std::ranges::find(effect->unity->properties, parameter.name, &Property::name);
        if (hasImage || property == effect->unity->properties.end()) {
            diagnostics.warning(path, 0, tr("a shader cannot hold a default for '%1'").arg(parameter.name));
            continue;
        }
        names << parameter.name;
        QStringList numbers;
        for (int component = 0; component < parameter.components(); ++component)
            numbers << numberText(storedValue(look, index)[component]);
        edits[{property->defaultStart, property->defaultEnd - property->defaultStart}] =
            numbers.size() == 1 ? numbers[0] : '(' + numbers.join(", ") + ')';
    }
    return writeEdited(original, path, edits, *text, diagnostics) ? std::optional(names) : std::nullopt;
}

/// A material in Unity's YAML, with lists in the present form or in that of Unity 5.
class MaterialFile {
public:
    MaterialFile(const QString& path, Diagnostics& diagnostics) : m_path(path) {
        const auto read = readText(path, limits::projectBytes, diagnostics);
        if (!read)
            return;
        text = *read;
        const QString guid = find(R"(m_Shader:\s*\{[^}]*guid:\s*(\w+))").captured(1);
        const QString shader = fileWith(guid);
        if (isShaderFile(shader))
            effect = shaderAt(shader, diagnostics);
        else
            diagnostics.error(path, 0,
                              guid.isEmpty() ? tr("this is no Unity material saved as text")
                              : guid.startsWith("0000000")
                                  ? tr("the material uses a shader that is built into Unity")
                                  : tr("no .shader file in %1 has the GUID %2").arg(assetFolder(path), guid));
    }

    QRegularExpressionMatch find(const QString& pattern) const { return QRegularExpression(pattern).match(text); }

    /// The text of each of a parameter's numbers. Empty if the file has none.
    std::vector<Span> numbersOf(const Parameter& parameter) const {
        const QString number = R"(([-+]?[\d.]+(?:[eE][-+]?\d+)?))";
        const QString pair = R"(\s*\{x: )" + number + ", y: " + number + R"(\})";
        auto match =
            find(keyOf(parameter.name) +
                 (parameter.components() == 1 ? number : QString(R"(\{r: %1, g: %1, b: %1, a: %1\})").arg(number)));
        if (!match.hasMatch() && parameter.name.endsWith("_ST"))
            match = find(keyOf(parameter.name.chopped(3)) + R"(m_Texture:\s*\{[^}]*\}\s*m_Scale:)" + pair +
                         R"(\s*m_Offset:)" + pair);
        std::vector<Span> spans;
        for (int group = 1; group <= match.lastCapturedIndex(); ++group)
            spans.push_back({match.capturedStart(group), match.capturedLength(group)});
        return spans;
    }

    double numberAt(const Span& span) const { return text.mid(span.start, span.length).toDouble(); }
    QString textureGuid(const QString& name) const {
        return find(keyOf(name) + R"(m_Texture:\s*\{[^}]*guid:\s*(\w+))").captured(1);
    }

    QString fileWith(const QString& guid) {
        static const QRegularExpression own(R"(^guid:\s*(\w+))", QRegularExpression::MultilineOption);
        if (m_files.isEmpty() && !guid.isEmpty()) {
            Diagnostics ignored;
            for (const QString& meta : filesBelow(assetFolder(m_path), {"*.meta"}))
                m_files[own.match(readText(meta, limits::projectBytes, ignored).value_or(QString())).captured(1)] =
                    meta.chopped(5);
        }
        return guid.isEmpty() ? QString() : m_files.value(guid);
    }

    QString text;
    std::shared_ptr<const Effect> effect; ///< Null after an error.

private:
    static QString keyOf(const QString& name) {
        return QString(R"((?:- %1:|name: %1\s+second:)\s*)").arg(QRegularExpression::escape(name));
    }

    QString m_path;
    QHash<QString, QString> m_files;
};

Look lookOf(const MaterialFile& file) {
    Look look = Look::withDefaults(file.effect);
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        glm::dvec4& numbers = look.values[index].numbers;
        const std::vector<Span> spans = file.numbersOf(parameter);
        for (int component = 0; component < int(spans.size()); ++component)
            numbers[component] = file.numberAt(spans[component]);
        if (const auto found = file.effect->unity->enumValues.find(index);
            found != file.effect->unity->enumValues.end() && !spans.empty()) {
            const auto choice = std::ranges::find(found->second, numbers.x);
            numbers.x = choice == found->second.end() ? parameter.initial.x : double(choice - found->second.begin());
        }
    }
    const QString enabled = file.find(R"(m_(?:Shader|Valid)Keywords:([^:]*))").captured(1);
    for (const Keyword& keyword : file.effect->unity->keywords)
        if (!keyword.negated && file.numbersOf(file.effect->parameters[keyword.parameter]).empty() &&
            enabled.simplified().split(' ').contains(keyword.name))
            look.values[keyword.parameter].numbers.x = keyword.value;
    return look;
}

QString shippedShader(const QString& effectId) {
    return ":/shaders/unity/effects/" + effectId + ".shader";
}

} // namespace

std::optional<MaterialEntry> readMaterial(const QString& path, Diagnostics& diagnostics) {
    MaterialFile file(path, diagnostics);
    if (!file.effect)
        return std::nullopt;
    MaterialEntry entry{.name = QFileInfo(path).completeBaseName(), .effect = file.effect->files[0]};
    const Look look = lookOf(file);
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        const QString guid = file.textureGuid(parameter.name);
        if (const QString image = file.fileWith(guid); !image.isEmpty())
            entry.values[parameter.name] = image;
        else if (!guid.isEmpty())
            diagnostics.warning(path, 0, tr("the texture of '%1' is not in %2").arg(parameter.name, assetFolder(path)));
        else if (look.values[index].numbers != parameter.initial)
            entry.values[parameter.name] = encodeValue(parameter, look.values[index].numbers);
    }
    if (const auto queue = file.find(R"(m_CustomRenderQueue:\s*(\d+))"); queue.hasMatch())
        entry.queue = queue.captured(1).toInt();
    return entry;
}

bool writeMaterial(const QString& path, const QJsonObject& values, Diagnostics& diagnostics) {
    MaterialFile file(path, diagnostics);
    if (!file.effect)
        return false;
    const Look stored = lookOf(file);
    const Look look = tuned(file.effect, values, diagnostics);
    Edits edits;
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        const bool same = parameter.type == Parameter::Type::Texture
                              ? values[parameter.name].toString() == file.fileWith(file.textureGuid(parameter.name))
                              : encodeValue(parameter, look.values[index].numbers) ==
                                    encodeValue(parameter, stored.values[index].numbers);
        if (same)
            continue;
        const std::vector<Span> spans = file.numbersOf(parameter);
        if (spans.empty())
            diagnostics.warning(path, 0, tr("'%1' is not written; set it in Unity").arg(parameter.name));
        for (int component = 0; component < int(spans.size()); ++component)
            if (const double number = storedValue(look, index)[component]; number != file.numberAt(spans[component]))
                edits[spans[component]] = numberText(number);
    }
    if (keywordsOf(look) != keywordsOf(stored))
        diagnostics.warning(path, 0, tr("the material's list of keywords is left as it is; switch them in Unity too"));
    return writeEdited(path, path, edits, file.text, diagnostics);
}

QStringList writeDefaults(const QString& shaderPath, const QJsonObject& values, Diagnostics& diagnostics) {
    return writeShader(shaderPath, shaderPath, values, diagnostics).value_or(QStringList());
}

bool canExport(const QString& effectId) {
    return QFile::exists(shippedShader(effectId));
}

bool exportToUnity(const Model& model, const QString& effectId, const QJsonObject& values, const QString& glbPath,
                   Diagnostics& diagnostics) {
    if (!canExport(effectId)) {
        diagnostics.error(glbPath, 0, tr("there is no Unity shader for '%1'").arg(effectId));
        return false;
    }
    const Look look = tuned(parseEffect(effectPath(effectId)).effect, values, diagnostics);
    EdgeKind edges = EdgeKind::None;
    for (const Pass& pass : look.effect->passes)
        edges = std::max(edges, passState(pass, look, false).edges);
    // A parameter `width` is the property `_Width`. The choice of edges is in the mesh.
    QJsonObject properties;
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        if (values.contains(parameter.name) && !parameter.choices.contains("polygons"))
            properties['_' + parameter.name.left(1).toUpper() + parameter.name.mid(1)] = values[parameter.name];
    }
    return bakeModel(model, edges, glbPath, diagnostics) &&
           writeShader(shippedShader(effectId), folderOf(glbPath) + '/' + effectId + ".shader", properties,
                       diagnostics);
}

} // namespace limn::unity
