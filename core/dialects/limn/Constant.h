#pragma once

#include "core/dialects/common/SourceText.h"

#include <glm/glm.hpp>

namespace limn {

struct Constant {
    glm::dvec4 numbers{0};
    int components = 1;
    bool whole = false; ///< An int, which divides without a remainder.
};

/// Works out a GLSL initialiser made of literals, constructors, `radians` and + - * /.
std::optional<Constant> evaluateConstant(Tokens tokens);

} // namespace limn
