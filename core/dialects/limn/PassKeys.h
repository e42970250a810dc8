#pragma once

#include "core/effect/Effect.h"

#include <map>

namespace limn {

/// A key of `#pragma pass` whose arguments are literals or parameters.
struct PassKey {
    enum class Takes { Word, Words, Number, Flag, Parameters };

    QString name;
    Takes takes;
    QStringList words;
};

const std::vector<PassKey>& passKeys();

/// The arguments of the keys that one pass has.
using PassSettings = std::map<QString, std::vector<Argument>>;

/// What the keys mean, as rules. `asSurface` gives a material's defaults: opaque, back faces culled, depth written.
StateRules stateRules(const PassSettings& settings, const Pass& pass, const Effect& effect, bool asSurface);

} // namespace limn
