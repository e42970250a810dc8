#pragma once

#include "core/project/KeyOwners.h"
#include "core/stage/Assets.h"

#include <set>

// What the timeline lists and does. Each edit takes the list as it was when its gesture began.

namespace limn {

/// Finds a value again after the project has changed.
struct ValueId {
    QString owner;
    QString name;
    bool isParameter = false; ///< Else it is a field of its owner.

    bool operator==(const ValueId&) const = default;
    bool operator<(const ValueId& other) const {
        return std::tie(owner, name, isParameter) < std::tie(other.owner, other.name, other.isParameter);
    }
};

struct KeyedValue {
    ValueId id;
    QString label;
    std::optional<Curve> curve; ///< Nothing if its keys are wrong.
    int effect = -1;            ///< Its owner's index in the effect stack, or -1 for any other owner.
};
using KeyedValues = std::vector<KeyedValue>;
/// A value, and the time of one of its keys.
using KeySelection = std::set<std::pair<ValueId, double>>;

/// Those of one owner stand together.
KeyedValues keyedValues(Project project, Assets& assets);
/// Of the keys of all values, or nothing if none lies that way.
std::optional<double> nextKeyTime(const KeyedValues& values, double seconds, bool backward);

/// Changes each selected key, which then replaces any other at its time. Returns where they are now.
KeySelection changeKeys(Project& project, const KeyedValues& values, const KeySelection& selection,
                        const std::function<void(Key&, const Curve&)>& change);
/// A value that loses its last key stays as it is at that time.
void deleteKeys(Project& project, const KeyedValues& values, const KeySelection& selection, double seconds);
/// Takes all keys off a value, right or wrong.
void deleteAllKeys(Project& project, const KeyedValue& value, double seconds);
/// A key with the value that it has at that time.
KeySelection addKey(Project& project, const KeyedValue& value, double seconds);

/// As text for the clipboard.
QString copyKeys(const KeyedValues& values, const KeySelection& selection);
/// Puts the earliest at that time, each on the value that it came from. Keys of one value go onto `current` instead,
/// if they suit it. Returns those that found a place.
KeySelection pasteKeys(Project& project, Assets& assets, const QString& text, double seconds,
                       const std::optional<ValueId>& current);

} // namespace limn
