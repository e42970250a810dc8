#include "core/scene/TrackFitting.h"

#include <array>
#include <numeric>

namespace limn {
namespace {

using Numbers = std::vector<double>;
using Interpolation = Track::Interpolation;

/// Where a stretch is tested. No whole number of turns looks like rest at all of them.
constexpr std::array probes{0.1127, 0.5, 0.8371};

/// The shortest time that counts, which floats still resolve. A jump takes this long.
double instantAt(double seconds) {
    return std::max(1e-5, 3e-7 * seconds);
}

double dot(const Numbers& a, const Numbers& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The sum of the terms, each times its factor.
Numbers combined(std::initializer_list<std::pair<double, const Numbers*>> terms) {
    Numbers sum(terms.begin()->second->size());
    for (const auto& [factor, numbers] : terms)
        for (size_t index = 0; index < sum.size(); ++index)
            sum[index] += factor * (*numbers)[index];
    return sum;
}

struct Key {
    double time = 0;
    Numbers value;
    Numbers slopeIn, slopeOut; ///< Empty for flat ones.
    bool jumps = false;        ///< From the key before.
};

class Fitter {
public:
    Fitter(const TrackSource& source, bool turns) : m_source(source), m_turns(turns) {}

    /// False if straight lines were asked for, and do not fit.
    bool fit(const std::vector<double>& times, bool curved) {
        m_curved = curved;
        keys = {{0, m_source(0)}};
        return std::all_of(times.begin() + 1, times.end(), [&](double time) { return addStretch(time); });
    }

    /// The largest difference of a number. For rotations, about half their angle in radians.
    double distance(const Numbers& a, const Numbers& b) const {
        const double sign = m_turns && dot(a, b) < 0 ? -1 : 1;
        double most = 0;
        for (size_t index = 0; index < a.size(); ++index)
            most = std::max(most, std::abs(a[index] - sign * b[index]));
        return most;
    }

    std::vector<Key> keys;

private:
    /// A rotation is given the sign that lies nearer to `near`.
    Numbers valueAt(double time, const Numbers& near) const {
        Numbers value = m_source(time);
        return m_turns && dot(value, near) < 0 ? combined({{-1, &value}}) : value;
    }

    /// `reach` is how far the stretch moves.
    double tolerance(double reach, double span) const {
        const Key& from = keys.back();
        const double rounding = reach * instantAt(from.time + span) / span;
        // Where there is a key for each frame, straight lines may cut the corners a little.
        const bool isLoose = !m_curved && span < 1.0 / 23;
        if (m_turns)
            return (isLoose ? 3e-3 : 2e-4) + rounding;
        return (isLoose ? 2e-2 : 2e-4) * reach + 2e-6 * std::sqrt(dot(from.value, from.value)) + 1e-7 + rounding;
    }

    Numbers straight(const Numbers& from, const Numbers& to, double fraction) const {
        const double angle = m_turns ? std::acos(std::min(dot(from, to), 1.0)) : 0;
        if (angle < 1e-3)
            return combined({{1 - fraction, &from}, {fraction, &to}});
        return combined({{std::sin((1 - fraction) * angle) / std::sin(angle), &from},
                         {std::sin(fraction * angle) / std::sin(angle), &to}});
    }

    /// Whether `between`, a function of the fraction of the way, follows the source from the last key to `to`.
    template <class Between>
    bool follows(const Key& to, const Between& between) const {
        const Key& from = keys.back();
        double reach = distance(from.value, to.value);
        double error = 0;
        for (const double fraction : probes) {
            const Numbers value = m_source(std::lerp(from.time, to.time, fraction));
            reach = std::max(reach, distance(from.value, value));
            error = std::max(error, distance(between(fraction), value));
        }
        return !(error > tolerance(reach, to.time - from.time));
    }

    bool addStraight(double time) {
        Key to{time, valueAt(time, keys.back().value)};
        const bool fits = follows(to, [&](double fraction) { return straight(keys.back().value, to.value, fraction); });
        if (fits)
            keys.push_back(std::move(to));
        return fits;
    }

    /// The cubic through the ends and the thirds. With `anyway`, also if it does not fit.
    bool addCubic(double time, bool anyway) {
        const Key& from = keys.back();
        const double span = time - from.time;
        const Numbers early = valueAt(from.time + span / 3, from.value);
        const Numbers late = valueAt(time - span / 3, early);
        Key to{time, valueAt(time, late)};
        const Numbers out = combined({{-5.5, &from.value}, {9, &early}, {-4.5, &late}, {1, &to.value}});
        const Numbers in = combined({{5.5, &to.value}, {-9, &late}, {4.5, &early}, {-1, &from.value}});
        const bool fits = follows(to, [&](double t) {
            const double blend = t * t * (3 - 2 * t);
            const Numbers value = combined(
                {{1 - blend, &from.value}, {blend, &to.value}, {t * (1 - t) * (1 - t), &out}, {t * t * (t - 1), &in}});
            return m_turns ? combined({{1 / std::sqrt(dot(value, value)), &value}}) : value;
        });
        if (fits) {
            keys.back().slopeOut = combined({{1 / span, &out}});
            to.slopeIn = combined({{1 / span, &in}});
        }
        if (fits || anyway)
            keys.push_back(std::move(to));
        return fits || anyway;
    }

    /// Halves the way until cubics fit.
    void addCurves(double time, int depth) {
        constexpr int deepest = 14;
        const double span = time - keys.back().time;
        if (addCubic(time, depth == deepest || span < 40 * instantAt(time)))
            return;
        addCurves(time - span / 2, depth + 1);
        addCurves(time, depth + 1);
    }

    bool addStretch(double end) {
        if (m_curved ? addCubic(end, false) : addStraight(end))
            return true;
        const double start = keys.back().time;
        const double instant = instantAt(end);
        // It jumps if it changes far more in the instant beside a key than in the next one.
        const auto jumpsAt = [&](double time, double step) {
            const Numbers beside = m_source(time + step);
            return distance(m_source(time), beside) > 4 * distance(beside, m_source(time + 2 * step)) + tolerance(0, 1);
        };
        const auto jumpTo = [&](double time) {
            keys.push_back({.time = time, .value = valueAt(time, keys.back().value), .jumps = true});
        };
        if (jumpsAt(start, instant))
            jumpTo(start + instant);
        const bool endJumps = jumpsAt(end, -instant);
        if (m_curved)
            addCurves(endJumps ? end - instant : end, 0);
        else if (!addStraight(endJumps ? end - instant : end))
            return false;
        if (endJumps)
            jumpTo(end);
        return true;
    }

    const TrackSource& m_source;
    bool m_turns;
    bool m_curved = false;
};

/// Sorted, from 0 to the length, and far enough apart for a jump to fit between them.
std::vector<double> tidied(std::vector<double> times, double length) {
    std::ranges::sort(times);
    std::vector<double> kept{0};
    for (const double time : times)
        if (time > kept.back() + 3 * instantAt(time) && time < length - 3 * instantAt(length))
            kept.push_back(time);
    if (length > 3 * instantAt(length))
        kept.push_back(length);
    return kept;
}

/// Drops the straight keys that add nothing, and says how to join the others.
Interpolation thinOut(std::vector<Key>& keys) {
    const auto holds = [&](size_t index) { return keys[index].value == keys[index - 1].value; };
    bool onlyJumps = true;
    for (size_t index = 1; index < keys.size(); ++index)
        onlyJumps = onlyJumps && (keys[index].jumps || holds(index));
    std::vector<Key> kept{keys[0]};
    for (size_t index = 1; index < keys.size(); ++index)
        if (!holds(index) || (index + 1 == keys.size() ? kept.size() > 1 : !onlyJumps && !holds(index + 1)))
            kept.push_back(keys[index]);
    keys = std::move(kept);
    return onlyJumps && keys.size() > 1 ? Interpolation::Step : Interpolation::Linear;
}

} // namespace

Track fitTrack(int node, Track::Property property, const TrackSource& source, std::vector<double> times,
               double length) {
    times = tidied(std::move(times), length);
    Fitter fitter(source, property == Track::Property::Rotation);
    Track track{node, property, Interpolation::Spline};
    if (fitter.fit(times, false))
        track.interpolation = thinOut(fitter.keys);
    else
        fitter.fit(times, true);
    for (Key& key : fitter.keys) {
        const size_t slopes = track.interpolation == Interpolation::Spline ? key.value.size() : 0;
        key.slopeIn.resize(slopes);
        key.slopeOut.resize(slopes);
        track.seconds.push_back(float(key.time));
        for (const Numbers* numbers : {&key.slopeIn, &key.value, &key.slopeOut})
            track.values.insert(track.values.end(), numbers->begin(), numbers->end());
    }
    return track;
}

} // namespace limn
