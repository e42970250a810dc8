#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Typing.h"
#include "core/shader/glsl/GlslReader.h"

namespace limn::shader::glsl {
namespace {

using Kind = Node::Kind;

QString typesOf(const std::vector<Expression>& arguments) {
    QStringList names;
    for (const Expression& argument : arguments)
        names << argument.type.name();
    return names.join(", ");
}

/// The one that takes the most of the arguments.
FunctionRef nearest(const std::vector<FunctionRef>& candidates, const std::vector<Expression>& arguments) {
    return *std::ranges::max_element(candidates, {}, [&](const FunctionRef& candidate) {
        size_t score = candidate->parameters.size() == arguments.size() ? 100 : 0;
        for (size_t at = 0; at < std::min(arguments.size(), candidate->parameters.size()); ++at)
            score += convertsImplicitly(arguments[at].type, candidate->parameters[at]->type) ? 2 + size_t(at == 0) : 0;
        return score;
    });
}

} // namespace

Expression GlslReader::call(const Node& node) {
    const Node& callee = node.children[0];
    std::vector<Expression> arguments;
    for (const Node& argument : node.children | std::views::drop(1))
        arguments.push_back(expression(argument));
    if (callee.kind == Kind::Member) {
        const Type type = expression(callee.children[0]).type;
        if (textOf(callee) == "length" && arguments.empty() && type.isArray())
            return build::integer(type.elements());
        return type.isError() ? Expression()
                              : fail(callee, tr("a %1 has no method '%2'").arg(type.name(), textOf(callee)));
    }
    const Node& named = callee.kind == Kind::Index ? callee.children[0] : callee;
    const std::optional<Type> type = named.kind == Kind::Name ? typeNamed(named) : std::nullopt;
    if (type)
        return construct(named, callee.kind == Kind::Index ? type->arrayOf(lengthOf(callee.children[1])) : *type,
                         std::move(arguments));
    if (callee.kind != Kind::Name)
        return fail(node, tr("only a function or a type can stand before '('; is an operator missing?"));
    return callFunction(callee, std::move(arguments));
}

Expression GlslReader::callFunction(const Node& name, std::vector<Expression> arguments) {
    const std::vector<FunctionRef> candidates = m_scope->functions(textOf(name));
    if (candidates.empty())
        return m_scope->find(textOf(name)) ? fail(name, tr("'%1' is a variable, not a function").arg(textOf(name)))
                                           : failUnknown(name, tr("there is no function '%1'."));
    const FunctionRef chosen = chooseOverload(candidates, arguments);
    mention(name, chosen ? chosen : nearest(candidates, arguments));
    if (std::ranges::any_of(arguments, &Expression::isError))
        return {};
    if (!chosen)
        return fail(name, tr("'%1' does not take (%2). The nearest is '%3'.")
                              .arg(textOf(name), typesOf(arguments), nearest(candidates, arguments)->signature()));
    for (size_t at = 0; at < arguments.size(); ++at) {
        if (chosen->parameters[at]->isWritten() && !checkAssignable(arguments[at]))
            return {};
        arguments[at] = build::convert(std::move(arguments[at]), chosen->parameters[at]->type);
    }
    return build::call(chosen, std::move(arguments));
}

Expression GlslReader::construct(const Node& node, Type type, std::vector<Expression> arguments) {
    if (std::ranges::any_of(arguments, &Expression::isError))
        return {};
    if (type.isPlain())
        return constructPlain(node, type, std::move(arguments));
    if (type.isArray() && type.lengths[0] == 0)
        type.lengths[0] = int(arguments.size());
    const size_t wanted = type.isArray() ? type.lengths[0] : type.isStruct() ? type.structure->fields.size() : 0;
    if (wanted == 0 || type.kind == Type::Kind::Opaque || type.kind == Type::Kind::Void)
        return fail(node, tr("a %1 cannot be made from values").arg(type.name()));
    if (arguments.size() != wanted)
        return fail(node, tr("a %1 needs %2 values, not %3").arg(type.name()).arg(wanted).arg(arguments.size()));
    for (size_t at = 0; at < wanted; ++at)
        arguments[at] =
            converted(std::move(arguments[at]), type.isArray() ? type.element() : type.structure->fields[at]->type);
    return build::construct(type, std::move(arguments));
}

Expression GlslReader::constructPlain(const Node& node, const Type& type, std::vector<Expression> arguments) {
    double given = 0;
    for (const Expression& argument : arguments) {
        if (!argument.type.isPlain() || (type.isMatrix() && argument.type.isMatrix() && arguments.size() > 1))
            return fail(node, tr("a %1 cannot be made from (%2)").arg(type.name(), typesOf(arguments)));
        given += argument.type.numbers();
    }
    // One scalar fills a vector or a diagonal, and one matrix any other.
    const bool fills = arguments.size() == 1 && (given == 1 || (type.isMatrix() && arguments[0].type.isMatrix()));
    if (!fills && (given < type.numbers() || given - arguments.back().type.numbers() >= type.numbers()))
        return fail(node, tr("a %1 needs %2 numbers, not %3").arg(type.name()).arg(type.numbers()).arg(given));
    return build::construct(type, std::move(arguments));
}

} // namespace limn::shader::glsl
