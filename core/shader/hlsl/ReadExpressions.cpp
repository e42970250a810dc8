#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/HlslReader.h"

#include <cmath>
#include <limits>

namespace limn::shader::hlsl {
namespace {

using Kind = Node::Kind;

/// The row and the column of each cell in `_m00_m11` or `_11_22`. Empty if the shape lacks one.
std::vector<std::pair<int, int>> cellsIn(const QString& text, const Shape& shape) {
    const QStringList names = text.split('_');
    std::vector<std::pair<int, int>> cells;
    for (const QString& name : names.mid(1)) {
        const int first = name.startsWith('m') ? 0 : 1;
        if (name.size() != 3 - first)
            return {};
        cells.emplace_back(name[1 - first].digitValue() - first, name[2 - first].digitValue() - first);
        const auto [row, column] = cells.back();
        if (row < 0 || row >= shape.rows || column < 0 || column >= shape.size)
            return {};
    }
    return names[0].isEmpty() && cells.size() <= 4 ? cells : decltype(cells)();
}

} // namespace

Expression HlslReader::checked(Expression made, const Place& place, const std::function<QString()>& text) {
    if (!made.isError())
        return made;
    return fail(place,
                m_rules.isSpent() ? tr("the program converts more structs and arrays than the limit allows") : text());
}

Expression HlslReader::expression(const Node& node) {
    using Read = Expression (HlslReader::*)(const Node&);
    static const std::map<Kind, Read> reads{
        {Kind::Name, &HlslReader::name},     {Kind::Number, &HlslReader::number},
        {Kind::Prefix, &HlslReader::unary},  {Kind::Postfix, &HlslReader::unary},
        {Kind::Binary, &HlslReader::binary}, {Kind::Assignment, &HlslReader::binary},
        {Kind::Call, &HlslReader::callAt},   {Kind::Conditional, &HlslReader::conditional},
        {Kind::Member, &HlslReader::member}, {Kind::Index, &HlslReader::index},
        {Kind::Cast, &HlslReader::cast}};
    if (node.kind == Kind::Group)
        return expression(node.children[0]);
    const auto read = reads.find(node.kind);
    if (read == reads.end())
        return fail(node, tr("a value is missing here"));
    Expression made = (this->*read->second)(node);
    made.place = placeOf(node.kind == Kind::Call ? node.children[0] : node);
    return made;
}

Expression HlslReader::converted(Expression value, const Type& type) {
    const Type given = value.type;
    const Place place = value.place;
    if (given.isError() || type.isError())
        return {};
    Expression made = checked(m_rules.converted(std::move(value), type), place, [&] {
        return tr("this is a %1, where a %2 is needed").arg(spelled(given), spelled(type));
    });
    made.place = place;
    return made;
}

void HlslReader::appendListed(const Node& node, Expressions& values) {
    if (node.kind != Kind::List)
        return values.push_back(expression(node));
    for (const Node& inner : node.children)
        appendListed(inner, values);
}

Expression HlslReader::initialValue(const Node& node, Type& type) {
    Expressions values;
    appendListed(node, values);
    if (type.isError() || std::ranges::any_of(values, &Expression::isError)) {
        type = type.numbers() == 0 ? Type() : type;
        return {};
    }
    double given = 0;
    for (const Expression& value : values)
        given += value.type.numbers();
    if (type.isArray() && type.lengths[0] == 0)
        type.lengths[0] =
            int(std::clamp(std::ceil(given / type.element().numbers()), 1.0, 1.0 + limits::shaderNumbers));
    if (node.kind != Kind::List)
        return converted(std::move(values[0]), type);
    return checked(m_rules.assembled(type, std::move(values)), placeOf(node), [&] {
        return tr("a %1 needs %2 numbers, not %3").arg(spelled(type)).arg(type.numbers()).arg(given);
    });
}

Expression HlslReader::name(const Node& node) {
    const QString& text = textOf(node);
    if (text == "true" || text == "false")
        return build::boolean(text == "true");
    VariableRef variable = lookUp<VariableRef>(text);
    if (!variable && lookUp<StructureRef>(text.section("::", 0, -2))) // a static member
        variable = lookUp<VariableRef>(text.section("::", -1));
    if ((!variable || variable->isGlobal) && m_inside && m_inside->takesObject &&
        m_inside->owner.structure->field(text))
        return build::field(build::use(m_function->parameters[0]), text);
    if (!variable && !m_scope->find(text) && !plainTypeNamed(text))
        return failOnceReached(node, tr("there is no variable '%1'."));
    if (!variable || variable->qualifiers.contains("typedef"))
        return fail(node, tr("'%1' is no variable; it needs its arguments, in brackets").arg(text));
    if (variable->type.kind == Type::Kind::Opaque)
        return fail(node, tr("compute buffers that are written to, or hold bytes, are not supported"));
    if (isBuffer(variable->type) && variable->isGlobal)
        warn(variable->place.line, tr("a script would fill the compute buffer '%1'; here it is all zeros").arg(text));
    return build::use(variable);
}

Expression HlslReader::number(const Node& node) {
    const QString& text = textOf(node);
    const auto value = numberIn(text, "fFhHlLuU");
    if (!value)
        return fail(node, tr("'%1' is no number that HLSL knows").arg(text));
    const bool hasFloatSuffix = !text.startsWith("0x", Qt::CaseInsensitive) && QString("fFhH").contains(text.back());
    if (spellsFloat(text) || hasFloatSuffix || *value > std::numeric_limits<quint32>::max())
        return build::literal(*value);
    const bool isUnsigned = text.contains('u', Qt::CaseInsensitive) || *value > std::numeric_limits<qint32>::max();
    return build::literal(*value, isUnsigned ? Type::Kind::Uint : Type::Kind::Int);
}

Expression HlslReader::unary(const Node& node) {
    const QString& text = textOf(node);
    if (text == "-" && node.children[0].kind == Kind::Number && textOf(node.children[0]) == "2147483648")
        return build::integer(std::numeric_limits<qint32>::min());
    Expression operand = expression(node.children[0]);
    const Type type = operand.type;
    const bool counts = text.size() == 2;
    if (type.isError() || (counts && !checkTarget(operand, false)))
        return {};
    Expression made = !counts            ? m_rules.unary(text, std::move(operand))
                      : type.isNumeric() ? build::prefix(text, std::move(operand))
                                         : Expression();
    if (node.kind == Kind::Postfix && !made.isError())
        made.kind = Expression::Kind::Postfix;
    return checked(std::move(made), placeOf(node),
                   [&] { return tr("'%1' does not work on a %2").arg(text, spelled(type)); });
}

/// A program may write to a uniform, and then has a copy of its own.
bool HlslReader::checkTarget(const Expression& target, bool mayBeCells) {
    if (mayBeCells && target.kind == Expression::Kind::Construct && target.type.isVector() &&
        int(target.operands.size()) == target.type.rows)
        return std::ranges::all_of(target.operands, [&](const Expression& cell) { return checkTarget(cell, false); });
    if (target.isError())
        return false;
    const QString reason = Rules::whyNotWritable(target);
    if (!reason.isEmpty())
        fail(target.place.line > 0 ? target.place : m_function ? m_function->place : target.place, reason);
    return reason.isEmpty();
}

Expression HlslReader::binary(const Node& node) {
    const QString& text = textOf(node);
    Expression left = expression(node.children[0]);
    Expression right = expression(node.children[1]);
    const Type first = left.type, second = right.type;
    const bool assigns = node.kind == Kind::Assignment;
    if (first.isError() || second.isError() || (assigns && !checkTarget(left, true)))
        return {};
    if (text == "=")
        return m_rules.assign(std::move(left), converted(std::move(right), first));
    return checked(assigns ? m_rules.assign(std::move(left), std::move(right), text)
                           : m_rules.binary(text, std::move(left), std::move(right)),
                   placeOf(node), [&] {
                       return tr("'%1' does not work on a %2 and a %3").arg(text, spelled(first), spelled(second));
                   });
}

Expression HlslReader::conditional(const Node& node) {
    Expressions parts;
    QStringList names;
    for (const Node& child : node.children) {
        parts.push_back(expression(child));
        names << spelled(parts.back().type);
    }
    if (std::ranges::any_of(parts, &Expression::isError))
        return {};
    return checked(m_rules.conditional(std::move(parts[0]), std::move(parts[1]), std::move(parts[2])), placeOf(node),
                   [&] { return tr("a %1 cannot choose between a %2 and a %3").arg(names[0], names[1], names[2]); });
}

Expression HlslReader::member(const Node& node) {
    Expression whole = expression(node.children[0]);
    const Type type = whole.type;
    const Shape shape = shapeOf(type);
    const QString& letters = textOf(node);
    if (type.isError())
        return {};
    if (type.isStruct() && !shape)
        return fieldAt(node, std::move(whole));
    if (type.isArray() && letters == "Length")
        return build::literal(type.elements(), Type::Kind::Uint);
    Expression made;
    if (const auto cells = cellsIn(letters, shape); !cells.empty()) {
        made = m_rules.withOperands(build::list(std::move(whole)), [&](const Expressions& matrix) {
            Expressions values;
            for (const auto& [row, column] : cells)
                values.push_back(cellOf(matrix[0], row, column));
            return cells.size() == 1 ? values[0]
                                     : build::construct(types::vector(int(cells.size()), shape.kind), values);
        });
    } else if (type.isPlain()) {
        QString plain; // GLSL does not mix the sets of letters
        for (const QChar letter : letters)
            plain += QString("xyzwrgba").contains(letter) ? QChar("xyzw"[componentOf(letter)]) : QChar('?');
        made = build::swizzle(std::move(whole), plain);
    }
    return checked(std::move(made), placeOf(node), [&] { return tr("a %1 has no '.%2'").arg(spelled(type), letters); });
}

Expression HlslReader::index(const Node& node) {
    Expression indexed = expression(node.children[0]);
    Expression at = expression(node.children[1]);
    const Type type = indexed.type;
    const Shape shape = shapeOf(type);
    if (type.isError() || at.isError())
        return {};
    if (isBuffer(type))
        return build::field(std::move(indexed), bufferElement);
    if (isHandle(type))
        return callMethod(placeOf(node), "limnTexel", std::move(indexed), build::list(std::move(at)));
    if (at.type != types::unsignedInteger)
        at = converted(std::move(at), types::integer);
    if (!shape && !type.isArray())
        return fail(node, tr("a %1 takes no index").arg(spelled(type)));
    const int length = shape.isMatrix() ? shape.rows : type.elements();
    if (const auto known = evaluateInteger(at); known && (*known < 0 || *known >= length))
        return fail(node, tr("a %1 has no index %2").arg(spelled(type)).arg(*known));
    if (type.isScalar())
        return indexed;
    Expression element =
        shape.isMatrix() ? rowOf(std::move(indexed), std::move(at)) : build::index(std::move(indexed), std::move(at));
    const bool isInner = element.type.isStruct() && element.type.structure->field(innerArray);
    return isInner ? build::field(std::move(element), innerArray) : element;
}

Expression HlslReader::cast(const Node& node) {
    std::vector<Statement> none;
    const Type type = m_rules.storable(typeOf(node.children[0], none));
    Expression value = expression(node.children[1]);
    const Type given = value.type;
    if (type.isError() || given.isError() || type == types::none)
        return type.isError() ? Expression() : value;
    return checked(m_rules.cast(std::move(value), type), placeOf(node),
                   [&] { return tr("a %1 cannot be cast to a %2").arg(spelled(given), spelled(type)); });
}

} // namespace limn::shader::hlsl
