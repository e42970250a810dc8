#include "core/dialects/limn/UniformParser.h"

#include <algorithm>

#include "core/base/Limits.h"
#include "core/base/Names.h"
#include "core/dialects/limn/Literals.h"
#include "core/dialects/limn/ParameterHints.h"
#include "core/effect/Hints.h"

namespace limn {
namespace {

using shader::Node;
using shader::Syntax;
using Type = Parameter::Type;

class UniformParser {
public:
    UniformParser(const EffectSource& source, Diagnostics& diagnostics)
        : m_source(source), m_diagnostics(diagnostics) {}

    void statement(const Syntax& syntax, const Node& declaration) {
        const int lastLine = syntax.tokensOf(declaration).back().line;
        const Node& typeNode = declaration.children[0];
        const QString& typeName = syntax.tokenOf(typeNode).text;
        const qsizetype type = parameterTypeNames().indexOf(typeName);
        if (type < 0)
            return fail(
                syntax.placeOf(typeNode).line,
                tr("a uniform cannot be '%1'; the types are %2").arg(typeName, parameterTypeNames().join(", ")));
        for (const Node& each : declaration.all(Node::Kind::Declarator)) {
            if (each.token < 0 || each.find(Node::Kind::Dimension) || typeNode.find(Node::Kind::Dimension))
                return fail(lastLine, tr("expected 'uniform type name = default;'; arrays are no parameters"));
            declarator(Type(type), syntax.tokensOf(each), lastLine);
        }
    }

    /// A multiplier may be declared after its map, so this waits for the last statement.
    void checkMultipliers() {
        QStringList scalable;
        for (const Parameter& parameter : parameters)
            if (parameter.type <= Type::Vec4)
                scalable << parameter.name;
        for (const auto& [line, name] : m_multipliers)
            if (!scalable.contains(name))
                fail(line, tr("@multiplies names '%1', which is no float or vector parameter.").arg(name) +
                               didYouMean(name, scalable));
    }

    /// A hint may name a parameter that is declared later, so this waits for the last statement.
    void linkParameters() {
        QStringList names;
        for (const Parameter& parameter : parameters)
            names << parameter.name;
        for (const auto& [line, index, hint, name] : m_links) {
            const int other = name.isEmpty() && hint == "fold" ? int(index) : int(names.indexOf(name));
            if (other < 0)
                fail(line, tr("there is no parameter '%1'.").arg(name) + didYouMean(name, names));
            else if (const QString problem = applyLink(parameters[index], hint, other); !problem.isEmpty())
                fail(line, problem);
        }
    }

    std::vector<Parameter> parameters;

private:
    struct Link {
        int line = 0;
        size_t parameter = 0;
        QString hint;
        QString name;
    };

    void fail(int line, const QString& text) { m_source.error(line, text, m_diagnostics); }

    void declarator(Type type, Tokens tokens, int lastLine) {
        const Token& name = tokens[0];
        if (parameters.size() >= limits::parameters)
            return fail(name.line, tr("the effect has more parameters than the limit of %1").arg(limits::parameters));
        if (std::ranges::any_of(parameters, [&](const Parameter& p) { return p.name == name.text; }))
            return fail(name.line, tr("'%1' is declared twice").arg(name.text));

        Parameter parameter{.name = name.text, .label = asLabel(name.text), .type = type};
        parameter.initial = glm::dvec4(type == Type::Texture ? 1 : 0);
        parameter.initializer = {m_source.fileOf(name.line), name.line % linesPerFile, name.end(),
                                 tokens.back().end() - name.end()};
        parameter.hidden = name.text.startsWith("limn"); // the editor's own, such as a number that is being dragged
        if (tokens.size() > 1) {
            shader::Faults faults;
            const auto constant = numbersOf(tokens.subspan(2), faults);
            if (int(constant.size()) != parameter.components() || type == Type::Texture)
                return fail(name.line, tr("the default of '%1' must be a %2 made of plain numbers")
                                               .arg(name.text, parameterTypeNames()[int(type)]) +
                                           (faults.empty() ? QString() : ": " + faults.items()[0].text));
            parameter.initial = glm::dvec4(constant[0]);
            for (int component = 1; component < parameter.components(); ++component)
                parameter.initial[component] = constant[component];
        }
        if (type == Type::Vec3)
            parameter.initial.a = 1;
        readComment(parameter, lastLine);
        if (!parameter.slot.multiplier.isEmpty())
            m_multipliers.emplace_back(lastLine, parameter.slot.multiplier);
        parameters.push_back(parameter);
    }

    void readComment(Parameter& parameter, int line) {
        const auto comment = m_source.comments().find(line);
        if (comment == m_source.comments().end())
            return;
        const QString text = comment->second.text.mid(2);
        for (const Hint& hint : hintsIn(text))
            if (linkHints().contains(hint.name))
                m_links.push_back({line, parameters.size(), hint.name, hint.arguments.trimmed()});
            else if (const QString problem = applyHint(parameter, hint.name, hint.arguments); !problem.isEmpty())
                fail(line, problem);
        parameter.tooltip = withoutHints(text);
    }

    const EffectSource& m_source;
    Diagnostics& m_diagnostics;
    std::vector<Link> m_links;
    std::vector<std::pair<int, QString>> m_multipliers; ///< Each with the line that names it.
};

} // namespace

std::vector<Parameter> parseUniforms(const EffectSource& source, Diagnostics& diagnostics) {
    UniformParser parser(source, diagnostics);
    for (const auto& [syntax, declaration] : source.uniforms())
        parser.statement(*syntax, *declaration);
    parser.checkMultipliers();
    parser.linkParameters();
    return parser.parameters;
}

} // namespace limn
