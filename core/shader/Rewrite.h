#pragma once

#include "core/shader/Uses.h"

// Small changes of a whole program, each of which meets one limit of an engine's language.

namespace limn::shader {

/// What a language cannot express. It ends an export of that code.
struct Inexpressible {
    int line = 0; ///< Encoded.
    QString what;
};

template <class Visit>
void forEachExpression(Program& program, const Visit& visit) {
    for (Statement& item : program.items)
        forEachExpression(item, visit);
}

/// What the roots reach, with no prototypes: uniforms and varyings first, and each other item after those that it uses.
Program inOrderOfUse(Program program, const std::vector<Symbol>& roots);
void replaceVariable(Program& program, const VariableRef& variable, const Expression& by);
/// A call of something that the printed language has under this name.
Expression callNamed(const QString& name, const Type& returned, std::vector<Expression> arguments);

/// A function gets a copy for each texture that it is given, and takes none any more.
void removeSamplerParameters(Program& program, const std::vector<Symbol>& roots);
/// Functions take these globals as parameters. The program's own become locals of the roots, which are functions.
void passGlobals(Program& program, const std::vector<Symbol>& roots,
                 const std::function<bool(const Variable&)>& isPassed);
/// Each constructor converts one value of its own shape, repeats a scalar, or joins parts of its own kind that add up
/// exactly. A matrix is made of columns.
void useExactConstructors(Program& program);
/// `texture` in place of `texture2D`, no projected reads, and `!=` in place of `^^`.
void useCommonSpellings(Program& program);
/// In that function and in loops of varying length, textures are read at their largest level and derivatives are zero.
void removeGradients(Program& program, const FunctionRef& vertexEntry, const std::vector<Symbol>& roots);

} // namespace limn::shader
