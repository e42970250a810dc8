#pragma once

#include <QtGlobal>

#include <array>
#include <compare>

namespace limn {

struct Look;

/// Some of an effect's parameters, by their places. Those past the limit of an effect, as a Unity shader has, are no
/// members.
class ParameterSet {
public:
    bool has(size_t index) const { return fits(index) && (m_words.at(index / 64) >> index % 64 & 1) != 0; }
    void set(size_t index, bool member) {
        if (fits(index))
            m_words.at(index / 64) |= quint64(member) << index % 64;
    }
    bool empty() const { return *this == ParameterSet(); }
    auto operator<=>(const ParameterSet&) const = default;

private:
    bool fits(size_t index) const { return index / 64 < m_words.size(); }

    std::array<quint64, 4> m_words{};
};

/// What of a look's values is compiled into its programs.
struct Specialization {
    ParameterSet textures; ///< Those that are set.
    ParameterSet mapped;   ///< Those of them that have a mapping of their own.
    ParameterSet folded;   ///< The numbers that are constants, at their defaults.
    bool tangents = false;

    auto operator<=>(const Specialization&) const = default;
};

Specialization specializationOf(const Look& look);

} // namespace limn
