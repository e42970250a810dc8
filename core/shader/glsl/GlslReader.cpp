#include "core/shader/glsl/GlslReader.h"

#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Typing.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::shader::glsl {
namespace {

using Storage = Variable::Storage;

/// What GLSL has for a word of HLSL or of Shadertoy. Empty for any other.
QString inGlsl(const QString& name) {
    static const QHash<QString, QString> words{{"lerp", "mix"},
                                               {"frac", "fract"},
                                               {"saturate", "clamp(x, 0.0, 1.0)"},
                                               {"fmod", "mod"},
                                               {"atan2", "atan"},
                                               {"rsqrt", "inversesqrt"},
                                               {"ddx", "dFdx"},
                                               {"ddy", "dFdy"},
                                               {"mul", "a * b"},
                                               {"tex2D", "texture"},
                                               {"tex2Dlod", "textureLod"},
                                               {"clip", "if (x < 0.0) discard;"},
                                               {"rcp", "1.0 / x"},
                                               {"half", "float"},
                                               {"fixed", "float"},
                                               {"double", "float"},
                                               {"Texture2D", "sampler2D"}};
    static const QHash<QString, QString> vectors{{"float", "vec"}, {"half", "vec"},  {"fixed", "vec"},
                                                 {"int", "ivec"},  {"uint", "uvec"}, {"bool", "bvec"}};
    for (auto stem = vectors.begin(); stem != vectors.end(); ++stem) {
        const QString shape = name.startsWith(stem.key()) ? name.mid(stem.key().size()) : QString();
        if (const auto type = Type::named((shape.size() == 3 && *stem == "vec" ? "mat" : *stem) + shape))
            return type->name();
    }
    return words.value(name);
}

QString spellingOf(const Syntax& syntax, const Node& node) {
    return spelling(syntax.tokensOf(node));
}

} // namespace

std::optional<Type> GlslReader::builtInType(const Node& node) {
    return Type::named(textOf(node));
}

QString GlslReader::suggestionFor(const QString& name) const {
    if (const QString word = inGlsl(name); !word.isEmpty())
        return ' ' + tr("That is HLSL; in GLSL, write '%1'.").arg(word);
    static const QStringList common{"float", "vec2", "vec3", "vec4", "int",
                                    "bool",  "void", "mat3", "mat4", "sampler2D"};
    return didYouMean(name, m_scope->names() + common);
}

void GlslReader::qualify(Variable& variable, const Node& type, Context context) {
    static const QHash<QString, Storage> storages{{"const", Storage::Constant}, {"uniform", Storage::Uniform},
                                                  {"in", Storage::In},          {"out", Storage::Out},
                                                  {"inout", Storage::InOut},    {"varying", Storage::InOut}};
    for (const Node& qualifier : type.all(Node::Kind::Qualifier)) {
        const QString& word = textOf(qualifier);
        const Storage storage = storages.value(word);
        const bool fits = context == Context::Global      ? word != "inout"
                          : word == "varying"             ? false
                          : context == Context::Parameter ? storage != Storage::Plain && storage != Storage::Uniform
                                                          : context == Context::Local && storage == Storage::Constant;
        if (word.endsWith('p')) // precision means nothing on the desktop
            continue;
        if (!fits)
            fail(qualifier, tr("'%1' cannot stand here").arg(word));
        else if (storage == Storage::Constant && context == Context::Parameter)
            variable.isReadOnly = true;
        else if (storage != Storage::Plain)
            variable.storage = storage;
        else
            variable.qualifiers << spellingOf(m_syntax, qualifier);
    }
    variable.isReadOnly = variable.isReadOnly || (variable.isGlobal && variable.storage == Storage::In);
    if (variable.type.lengths.size() > 1)
        variable.type = fail(variable.place, tr("GLSL 3.30 has no arrays of arrays")).type;
    if (Type::named(variable.name))
        fail(variable.place, tr("'%1' is a type, so it cannot be a name").arg(variable.name));
}

Expression GlslReader::converted(Expression value, const Type& type) {
    if (value.isError() || type.isError())
        return {};
    if (convertsImplicitly(value.type, type))
        return build::convert(std::move(value), type);
    const bool isConstructible =
        value.type.isPlain() && type.isPlain() && (value.type.isScalar() || value.type.numbers() >= type.numbers());
    return fail(value.place, tr("this is a %1, where a %2 is needed").arg(value.type.name(), type.name()) +
                                 (isConstructible ? tr("; convert it with %1(...)").arg(type.name()) : QString()));
}

Expression GlslReader::initialValue(const Node& node, Type& type) {
    Expression value = expression(node);
    if (type.isArray() && type.lengths[0] == 0)
        type.lengths[0] = value.type.isArray() ? value.type.lengths[0] : 1;
    return converted(std::move(value), type);
}

void GlslReader::readItem(const Node& node, Context context, std::vector<Statement>& output) {
    // `precision highp float;`
    if (node.begin == node.end || !m_syntax.tokens[node.begin].is("precision"))
        Reader::readItem(node, context, output);
}

const Grammar& grammar() {
    static const Grammar rules{{"const", "uniform", "in", "out", "inout", "flat", "smooth", "noperspective", "centroid",
                                "invariant", "highp", "mediump", "lowp", "precision", "varying"}};
    return rules;
}

Program readProgram(std::vector<Token> tokens, ReaderContext context, Faults& faults) {
    if (!context.scope)
        context.scope = builtIns();
    const Syntax syntax = parseProgram(std::move(tokens), grammar(), faults);
    // What is read from broken syntax serves the index. Its faults would only be echoes.
    Faults echoes;
    return GlslReader(syntax, context, faults.empty() ? faults : echoes).program();
}

Expression readExpression(std::vector<Token> tokens, ReaderContext context, Faults& faults) {
    if (!context.scope)
        context.scope = builtIns();
    const Syntax syntax = parseExpression(std::move(tokens), grammar(), faults);
    return faults.empty() ? GlslReader(syntax, context, faults).expression(syntax.root) : Expression();
}

} // namespace limn::shader::glsl
