#pragma once

#include "core/probe/ValueType.h"

#include <glm/glm.hpp>

#include <span>

// What a probed fragment says of itself, and how that becomes values.

namespace limn {

/// Three numbers, and in `w` the channel that says what they are. A fragment that never ran gives channel 0.
using Note = glm::vec4;

/// As shaders/engine/probe/notes.glsl numbers them.
namespace channel {
constexpr int count = 1;
constexpr int returned = 5; ///< Two for each layer.
constexpr int ofSites = 4096;
} // namespace channel

/// A place in the code that takes notes. Each of its notes has a channel of its own.
struct Site {
    int line = 0;   ///< Encoded.
    QString label;  ///< What is assigned, `return` or a watch's expression. Empty for a condition.
    int watch = -1; ///< Its place among those asked for.
    ValueType type; ///< With no parts, the site only says that it ran.
    int channel = 0;

    int notes() const;
};

/// What a site saw one time that it ran.
struct Reading {
    size_t site = 0;
    std::vector<double> numbers; ///< Those of each part in turn.
};

/// The sites must be in the order of their channels. Notes that make no whole reading are left out.
std::vector<Reading> readingsFrom(std::span<const Note> notes, std::span<const Site> sites);

/// Such as `0.25`, `(1, 0, 0)` or `{distance 3, inside false}`.
QString describeValue(const ValueType& type, std::span<const double> numbers);
QString describeNumbers(std::span<const float> numbers);
/// If the value could be a color: three or four floats, none below 0.
std::optional<glm::vec4> asColor(const ValueType& type, std::span<const double> numbers);

} // namespace limn
