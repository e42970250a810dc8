#pragma once

#include "core/shader/Naming.h"

namespace limn::shader::glsl {

/// Appends expressions to a text, with no more brackets than they need.
class ExpressionPrinter {
public:
    /// How tightly an expression binds. Binary operators lie between Conditional and Prefix.
    enum Level { Comma, Assignment, Conditional, Prefix = Conditional + 12, Postfix };

    ExpressionPrinter(const Naming& naming, QString& text, bool isHlsl = false)
        : m_naming(naming), m_text(text), m_isHlsl(isHlsl) {}

    void print(const Expression& expression, int loosest = Comma);
    /// Without an array's lengths.
    QString baseName(const Type& type) const;
    static QString dimensions(const Type& type);

private:
    void printBare(const Expression& expression, int level);
    void printArguments(const Expression& expression);

    const Naming& m_naming;
    QString& m_text;
    bool m_isHlsl;
};

} // namespace limn::shader::glsl
