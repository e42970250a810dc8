#include "core/convert/graph/Globals.h"

#include "core/base/Color.h"
#include "core/base/Json.h"
#include "core/base/Names.h"
#include "core/formats/unity/ImportSettings.h"
#include "core/nodes/Statements.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

namespace types = shader::types;

struct Gradient {
    using Keys = std::vector<std::pair<double, glm::dvec4>>; ///< Each value with its time.

    Keys colors;
    Keys alphas;
    bool isFixed = false; ///< It does not blend.
};

/// A node lists its keys. A property or a slot holds them as Unity's engine does, with times of 16 bits.
Gradient gradientOf(const QJsonObject& data) {
    constexpr double lastTime = 65535;
    constexpr int mostKeys = 8;
    const QJsonValue held = data["m_Value"];
    Gradient gradient{.isFixed = data["m_SerializableMode"].toInt(held["m_Mode"].toInt()) == 1};
    for (const QJsonValue key : data["m_SerializableColorKeys"].toArray())
        gradient.colors.emplace_back(numbersIn(key).w, numbersIn(key));
    for (const QJsonValue key : data["m_SerializableAlphaKeys"].toArray())
        gradient.alphas.emplace_back(numbersIn(key).y, numbersIn(key));
    for (int index = 0; index < mostKeys; ++index) {
        const QString number = QString::number(index);
        const glm::dvec4 key = numbersIn(held["key" + number]);
        if (index < held["m_NumColorKeys"].toInt())
            gradient.colors.emplace_back(held["ctime" + number].toDouble() / lastTime, key);
        if (index < held["m_NumAlphaKeys"].toInt())
            gradient.alphas.emplace_back(held["atime" + number].toDouble() / lastTime, glm::dvec4(key.a));
    }
    return gradient;
}

/// Statements that leave the keys' value at `time` in a new variable.
QString rampOf(const QString& name, const Type& type, const Gradient::Keys& keys, bool isFixed) {
    QString text = "    " + type.name() + ' ' + name + " = " +
                   literal(type, keys.empty() ? glm::dvec4(1) : keys[0].second) + ";\n";
    for (size_t key = 1; key < keys.size(); ++key)
        if (literal(type, keys[key].second) != literal(type, keys[key - 1].second))
            text += QString("    %1 = mix(%1, %2, %3(%4, %5, time));\n")
                        .arg(name, literal(type, keys[key].second), isFixed ? "fixedShare" : "linearShare",
                             numberText(keys[key - 1].first), numberText(keys[key].first));
    return text;
}

/// Of a property, a slot or an asset node.
QString imageGuidOf(const QJsonObject& data) {
    return guidIn(QJsonArray{data["m_Value"], data["m_Texture"], data["m_Cubemap"], data["m_TextureArray"]});
}

} // namespace

Globals::Globals(Draft& ofFile, const QString& path, const unity::GraphMaterial* material)
    : draft(ofFile), m_material(material), m_files(path), m_names{"f", "v", "s", "paint", "move"} {}

QString Globals::takeName(const QString& words) {
    QString stem = nodes::identifierFrom(words, "value");
    if (draft.isTaken(stem))
        stem += "Value";
    QString name = stem;
    while (m_names.contains(name) || draft.isTaken(name))
        name = stem + (stem.back().isDigit() ? "_" : "") + QString::number(++m_lastNumbers[stem] + 1);
    m_names << name;
    return name;
}

QString Globals::takeExactName(const QString& wanted) {
    static const QRegularExpression form(R"(\A(?!limn|gl_|GL_|.*__)[A-Za-z_]\w*\z)");
    if (!wanted.contains(form) || m_names.contains(wanted) || draft.isTaken(wanted))
        return takeName(wanted.startsWith("limn") ? wanted.mid(4) : wanted);
    m_names << wanted;
    return wanted;
}

const Graph& Globals::graphAt(const QString& path) {
    if (!m_graphs.contains(path))
        m_graphs.emplace(path, readGraph(draft, path));
    return m_graphs.at(path);
}

Value Globals::declare(const QString& reference, Declared declared) {
    const Value value{declared.uniform.name, declared.uniform.type};
    m_declared.push_back(std::move(declared));
    return m_byReference[reference] = value;
}

