#pragma once

#include "core/formats/fbx/Records.h"

namespace limn::fbx {

/// The keys of one number. Times are in seconds.
class Curve {
public:
    struct Key {
        /// One side of a cubic key.
        struct Tangent {
            double slope = 0;
            double weight = 1.0 / 3; ///< Its reach, as a fraction of the time to the neighboring key.
        };

        double time = 0;
        double value = 0;
        quint32 flags = 0; ///< As the file has them. They say how it gets to the next key.
        Tangent left, right;
    };

    Curve(const Record& record, double ticksPerSecond);

    /// In order. It may have none, and then has no value.
    const std::vector<Key>& keys() const { return m_keys; }
    double at(double time) const;
    /// Adds the times of the keys, and of their repetitions between `from` and `to`.
    void addTimes(std::vector<double>& times, double from, double to) const;

private:
    /// What it does before its first key, or after its last.
    struct Extrapolation {
        char mode = 'C';    ///< Constant, Keep the slope, Repeat, Mirror, or Add up the repetitions.
        double repetitions; ///< May be infinite.

        explicit Extrapolation(const Record& record);
        bool repeats() const { return (mode == 'R' || mode == 'M' || mode == 'A') && repetitions > 0; }
    };

    double betweenKeys(double time) const;
    double beyondKeys(double time) const;

    std::vector<Key> m_keys;
    Extrapolation m_before, m_after;
};

} // namespace limn::fbx
