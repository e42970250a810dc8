#include "core/dialects/limn/Literals.h"

#include "core/shader/Evaluate.h"
#include "core/shader/glsl/Glsl.h"

#include <cmath>

namespace limn {

std::vector<double> numbersOf(Tokens tokens) {
    shader::Faults faults;
    return numbersOf(tokens, faults);
}

std::vector<double> numbersOf(Tokens tokens, shader::Faults& faults) {
    const shader::Expression value = shader::glsl::readExpression({tokens.begin(), tokens.end()}, {}, faults);
    const auto numbers = value.type.isScalar() || value.type.isVector() ? shader::evaluate(value) : std::nullopt;
    const auto isFinite = [](double number) { return std::isfinite(number); };
    return numbers && std::ranges::all_of(*numbers, isFinite) ? *numbers : std::vector<double>();
}

} // namespace limn