Value Globals::parameterFor(const Property& property) {
    const QString& reference = property.reference.isEmpty() ? property.guid : property.reference;
    if (m_byReference.contains(reference))
        return m_byReference[reference];
    const bool isFlag = property.data["m_KeywordType"].toInt() == 0;
    const Type type = property.type != "Keyword" ? typeNamed(property.type) : isFlag ? types::boolean : types::integer;
    if (type.isMatrix())
        draft.warn(property.source, tr("no parameter can be a matrix, so '%1' is a constant").arg(property.label));
    if (type.isMatrix() || (!type.isPlain() && type != textureType))
        return m_byReference[reference] = defaultOf(type, property.data, property.label, property.source);
    if (drawsScreen && type == textureType && (reference == "_MainTex" || reference == "_BlitTexture"))
        return m_byReference[reference] = {sceneColorTexture, type};

    // Where the author chose no name, Unity's is a type and some digits.
    static const QRegularExpression generated("^$|^[A-Za-z0-9]+_[0-9A-Fa-f]{6,}(_ON)?$");
    Uniform uniform{type, property.reference.contains(generated) ? takeName(property.label) : takeExactName(reference)};
    uniform.hints << (asLabel(uniform.name) == property.label ? QString() : hint("label", property.label))
                  << hint("group", property.category);
    if (type != textureType)
        return addNumber(property, uniform);
    if (property.type != "Texture" && property.type != "Texture2D")
        draft.warn(property.source, tr("Limn has only flat textures, so '%1' is read as one: a cube from a panorama, "
                                       "and a volume or an array from one image")
                                        .arg(property.label));
    return addTexture(reference, uniform, property.data, property.source);
}

Value Globals::addNumber(const Property& property, Uniform uniform) {
    const QJsonObject& data = property.data;
    uniform.initial = numbersIn(data["m_Value"]);
    if (const auto given = m_material ? m_material->numbers(property.reference, uniform.type.rows) : std::nullopt)
        uniform.initial = *given;
    if (property.type == "Color" && data["m_ColorMode"].toInt() == 1) // an HDR color is stored linear
        uniform.initial = Color::fromLinear(uniform.initial).srgb;
    if (property.type == "Color")
        uniform.hints << "@color";
    const glm::dvec4 range = numbersIn(data["m_RangeValues"]);
    if (data["m_FloatType"].toInt() == 1 && range.x != range.y)
        uniform.hints << hint("range",
                              numberText(std::min(range.x, range.y)) + ", " + numberText(std::max(range.x, range.y)));
    if (data["m_FloatType"].toInt() >= 2)
        uniform.hints << "@step(1)";
    QStringList choices;
    for (const QJsonValue entry : data["m_Entries"].toArray())
        choices << entry["displayName"].toString();
    if (uniform.type == types::integer && !choices.isEmpty()) {
        uniform.hints << choiceHint(choices);
        uniform.initial.x = std::clamp(uniform.initial.x, 0.0, double(choices.size() - 1));
    }
    return declare(property.reference.isEmpty() ? property.guid : property.reference, {uniform, property.source});
}

Value Globals::addTexture(const QString& reference, const Uniform& uniform, const QJsonObject& data,
                          const Source& source) {
    QString guid = imageGuidOf(data);
    if (m_material)
        guid = m_material->textureGuid(reference).value_or(guid);
    Declared texture{uniform, source, fileWith(guid)};
    if (!guid.isEmpty() && texture.image.isEmpty())
        draft.warn(source, tr("the image of '%1' is not in the project, so it starts unset").arg(uniform.name));
    const int empty = data["m_DefaultType"].toInt();
    texture.isNormalMap = empty == 3;
    texture.uniform.hints << hint("empty", QStringList{"", "black", "gray", "normal", "gray"}.value(empty));
    Value value = declare(reference, texture);
    if (data["useTilingAndOffset"].toBool()) {
        const auto given = m_material ? m_material->numbers(reference + "_ST", 4) : std::nullopt;
        const Uniform transform{types::vector(4), takeExactName(value.text + "_ST"),
                                given.value_or(glm::dvec4(1, 1, 0, 0)), uniform.hints.filter("@group"),
                                "Tiling, then offset"};
        declare(value.text + "_ST", {transform, source});
    }
    return value;
}

Value Globals::addScriptValue(const QString& reference, const Type& type, const Source& source) {
    draft.warn(source,
               tr("a script or the pipeline would set '%1', so it is a parameter that starts as zero").arg(reference));
    return declare(reference, {{type, takeExactName(reference)}, source});
}

