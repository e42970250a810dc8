#pragma once

#include "core/shader/Tree.h"

namespace limn {

/// A scalar or a vector inside a value.
struct ValuePart {
    enum class Kind { Float, Int, Uint, Bool };

    QString path; ///< Such as `.normal` or `[2]`. Empty for the value itself.
    Kind kind = Kind::Float;
    int size = 1;

    bool isWhole() const { return kind == Kind::Int || kind == Kind::Uint; }
    int notes() const { return isWhole() ? size : (size + 2) / 3; }
};

struct ValueType {
    std::vector<ValuePart> parts; ///< None if it holds no numbers, or too many.
};

/// Sets `type`, and returns an expression for each of its parts.
std::vector<shader::Expression> splitValue(const shader::Expression& value, ValueType& type);

} // namespace limn
