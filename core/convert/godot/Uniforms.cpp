#include "core/convert/godot/Uniforms.h"

#include "core/base/Color.h"
#include "core/base/Names.h"
#include "core/convert/Spelling.h"
#include "core/dialects/limn/Literals.h"

namespace limn::convert::godot {
namespace {

/// The tokens before the first such one.
Tokens upTo(Tokens tokens, const char* symbol) {
    return tokens.first(std::ranges::find(tokens, symbol, &Token::text) - tokens.begin());
}

/// At the commas outside brackets. No part is empty.
std::vector<Tokens> split(Tokens tokens) {
    std::vector<Tokens> parts;
    int depth = 0;
    size_t start = 0;
    for (size_t at = 0; at <= tokens.size(); ++at) {
        if (at < tokens.size() && (depth > 0 || !tokens[at].is(",")))
            depth += int(tokens[at].is("(")) - int(tokens[at].is(")"));
        else if (const size_t first = std::exchange(start, at + 1); first < at)
            parts.push_back(tokens.subspan(first, at - first));
    }
    return parts;
}

QString rampHint(const Given& given, bool isColor) {
    QStringList stops;
    for (const auto& [at, value] : given.stops) {
        // A gradient's stops are sRGB, and the shader gets them decoded.
        const Color color = isColor ? Color{value} : Color::fromLinear(value);
        stops << numberText(at) + ' ' +
                     (given.isCurve ? numberText(value.x) : Color{glm::clamp(color.srgb, 0.0, 1.0)}.toHex());
    }
    return hint(given.isCurve ? "curve" : "gradient", stops.join(", "));
}

} // namespace

/// `uniform type name[length] : hints = initial`
struct Uniforms::Declaration {
    Declaration(Tokens tokens, const Source& source) {
        const auto head = upTo(tokens, "=");
        initial = tokens.subspan(std::min(head.size() + 1, tokens.size()));
        const auto named = upTo(head, ":");
        for (const Tokens each : split(head.subspan(std::min(named.size() + 1, head.size()))))
            hints[each[0].text] = each.size() > 3 ? split(each.subspan(2, each.size() - 3)) : std::vector<Tokens>();
        for (size_t at = 0; at < named.size(); ++at) {
            isGlobal = isGlobal || named[at].is("global");
            if (named[at].is("[")) {
                length = upTo(named.subspan(at + 1), "]");
                at += length.size();
            } else if (named[at].isName()) {
                typeName = std::exchange(name, named[at].text);
            }
        }
        if (typeName.isEmpty() || typeName == "uniform")
            source.fail(tr("expected 'uniform type name'"));
    }

    bool has(const QString& start) const {
        return std::ranges::any_of(hints.keys(), [&](const QString& each) { return each.startsWith(start); });
    }

