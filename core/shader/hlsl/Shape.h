#pragma once

#include "core/shader/Tree.h"

// HLSL's types as the tree holds them. A matrix's rows are the tree's columns, so that an index means the same in both.
// What GLSL lacks is a struct: a matrix of integers or with a side of 1, and the inner dimensions of an array.

namespace limn::shader::hlsl {

/// A scalar, a vector or a matrix.
struct Shape {
    Type::Kind kind = Type::Kind::Error;
    int size = 1; ///< Of a vector, or of a matrix's row.
    int rows = 0; ///< 0 unless it is a matrix.

    /// False for any other type.
    explicit operator bool() const { return kind != Type::Kind::Error; }
    bool isMatrix() const { return rows > 0; }
    bool isScalar() const { return count() == 1; }
    int count() const { return size * std::max(rows, 1); }
    Shape as(Type::Kind other) const { return {other, size, rows}; }
    Type type() const;
};

Shape shapeOf(const Type& type);
/// What the operands of an operator come to: a scalar is repeated, and the larger is cut to the smaller.
Shape commonShape(const std::vector<Expression>& operands);
/// Such as `half3` or `int2x2`.
std::optional<Type> plainTypeNamed(const QString& name);
/// As HLSL spells it.
QString spelled(const Type& type);

Expression rowOf(Expression matrix, Expression at);
Expression cellOf(Expression matrix, int row, int column);
/// Of a vector, or the scalar itself.
Expression componentAt(Expression vector, int at);
Expression matrixOf(std::vector<Expression> rows);
/// Appends each scalar in it, of any type. The value is repeated in each.
void appendScalars(const Expression& value, std::vector<Expression>& scalars);

/// The only field of the struct that holds an inner dimension of an array.
inline const QString innerArray = QStringLiteral("limnItems");
/// The only field of a texture or a sampler, as shaders/language/intrinsics.hlsl declares them.
inline const QString handleField = QStringLiteral("limnHandle");
bool isHandle(const Type& type);
/// The only field of a compute buffer. Nothing fills one, so all its elements are alike.
inline const QString bufferElement = QStringLiteral("limnElement");
bool isBuffer(const Type& type);

} // namespace limn::shader::hlsl
