#pragma once

#include "core/effect/Effect.h"
#include "core/project/Keys.h"

#include <set>

namespace limn {

struct Stage;

/// The keys of one of a look's values.
struct ValueCurve {
    int parameter = 0;
    Curve curve;
    std::vector<Value> held; ///< For each key, if the value does not mix.
};
using ValueCurves = std::vector<ValueCurve>;

Mixing mixingOf(const Parameter& parameter);
/// For the value of one key. It refers to the parameter.
ValueCheck checkFor(const Parameter& parameter);
void playValues(const ValueCurves& curves, double seconds, Look& look);

/// A project's keys with their names looked up, so that playing them reads no file and builds nothing.
struct Animation {
    using Player = std::function<void(Stage& stage, double seconds)>;

    std::vector<Player> players; ///< One for each entry that has keys.
    std::set<double> times;      ///< Of all keys.
    bool movesNodes = false;
    std::map<size_t, ValueCurves> ofMaterials, ofEffects; ///< The keyed ones, by their places in the stage.

    /// `curves` is a list of anything with a `curve`, and `play` takes that list, the stage and the time.
    template <class Curves, class Play>
    void add(Curves curves, const Play& play) {
        if (curves.empty())
            return;
        for (const auto& each : curves)
            for (const Key& key : each.curve.keys())
                times.insert(key.time);
        players.emplace_back(
            [curves = std::move(curves), play](Stage& stage, double seconds) { play(curves, stage, seconds); });
    }
};

} // namespace limn
