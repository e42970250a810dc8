#pragma once

#include "core/base/Diagnostic.h"
#include "core/effect/Effect.h"
#include "core/probe/Outline.h"

namespace limn {

/// An expression, worked out just before a line runs.
struct Watch {
    QString file; ///< As an effect's `files` has it.
    int line = 0;
    QString expression;

    bool operator==(const Watch&) const = default;
};

/// The expression as the effect's code would hold it. Nothing, with an error, if the text could reach beyond a pair
/// of brackets round it.
std::optional<QString> watchCode(const Watch& watch, const Effect& effect, Diagnostics& diagnostics);

/// Lets the passes that reach the statement read what that code reads. An error if one of them cannot. True if the
/// code may read other pixels than its own.
bool meetNeeds(const Watch& watch, const QString& code, const Outline& outline, const Statement& statement,
               Effect& effect, Diagnostics& diagnostics);

} // namespace limn
