#pragma once

#include "core/base/Diagnostic.h"
#include "core/effect/Effect.h"
#include "core/shader/Tree.h"

namespace limn {

/// An expression, worked out just before a line runs.
struct Watch {
    QString file; ///< As an effect's `files` has it.
    int line = 0;
    QString expression;

    bool operator==(const Watch&) const = default;
};

/// A watch that has been read at its place in an effect's fragment program.
struct PlacedWatch {
    const shader::Statement* statement = nullptr; ///< It is worked out before this one...
    bool atEnd = false;                           ///< ...or at the end of this block.
    shader::Expression value;
    bool readsAround = false; ///< It may read other pixels than its own.
};

/// Also lets the passes that reach its line read what it reads. Nothing after an error, or if `#if` leaves the line
/// out.
std::optional<PlacedWatch> placeWatch(const Watch& watch, Effect& effect, Diagnostics& diagnostics);

/// Whether it is no vertex function, so that a fragment may run it.
bool canBeProbed(const shader::Statement& item);
/// Whether working it out assigns to something.
bool changesState(const shader::Expression& expression);

} // namespace limn