    QString typeName, name;
    Tokens length; ///< Empty unless it is an array.
    QMap<QString, std::vector<Tokens>> hints;
    Tokens initial;
    bool isGlobal = false;
};

Uniforms::Uniforms(Draft& draft, const Values& values) : m_draft(draft), m_values(values) {
    m_constants.define("PI", "3.14159265");
    m_constants.define("TAU", "6.28318531");
    m_constants.define("E", "2.71828183");
}

void Uniforms::noteConstant(Tokens tokens) {
    for (const Tokens declarator : split(tokens))
        if (const Tokens head = upTo(declarator, "="); !head.empty() && head.size() < declarator.size())
            m_constants.define(head.back().text, '(' + spelling(declarator.subspan(head.size() + 1)) + ')');
}

void Uniforms::startGroup(Tokens tokens) {
    QStringList names;
    for (const Token& token : tokens.subspan(1))
        if (token.isName())
            names << asLabel(token.text);
    m_group = names.join(": ");
}

glm::dvec4 Uniforms::evaluate(Tokens tokens, const Source& source) {
    std::vector<Token> plain;
    shader::Faults faults;
    m_constants.expansion.expand(tokens, plain, faults);
    const std::vector<double> numbers = numbersOf(plain);
    if (numbers.empty())
        source.fail(tr("'%1' cannot be worked out from plain numbers").arg(spelling(tokens)));
    glm::dvec4 value(numbers[0]);
    for (int index = 0; index < std::min(int(numbers.size()), 4); ++index)
        value[index] = numbers[index];
    return value;
}

QStringList Uniforms::numberHints(const Declaration& declaration, const Source& source) {
    QStringList hints;
    if (declaration.has("source_color") && (declaration.typeName == "vec3" || declaration.typeName == "vec4"))
        hints << "@color";
    std::vector<double> range;
    for (const Tokens argument : declaration.hints.value("hint_range"))
        range.push_back(evaluate(argument, source).x);
    if (range.size() > 1 && float(range[0]) != float(range[1]))
        hints << hint("range",
                      numberText(std::min(range[0], range[1])) + ", " + numberText(std::max(range[0], range[1])));
    if (range.size() > 2 && float(range[2]) > 0)
        hints << hint("step", numberText(range[2]));
    QStringList choices;
    for (const Tokens argument : declaration.hints.value("hint_enum"))
        choices << spelling(argument).remove('"');
    // Limn's choices count from 0, so those with numbers of their own stay a plain int.
    if (!choices.isEmpty() && choices.filter(":").isEmpty())
        hints << choiceHint(choices);
    return hints;
}

QStringList Uniforms::textureHints(const Declaration& declaration, const Given& given, const Source& source) {
    if (declaration.typeName != "sampler2D")
        m_draft.warn(source, tr("'%1' is a %2, and Limn has only flat textures: a cube is read from a panorama, and a "
                                "volume or an array from one image")
                                 .arg(declaration.name, declaration.typeName));
    const bool isColor = declaration.has("source_color");
    if (!given.stops.empty())
        return {rampHint(given, isColor)};
    const bool hasFilter = declaration.has("filter_");
    const auto wrap = declaration.has("repeat_disable") ? Texture::Wrap::Clamp : Texture::Wrap::Repeat;
    QStringList hints{isColor ? "" : "@data",
                      samplingHint({.u = wrap,
                                    .v = wrap,
                                    .nearest = declaration.has("filter_nearest"),
                                    .mipmaps = !hasFilter || !declaration.hints.keys().filter("_mipmap").isEmpty()}),
                      given.image.isEmpty() ? QString() : m_draft.imageHint(given.image, given.source)};
    for (const auto& [ofGodot, empty] : {std::pair("hint_normal", "normal"),
                                         {"hint_roughness_normal", "normal"},
                                         {"hint_default_black", "black"},
                                         {"hint_default_transparent", "clear"}})
        if (declaration.hints.contains(ofGodot))
            hints << hint("empty", empty);
    return hints;
}

/// A matrix that nothing sets is the identity, and anything else zero.
QString Uniforms::constantText(const Declaration& declaration, const shader::Type& type, const Given& given,
                               const Source& source) {
    constexpr double longest = 4096;
    const bool isArray = !declaration.length.empty();
    QString value = type.name() + (type.isMatrix() ? "(1.0)" : "(0)");
    if (given.numbers && type.columns == 1 && !isArray) {
        value = literal(type, *given.numbers);
    } else if (!declaration.initial.empty()) {
        value = spelling(declaration.initial).replace('{', type.name() + "[](").replace('}', ')');
    } else if (isArray) {
        const int length = int(std::clamp(evaluate(declaration.length, source).x, 1.0, longest));
        value = type.name() + "[](" + QStringList(length, value).join(", ") + ')';
    }
    return "const " + type.name() + ' ' + declaration.name + (isArray ? '[' + spelling(declaration.length) + ']' : "") +
           " = " + value + ';';
}

Uniforms::Result Uniforms::convert(Tokens tokens, const QString& written, const QString& tooltip,
                                   const Source& source) {
    const Declaration declaration(tokens, source);
    const QString& name = declaration.name;
    for (const auto& [ofGodot, type] : {std::pair<QString, QString>("hint_screen_texture", "ScreenTexture"),
                                        {"hint_depth_texture", "DepthTexture"},
                                        {"hint_normal_roughness_texture", "NormalTexture"}})
        if (declaration.hints.contains(ofGodot))
            return {QString("const %1 %2 = %1(true); // %3").arg(type, name, asComment(tooltip)), name, type};

    const bool isTexture = declaration.typeName.contains("sampler");
    const auto type = shader::Type::named(isTexture ? "sampler2D" : declaration.typeName);
    if (!type || (isTexture && !declaration.length.empty()))
        source.fail(tr("'%1' has a type that no parameter can have").arg(name));
    if (declaration.isGlobal)
        m_draft.warn(source, tr("the project's settings give '%1' its value, and those are not read").arg(name));

    const Given given = m_values.value(written);
    const bool isParameter = isTexture || type->isScalar()
                                 ? type->kind != shader::Type::Kind::Uint
                                 : type->isVector() && type->kind == shader::Type::Kind::Float;
    if (!isParameter || !declaration.length.empty()) {
        m_draft.warn(source, tr("no parameter can have the type of '%1', so it is a constant").arg(name));
        return {constantText(declaration, *type, given, source) + " // " + asComment(tooltip), name};
    }

    Uniform uniform{.type = *type, .name = name, .tooltip = tooltip};
    uniform.hints = isTexture ? textureHints(declaration, given, source) : numberHints(declaration, source);
    uniform.hints << hint("group", m_group) << (written == name ? QString() : hint("label", asLabel(written)));
    uniform.initial.a = double(uniform.hints.contains("@color"));
    if (!isTexture && !declaration.initial.empty())
        uniform.initial = evaluate(declaration.initial, source);
    uniform.initial = given.numbers.value_or(uniform.initial);
    return {uniform.text(), name};
}

} // namespace limn::convert::godot