Value Globals::addGradient(const QJsonObject& data, const QString& label, const Source& source) {
    const QByteArray key = compactJson(QJsonArray{data["m_Value"], data["m_SerializableColorKeys"],
                                                  data["m_SerializableAlphaKeys"], data["m_SerializableMode"]});
    if (m_byReference.contains(key))
        return m_byReference[key];
    const Gradient gradient = gradientOf(data);
    const QString name = takeName(label + (label.contains("gradient", Qt::CaseInsensitive) ? "" : " gradient"));
    functions.push_back(
        {"\nvec4 " + name + "(float time) {\n" + rampOf("color", types::vector(3), gradient.colors, gradient.isFixed) +
             rampOf("alpha", types::real, gradient.alphas, gradient.isFixed) + "    return vec4(color, alpha);\n}",
         source});
    return m_byReference[key] = {name, gradientType};
}

Value Globals::defaultOf(const Type& type, const QJsonObject& data, const QString& label, const Source& source) {
    if (type == gradientType)
        return addGradient(data, label, source);
    if (type == samplerType) {
        const QJsonObject state = data["m_Value"].toObject(data);
        return {state.contains("m_filter") ? QString("%1%2").arg(state["m_filter"].toInt()).arg(state["m_wrap"].toInt())
                                           : QString(),
                type};
    }
    if (type == textureType) {
        const QString guid = imageGuidOf(data);
        const QString key = guid + ':' + QString::number(data["m_DefaultType"].toInt());
        const QString words = fileWith(guid).isEmpty() ? label : QFileInfo(fileWith(guid)).completeBaseName();
        return m_byReference.contains(key) ? m_byReference[key]
                                           : addTexture(key, {type, takeName(words)}, data, source);
    }
    if (type.isError())
        source.fail(tr("Limn has no values of the type of '%1'").arg(label));
    return constant(type, data["m_Value"]);
}

Value Globals::interpolator(const QString& name, const Source& source) const {
    if (!interpolators.contains(name))
        source.fail(tr("the vertex stage has no custom interpolator '%1'").arg(name));
    return interpolators[name];
}

void Globals::noteRead(const Value& texture, const Value& sampler, bool isNormalMap, const Source& source) {
    for (Declared& each : m_declared) {
        if (each.uniform.name != texture.text)
            continue;
        each.isNormalMap = each.isNormalMap || isNormalMap;
        each.samplers << sampler.text;
        if (each.samplers.size() > 1 && !sampler.text.isEmpty())
            draft.warn(source,
                       tr("'%1' is read with several samplers, and Limn gives a texture one").arg(texture.text));
    }
}

void Globals::addTextureHints(Declared& texture) {
    unity::ImportSettings settings = unity::readImportSettings(texture.image);
    for (const Diagnostic& problem : settings.diagnostics.items())
        draft.warn({problem.file, problem.line}, problem.text);
    if (settings.options.flipGreen || settings.options.alpha == MapOptions::Alpha::FromGray)
        draft.warn({settings.files.value(0)}, tr("Unity changes this image's green or alpha; Limn takes it as it is"));
    if (const QString state = *std::ranges::max_element(texture.samplers); !state.isEmpty()) {
        settings.sampling.nearest = state[0] == '1';
        settings.sampling.u = settings.sampling.v = Texture::Wrap(std::clamp(state.back().digitValue(), 0, 2));
    }
    QStringList& hints = texture.uniform.hints;
    if (texture.isNormalMap)
        hints.removeIf([](const QString& each) { return each.startsWith("@empty"); });
    hints << (texture.isNormalMap ? "@empty(normal)" : "")
          << (texture.isNormalMap || settings.sampling.isData ? "@data" : "") << samplingHint(settings.sampling)
          << (texture.image.isEmpty() ? QString() : draft.imageHint(texture.image, texture.source));
}

Lines Globals::parameterLines() {
    Lines lines;
    for (Declared& each : m_declared) {
        if (!each.samplers.isEmpty())
            addTextureHints(each);
        if (each.uniform.type != textureType || !each.samplers.isEmpty())
            lines.push_back({each.uniform.text(), each.source});
    }
    return lines;
}

} // namespace limn::convert::graph
