#pragma once

#include "core/shader/Naming.h"

namespace limn::shader::glsl {

struct PrintOptions {
    /// For a compiler: `#line` gives each statement its encoded line, and comments are left out.
    bool marksLines = false;
};

/// GLSL 3.30, without `#version`. Uniforms, inputs, outputs and what the program does not declare keep their names.
/// Any other name changes only if GLSL reserves it, or if it would hide or clash with another.
QString print(const Program& program, const PrintOptions& options = {});
/// With every name as it is.
QString print(const Expression& expression);

/// A language that is spelled much as GLSL is.
struct Dialect {
    Naming::Rules names;
    bool isHlsl = false;
    /// The whole declaration of a uniform or a varying, given its printed name. It may be empty.
    std::function<QString(const VariableRef&, const QString& name)> declare;
    /// Fields that only the host reads. Any other that the program never names is left out.
    QSet<const Variable*> keptFields;
};

/// A program as a person would write it.
struct Listing {
    std::vector<std::pair<Symbol, QString>> items;
    Naming names;

    /// The items that the test takes, or else all.
    QString text(const std::function<bool(const Symbol&)>& takes = {}) const;
};

Listing list(const Program& program, const Dialect& dialect);
/// Of a type that is no struct, without an array's lengths.
QString plainTypeName(const Type& type, bool isHlsl);

} // namespace limn::shader::glsl
