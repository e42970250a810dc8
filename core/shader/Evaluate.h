#pragma once

#include "core/shader/Tree.h"

namespace limn::shader {

/// Whether GLSL takes it as a constant expression.
bool isConstant(const Expression& expression);
/// A constant's scalars in order, in double precision. Nothing if it is no constant, multiplies matrices, or calls a
/// function that is not in the table of Evaluate.cpp.
std::optional<std::vector<double>> evaluate(const Expression& expression);
/// The same for a scalar that is an integer.
std::optional<qint64> evaluateInteger(const Expression& expression);

/// The number as that kind of scalar holds it: an integer is cut off and wraps at 32 bits.
double asKind(double number, Type::Kind kind);
/// On scalars of one kind. Nothing for another operator, or an integer's division by zero.
std::optional<double> applyOperator(const QString& text, double operand, Type::Kind kind);
std::optional<double> applyOperator(const QString& text, double left, double right, Type::Kind kind);

/// A literal in C's decimal, octal or hexadecimal form, which may end in some of the `suffixes`.
std::optional<double> numberIn(const QString& text, const char* suffixes);
/// Whether such a literal has a point or an exponent.
bool spellsFloat(const QString& text);

} // namespace limn::shader
