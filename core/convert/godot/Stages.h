#pragma once

#include "core/convert/Draft.h"
#include "core/convert/Rules.h"
#include "core/shader/Lexer.h"

namespace limn::convert::godot {

const Rules& rules();

/// `NAME` for each name in a function's code, and `NAME=` if it may be written to. `functions` are the shader's own.
Facts factsOf(Tokens code, const QSet<QString>& functions);

/// What makes one of `vertex`, `fragment` and `light` a function of Limn's.
struct Stage {
    QString signature;
    QStringList start; ///< Declares Godot's inputs and outputs.
    QStringList end;   ///< Hands the outputs on.
};

/// Adds the names that its own lines use to the facts.
Stage stageFor(const QString& name, Facts& facts);

} // namespace limn::convert::godot
