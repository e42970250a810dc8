#include "core/shader/hlsl/Shape.h"

#include "core/shader/Build.h"

#include <map>

namespace limn::shader::hlsl {
namespace {

using Kind = Type::Kind;

const QString rowsField = QStringLiteral("limnRows");

QString nameOf(const Shape& shape) {
    static const QString kinds[] = {"?", "void", "bool", "int", "uint", "float"};
    const QString& stem = kinds[int(shape.kind)];
    if (shape.isMatrix())
        return stem + QString("%1x%2").arg(shape.rows).arg(shape.size);
    return shape.size == 1 ? stem : stem + QString::number(shape.size);
}

std::vector<Shape> allShapes() {
    std::vector<Shape> all;
    for (const Kind kind : {Kind::Bool, Kind::Int, Kind::Uint, Kind::Float})
        for (int size = 1; size <= 4; ++size)
            for (int rows = 0; rows <= 4; ++rows)
                all.push_back({kind, size, rows});
    return all;
}

const Type& matrixStruct(const Shape& shape) {
    static const std::map<QString, Type> all = [] {
        std::map<QString, Type> made;
        for (const Shape& each : allShapes()) {
            Structure structure{nameOf(each)};
            structure.add(build::local(rowsField, types::vector(each.size, each.kind).arrayOf(each.rows)));
            made[structure.name] = Type::of(std::make_shared<const Structure>(structure));
        }
        return made;
    }();
    return all.at(nameOf(shape));
}

bool hasOnlyField(const Type& type, const QString& name) {
    return type.isStruct() && type.structure->fields.size() == 1 && type.structure->fields[0]->name == name;
}

/// Beside a vector, a matrix of one row or column is one too, and so is a float2x2.
Shape joined(Shape first, Shape second) {
    const Kind kind = std::max(first.kind, second.kind);
    if (first.isScalar() || second.isScalar())
        return (first.isScalar() ? second : first).as(kind);
    if (first.isMatrix() == second.isMatrix())
        return {kind, std::min(first.size, second.size), std::min(first.rows, second.rows)};
    const Shape& matrix = first.isMatrix() ? first : second;
    const bool fits = matrix.rows == 1 || matrix.size == 1 || first.count() == second.count();
    return fits ? Shape{kind, std::min(first.count(), second.count())} : Shape();
}

} // namespace

Type Shape::type() const {
    if (!*this || !isMatrix() || isScalar())
        return types::vector(size, kind);
    return kind == Kind::Float && size > 1 && rows > 1 ? Type{kind, size, rows} : matrixStruct(*this);
}

Shape shapeOf(const Type& type) {
    if (type.isPlain())
        return {type.kind, type.rows, type.isMatrix() ? type.columns : 0};
    if (!hasOnlyField(type, rowsField))
        return {};
    const Type& rows = type.structure->fields[0]->type;
    const bool fits = rows.lengths.size() == 1 && rows.lengths[0] <= 4 && rows.element().isPlain();
    const Shape shape{rows.kind, rows.rows, rows.elements()};
    return fits && shape.type() == type ? shape : Shape();
}

Shape commonShape(const std::vector<Expression>& operands) {
    Shape common{Kind::Bool};
    for (const Expression& operand : operands) {
        const Shape shape = shapeOf(operand.type);
        if (!shape || !common)
            return {};
        common = joined(common, shape);
    }
    return common;
}

std::optional<Type> plainTypeNamed(const QString& name) {
    static const QHash<QString, Type> all = [] {
        const std::map<Kind, QStringList> stems{
            {Kind::Bool, {"bool"}},
            {Kind::Int, {"int", "min12int", "min16int"}},
            {Kind::Uint, {"uint", "dword", "min16uint"}},
            {Kind::Float, {"float", "half", "fixed", "double", "min10float", "min16float"}}};
        QHash<QString, Type> made{{"void", types::none}, {"vector", types::vector(4)}, {"matrix", {Kind::Float, 4, 4}}};
        for (const Shape& shape : allShapes())
            for (const QString& stem : stems.at(shape.kind)) {
                made[stem] = {shape.kind};
                made[stem + (shape.isMatrix() ? QString("%1x").arg(shape.rows) : "") + QString::number(shape.size)] =
                    shape.type();
            }
        return made;
    }();
    const auto found = all.find(name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

QString spelled(const Type& type) {
    QString lengths;
    Type inner = type;
    while (inner.isArray() || hasOnlyField(inner, innerArray)) {
        if (inner.isArray())
            lengths += QString("[%1]").arg(inner.elements());
        inner = inner.isArray() ? inner.element() : Type(inner.structure->fields[0]->type);
    }
    return (inner.isPlain() ? nameOf(shapeOf(inner)) : inner.name()) + lengths;
}

Expression rowOf(Expression matrix, Expression at) {
    if (matrix.type.isStruct())
        matrix = build::field(std::move(matrix), rowsField);
    return build::index(std::move(matrix), std::move(at));
}

Expression componentAt(Expression vector, int at) {
    return build::swizzle(std::move(vector), QString(QChar("xyzw"[at])));
}

Expression cellOf(Expression matrix, int row, int column) {
    return componentAt(rowOf(std::move(matrix), build::integer(row)), column);
}

Expression matrixOf(std::vector<Expression> rows) {
    const Type row = rows[0].type;
    const Type type = Shape{row.kind, row.rows, int(rows.size())}.type();
    if (!type.isStruct())
        return build::construct(type, std::move(rows));
    const Type array = row.arrayOf(int(rows.size()));
    return build::construct(type, build::list(build::construct(array, std::move(rows))));
}

void appendScalars(const Expression& value, std::vector<Expression>& scalars) {
    if (value.type.isScalar())
        scalars.push_back(value);
    else if (value.type.isStruct())
        for (const VariableRef& field : value.type.structure->fields)
            appendScalars(build::field(value, field->name), scalars);
    else if (value.type.isVector())
        for (int at = 0; at < value.type.rows; ++at)
            scalars.push_back(componentAt(value, at));
    else if (value.type.isArray() || value.type.isMatrix())
        for (int at = 0; at < value.type.elements(); ++at)
            appendScalars(build::index(value, build::integer(at)), scalars);
}

bool isBuffer(const Type& type) {
    return hasOnlyField(type, bufferElement);
}

bool isHandle(const Type& type) {
    return hasOnlyField(type, handleField) && type.structure->fields[0]->type == types::integer;
}

} // namespace limn::shader::hlsl
