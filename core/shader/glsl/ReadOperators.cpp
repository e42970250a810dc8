#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Typing.h"
#include "core/shader/glsl/GlslReader.h"

#include <limits>

namespace limn::shader::glsl {
namespace {

using Kind = Node::Kind;

/// An integer beside a float becomes one.
void promote(Expression& operand, const Type& other) {
    if (operand.type.isInteger() && other.isPlain() && other.kind == Type::Kind::Float) {
        const Type wanted = operand.type.as(Type::Kind::Float);
        operand = build::convert(std::move(operand), wanted);
    }
}

QString adviceOn(const QString& text, const Type& left, const Type& right) {
    if (text == "%" && (left.kind == Type::Kind::Float || right.kind == Type::Kind::Float))
        return tr("; for floats, use mod(x, y)");
    if ((text.startsWith('<') || text.startsWith('>')) && left.isVector() && left == right)
        return tr("; for vectors, use lessThan or greaterThan");
    return {};
}

bool areOfOneSet(const QString& letters) {
    return std::ranges::any_of(QStringList{"xyzw", "rgba", "stpq"}, [&](const QString& set) {
        return std::ranges::all_of(letters, [&](QChar letter) { return set.contains(letter); });
    });
}

} // namespace

Expression GlslReader::expression(const Node& node) {
    using Read = Expression (GlslReader::*)(const Node&);
    static const std::map<Kind, Read> reads{
        {Kind::Name, &GlslReader::name},     {Kind::Number, &GlslReader::number},
        {Kind::Prefix, &GlslReader::unary},  {Kind::Postfix, &GlslReader::unary},
        {Kind::Binary, &GlslReader::binary}, {Kind::Assignment, &GlslReader::assignment},
        {Kind::Call, &GlslReader::call},     {Kind::Conditional, &GlslReader::conditional},
        {Kind::Member, &GlslReader::member}, {Kind::Index, &GlslReader::index}};
    if (node.kind == Kind::Group)
        return expression(node.children[0]);
    const auto read = reads.find(node.kind);
    if (read == reads.end())
        return fail(node, node.kind == Kind::List ? tr("GLSL 3.30 has no lists in braces; write float[](1.0, 2.0)")
                                                  : tr("a value is missing here"));
    Expression made = (this->*read->second)(node);
    made.place = placeOf(node.kind == Kind::Call ? node.children[0] : node);
    return made;
}

Expression GlslReader::name(const Node& node) {
    if (textOf(node) == "true" || textOf(node) == "false")
        return build::boolean(textOf(node) == "true");
    return variableAt(node);
}

Expression GlslReader::number(const Node& node) {
    const QString& text = textOf(node);
    const bool isFloat = spellsFloat(text);
    const auto value = numberIn(text, isFloat ? "fF" : "uU");
    if (!value)
        return fail(node, tr("'%1' is no number that GLSL knows").arg(text));
    if (!isFloat && *value > std::numeric_limits<quint32>::max())
        return fail(node, tr("%1 is too large for an int; write it with a point").arg(text));
    Expression made = build::literal(*value, isFloat                                   ? Type::Kind::Float
                                             : text.endsWith('u', Qt::CaseInsensitive) ? Type::Kind::Uint
                                                                                       : Type::Kind::Int);
    made.text = text;
    return made;
}

Expression GlslReader::unary(const Node& node) {
    const QString& text = textOf(node);
    Expression operand = expression(node.children[0]);
    const Type& type = operand.type;
    if (operand.isError() || (text.size() == 2 && !checkAssignable(operand)))
        return {};
    if (text == "!" ? type != types::boolean : text == "~" ? !type.isInteger() : !type.isNumeric())
        return fail(node, tr("'%1' does not work on a %2").arg(text, type.name()));
    Expression made = build::prefix(text, std::move(operand));
    if (node.kind == Kind::Postfix)
        made.kind = Expression::Kind::Postfix;
    return made;
}

Expression GlslReader::operate(const Node& node, const QString& text, Expression left, Expression right) {
    if (left.isError() || right.isError())
        return {};
    const Type leftType = left.type;
    const Type rightType = right.type;
    if (text != ",") {
        promote(left, rightType);
        promote(right, leftType);
    }
    Expression made = build::binary(text, std::move(left), std::move(right));
    if (made.isError())
        fail(node, tr("'%1' does not work on a %2 and a %3").arg(text, leftType.name(), rightType.name()) +
                       adviceOn(text, leftType, rightType));
    return made;
}

Expression GlslReader::binary(const Node& node) {
    Expression left = expression(node.children[0]);
    return operate(node, textOf(node), std::move(left), expression(node.children[1]));
}

Expression GlslReader::assignment(const Node& node) {
    const QString& text = textOf(node);
    Expression target = expression(node.children[0]);
    Expression value = expression(node.children[1]);
    if (!checkAssignable(target) || value.isError())
        return {};
    const Type targetType = target.type;
    const Type valueType = value.type;
    if (text == "=")
        return build::assign(std::move(target), converted(std::move(value), targetType));
    promote(value, targetType);
    Expression made = build::assign(std::move(target), std::move(value), text);
    if (made.isError())
        fail(node, tr("'%1' does not work on a %2 and a %3").arg(text, targetType.name(), valueType.name()) +
                       adviceOn(text.chopped(1), targetType, valueType));
    return made;
}

Expression GlslReader::conditional(const Node& node) {
    Expression condition = converted(expression(node.children[0]), types::boolean);
    Expression ifTrue = expression(node.children[1]);
    Expression ifFalse = expression(node.children[2]);
    promote(ifTrue, ifFalse.type);
    promote(ifFalse, ifTrue.type);
    if (ifTrue.type != ifFalse.type && !ifTrue.isError() && !ifFalse.isError())
        return fail(
            node,
            tr("the two sides of ':' must have one type, not %1 and %2").arg(ifTrue.type.name(), ifFalse.type.name()));
    return build::conditional(std::move(condition), std::move(ifTrue), std::move(ifFalse));
}

Expression GlslReader::member(const Node& node) {
    Expression whole = expression(node.children[0]);
    const Type type = whole.type;
    const QString& letters = textOf(node);
    if (m_context.index)
        m_context.index->accesses.push_back({m_syntax.tokens[node.children[0].end].place(), type});
    if (type.isError() || letters == ".")
        return {};
    if (type.isStruct())
        return fieldAt(node, std::move(whole));
    Expression made =
        type.isVector() && areOfOneSet(letters) ? build::swizzle(std::move(whole), letters) : Expression();
    return made.isError() ? fail(node, tr("a %1 has no '.%2'").arg(type.name(), letters)) : made;
}

Expression GlslReader::index(const Node& node) {
    Expression indexed = expression(node.children[0]);
    return elementAt(node, std::move(indexed), expression(node.children[1]));
}

} // namespace limn::shader::glsl
