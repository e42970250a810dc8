#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/HlslReader.h"

namespace limn::shader::hlsl {
namespace {

using Kind = Node::Kind;

template <class Things, class TypeOf>
QString typesOf(const Things& things, TypeOf typeOf) {
    QStringList names;
    for (const auto& thing : things)
        names << spelled(std::invoke(typeOf, thing));
    return names.join(", ");
}

} // namespace

Expression HlslReader::callAt(const Node& node) {
    const Node& callee = node.children[0];
    Expression object = callee.kind == Kind::Member ? expression(callee.children[0]) : build::integer(0);
    Expressions arguments;
    for (const Node& argument : node.children | std::views::drop(1))
        arguments.push_back(expression(argument));
    if (object.isError() || std::ranges::any_of(arguments, &Expression::isError))
        return {};
    const QString& name = textOf(callee);
    if (callee.kind == Kind::Member)
        return callMethod(placeOf(callee), name, std::move(object), std::move(arguments));
    if (callee.kind != Kind::Name)
        return fail(node, tr("only a function or a type can stand before '('; is an operator missing?"));
    if (const std::vector<FunctionRef> methods =
            m_inside ? methodsOf(m_inside->owner, name) : std::vector<FunctionRef>();
        m_inside && !methods.empty()) {
        if (m_inside->takesObject)
            return callMethod(placeOf(callee), name, build::use(m_function->parameters[0]), std::move(arguments));
        return callOneOf(placeOf(callee), name, methods, std::move(arguments));
    }
    if (!lookUp<FunctionRef>(name)) {
        if (const auto type = typeCalled(name))
            return construct(callee, *type, std::move(arguments));
        if (!Rules::isIntrinsic(name))
            return failOnceReached(callee, tr("there is no function '%1'."));
    }
    return call(placeOf(callee), name, std::move(arguments));
}

/// Cg also makes any type of a single value.
Expression HlslReader::construct(const Node& node, const Type& type, Expressions arguments) {
    const QString given = typesOf(arguments, &Expression::type);
    return checked(arguments.size() == 1 ? m_rules.cast(std::move(arguments[0]), type)
                                         : m_rules.assembled(type, std::move(arguments)),
                   placeOf(node), [&] { return tr("a %1 cannot be made from (%2)").arg(spelled(type), given); });
}

std::vector<FunctionRef> HlslReader::methodsOf(const Type& type, const QString& name) const {
    const auto info = type.isStruct() ? m_structInfos.find(type.structure) : m_structInfos.end();
    if (info == m_structInfos.end())
        return {};
    return info->second.methods.contains(name) ? info->second.methods[name] : methodsOf(info->second.base, name);
}

Expression HlslReader::callMethod(const Place& place, const QString& name, Expression object, Expressions arguments) {
    const Type type = object.type;
    if (const Stream* stream = streamOf(type); stream && name == "Append")
        return callOneOf(place, name, {stream->append}, std::move(arguments));
    if (streamOf(type) && name == "RestartStrip")
        return build::call(*glsl::builtIns(), "EndPrimitive");
    if (isBuffer(type) && name == "Load")
        return build::field(std::move(object), bufferElement);
    const std::vector<FunctionRef> methods = methodsOf(type, name);
    if (methods.empty())
        return fail(place, tr("a %1 has no method '%2'").arg(spelled(type), name));
    if (m_functionInfos.at(methods[0].get()).takesObject)
        arguments.insert(arguments.begin(), std::move(object));
    Expression result = callOneOf(place, name, methods, std::move(arguments));
    const Type& texel = m_structInfos.at(type.structure).texel;
    const bool isTexel = !texel.isError() && result.type == types::vector(4) && !name.startsWith("Gather");
    return isTexel ? m_rules.cast(std::move(result), texel) : result;
}

/// Of those that are equally close, the program's own win over the library's, and then the first.
std::pair<FunctionRef, int> HlslReader::closest(const std::vector<FunctionRef>& candidates,
                                                const Expressions& arguments) const {
    std::pair<FunctionRef, int> best{nullptr, std::numeric_limits<int>::max()};
    for (const FunctionRef& candidate : candidates) {
        const auto info = m_functionInfos.find(candidate.get());
        const bool isKnown = info != m_functionInfos.end();
        const size_t count = candidate->parameters.size();
        if (arguments.size() > count || arguments.size() + (isKnown ? info->second.defaults.size() : 0) < count)
            continue;
        int sum = 0;
        for (size_t at = isKnown && info->second.takesObject ? 1 : 0; at < arguments.size() && sum >= 0; ++at) {
            const Variable& parameter = *candidate->parameters[at];
            int distance = Rules::distance(arguments[at].type, parameter.type);
            if (parameter.storage == Variable::Storage::Out && distance < 0)
                distance = Rules::distance(parameter.type, arguments[at].type);
            sum = distance < 0 ? -1 : sum + distance;
        }
        if (sum >= 0 && sum < best.second)
            best = {candidate, sum};
    }
    return best;
}

Expression HlslReader::callChosen(const Place& place, const FunctionRef& function, Expressions arguments) {
    const auto info = m_functionInfos.find(function.get());
    const bool takesObject = info != m_functionInfos.end() && info->second.takesObject;
    const auto missing = qsizetype(function->parameters.size() - arguments.size());
    if (missing > 0)
        arguments.insert(arguments.end(), info->second.defaults.end() - missing, info->second.defaults.end());
    for (size_t at = takesObject ? 1 : 0; at < arguments.size(); ++at)
        if (function->parameters[at]->isWritten() && !checkTarget(arguments[at], false))
            return {};
    if (function->returned.isError() || std::ranges::any_of(arguments, &Expression::isError))
        return {};
    if (takesObject && arguments[0].type != function->parameters[0]->type)
        return checked(m_rules.callOnBase(function, std::move(arguments)), place,
                       [&] { return tr("'%1' is no method of this object").arg(function->name); });
    return checked(m_rules.call(function, std::move(arguments)), place,
                   [&] { return tr("what '%1' writes to an argument does not fit its type").arg(function->name); });
}

Expression HlslReader::callOneOf(const Place& place, const QString& name, const std::vector<FunctionRef>& candidates,
                                 Expressions arguments) {
    if (const FunctionRef chosen = closest(candidates, arguments).first)
        return callChosen(place, chosen, std::move(arguments));
    const FunctionRef nearest = *std::ranges::min_element(candidates, {}, [&](const FunctionRef& candidate) {
        return std::abs(int(candidate->parameters.size()) - int(arguments.size()));
    });
    const auto info = m_functionInfos.find(nearest.get());
    const int skipped = int(info != m_functionInfos.end() && info->second.takesObject);
    return fail(place, tr("'%1' does not take (%2). The nearest takes (%3).")
                           .arg(name, typesOf(arguments | std::views::drop(skipped), &Expression::type),
                                typesOf(nearest->parameters | std::views::drop(skipped), &Variable::type)));
}

Expression HlslReader::call(const Place& place, const QString& name, Expressions arguments) {
    constexpr int changesShape = 16;
    const std::vector<FunctionRef> candidates = m_scope->functions(name);
    if (std::ranges::any_of(arguments, &Expression::isError))
        return {};
    if (!Rules::isIntrinsic(name))
        return candidates.empty() ? fail(place, tr("there is no function '%1'.").arg(name))
                                  : callOneOf(place, name, candidates, std::move(arguments));
    // A program may add overloads to an intrinsic, or replace it.
    const auto [own, distance] = closest(candidates, arguments);
    if (own && distance < changesShape)
        return callChosen(place, own, std::move(arguments));
    const QString given = typesOf(arguments, &Expression::type);
    Expressions spare = own ? arguments : Expressions();
    Expression made = m_rules.intrinsic(name, std::move(arguments));
    if (made.isError() && own)
        return callChosen(place, own, std::move(spare));
    return checked(std::move(made), place, [&] { return tr("'%1' does not take (%2)").arg(name, given); });
}

} // namespace limn::shader::hlsl
