#include "core/formats/fbx/Curve.h"

#include "core/base/Diagnostic.h"
#include "core/formats/Bezier.h"

#include <algorithm>
#include <bit>

namespace limn::fbx {
namespace {

using Key = Curve::Key;
/// The slopes of the way to the next key, then its packed weights. For a TCB key: tension, continuity and bias.
using Attributes = std::array<float, 4>;

namespace flag {
constexpr quint32 constant = 0x2;
constexpr quint32 cubic = 0x8;
constexpr quint32 takesNext = 0x100; // of a constant key
constexpr quint32 tcb = 0x200;
constexpr quint32 userTangents = 0x400;
constexpr quint32 flatBesideEqual = 0x1000;
constexpr quint32 timeIndependent = 0x2000;
constexpr quint32 neverOvershoots = 0x4000;
constexpr quint32 weightedRight = 0x1000000;
constexpr quint32 weightedNextLeft = 0x2000000;
} // namespace flag

bool isCubic(const Key& key) {
    return (key.flags & (flag::constant | flag::cubic)) == flag::cubic;
}

/// Text stores these floats as the integers of their bits. Taken for bits, a small integer would be no slope at all.
std::vector<float> attributesOf(const Record& record) {
    if (record.holdsFloats())
        return record.numbers<float>();
    std::vector<float> floats;
    for (const double number : record.numbers<double>()) {
        const bool isBits = number == std::floor(number) && (std::abs(number) >= 1 << 23 || floats.size() % 4 == 2);
        floats.push_back(isBits ? std::bit_cast<float>(quint32(wholeOf(number))) : float(number));
    }
    return floats;
}

/// Flags and attributes are stored once for each run of keys that share them.
std::vector<Attributes> spreadRuns(const Record& record, std::vector<Key>& keys) {
    const std::vector<int> flags = record["KeyAttrFlags"].numbers<int>();
    const std::vector<int> lengths = record["KeyAttrRefCount"].numbers<int>();
    std::vector<float> data = attributesOf(record["KeyAttrDataFloat"]);
    data.resize(4 * flags.size());
    std::vector<Attributes> attributes;
    for (size_t run = 0; run < flags.size(); ++run) {
        for (int left = run < lengths.size() ? lengths[run] : 1; left > 0 && attributes.size() < keys.size(); --left) {
            keys[attributes.size()].flags = quint32(flags[run]);
            attributes.push_back({data[4 * run], data[4 * run + 1], data[4 * run + 2]});
        }
    }
    attributes.resize(keys.size());
    return attributes;
}

/// Weights are ten-thousandths, two in one word.
void applyStoredTangents(Key& key, Key& next, const Attributes& attributes) {
    const auto weights = std::bit_cast<quint32>(attributes[2]);
    const auto sane = [](float slope) { return std::isfinite(slope) ? slope : 0; };
    key.right.slope = sane(attributes[0]);
    next.left.slope = (key.flags & flag::tcb) != 0 ? 0 : sane(attributes[1]);
    if ((key.flags & flag::weightedRight) != 0)
        key.right.weight = std::min((weights & 0xffff) / 1e4, 1.0);
    if ((key.flags & flag::weightedNextLeft) != 0)
        next.left.weight = std::min((weights >> 16) / 1e4, 1.0);
}

double slopeBetween(const Key& from, const Key& to) {
    return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/// Kochanek and Bartels' tangents. At an end, `before` or `after` is the key itself.
void applyTcb(const Key& before, Key& key, const Key& after, const Attributes& attributes) {
    const auto [tension, continuity, bias, unused] = attributes;
    const double share = (1.0 - tension) * (&before == &key || &after == &key ? 1 : 0.5);
    const double in = slopeBetween(before, key) * (1 + bias) * share;
    const double out = slopeBetween(key, after) * (1 - bias) * share;
    key.left.slope = in * (1 - continuity) + out * (1 + continuity);
    key.right.slope = in * (1 + continuity) + out * (1 - continuity);
}

/// What an auto bias beyond 500 percent adds to a slope, in the direction of `toward`.
double excessOf(const Key& key, double autoBias, double toward) {
    const double excess = (key.flags & flag::timeIndependent) != 0 ? 0 : std::max(std::abs(autoBias) / 100 - 5, 0.0);
    return std::copysign(40 * excess * excess, std::abs(toward) > 1e-5 ? toward : autoBias);
}

/// The slope of a key whose tangents follow its neighbors. `autoBias` is in percent, toward the way out.
double automaticSlope(const Key& before, const Key& key, const Key& after, double autoBias) {
    const double in = slopeBetween(before, key);
    const double out = slopeBetween(key, after);
    const bool isEnd = &before == &key || &after == &key;
    if ((key.flags & flag::flatBesideEqual) != 0 && (isEnd ? in + out == 0 : in == 0 || out == 0))
        return 0;
    if (isEnd)
        return (key.flags & flag::neverOvershoots) != 0 ? 0 : in + out + excessOf(key, autoBias, 0);
    double slope = slopeBetween(before, after);
    if ((key.flags & flag::timeIndependent) == 0 && after.time > before.time) {
        slope = (slope + glm::mix(in, out, (key.time - before.time) / (after.time - before.time))) / 2;
        const double toward = (autoBias > 0 ? out : in) - slope;
        slope += toward * std::abs(autoBias) / 100 + excessOf(key, autoBias, toward);
    }
    if ((key.flags & flag::neverOvershoots) == 0)
        return slope;
    const double sign = slope < 0 ? -1 : 1;
    const double steepest =
        std::min(sign * in / std::max(key.left.weight, 1e-4), sign * out / std::max(key.right.weight, 1e-4));
    return sign * std::clamp(steepest, 0.0, std::abs(slope));
}

void findTangents(std::vector<Key>& keys, const std::vector<Attributes>& attributes) {
    Key beyond;
    for (size_t index = 0; index < keys.size(); ++index) {
        Key& key = keys[index];
        const bool isLast = index + 1 == keys.size();
        const Key& before = keys[index - size_t(index > 0)];
        Key& after = isLast ? key : keys[index + 1];
        if (!isCubic(key)) {
            key.right.slope = (key.flags & flag::constant) != 0 ? 0 : slopeBetween(key, after);
            (isLast ? beyond : after).left.slope = key.right.slope;
            continue;
        }
        applyStoredTangents(key, isLast ? beyond : after, attributes[index]);
        if ((key.flags & flag::tcb) != 0) {
            applyTcb(before, key, after, attributes[index]);
        } else if ((key.flags & flag::userTangents) == 0) { // what is stored for a slope is then its auto bias
            key.left.slope = automaticSlope(before, key, after, -key.left.slope);
            key.right.slope = automaticSlope(before, key, after, key.right.slope);
        }
    }
}

} // namespace

Curve::Extrapolation::Extrapolation(const Record& record) : repetitions(INFINITY) {
    if (const Field type = record["Type"].field(); type.kind == Field::Kind::Number)
        mode = char(type.whole);
    else if (!type.bytes.isEmpty())
        mode = type.bytes[0];
    if (const Record& count = record["Repetition"]; count && count.field().whole >= 0)
        repetitions = double(count.field().whole);
}

Curve::Curve(const Record& record, double ticksPerSecond)
    : m_before(record["Pre-Extrapolation"]), m_after(record["Post-Extrapolation"]) {
    const std::vector<double> ticks = record["KeyTime"].numbers<double>();
    const std::vector<double> values = record["KeyValueFloat"].numbers<double>();
    if (ticks.size() != values.size())
        throw Fault{tr("the file is damaged: a curve has %1 values for %2 keys").arg(values.size()).arg(ticks.size()),
                    record.name.data()};
    for (size_t index = 0; index < ticks.size(); ++index) {
        if (!std::isfinite(ticks[index]) || (index > 0 && ticks[index] < ticks[index - 1]))
            throw Fault{tr("the file is damaged: the keys of a curve are out of order"), record.name.data()};
        m_keys.push_back({ticks[index] / ticksPerSecond, values[index]});
    }
    findTangents(m_keys, spreadRuns(record, m_keys));
}

double Curve::at(double time) const {
    return time < m_keys.front().time || time > m_keys.back().time ? beyondKeys(time) : betweenKeys(time);
}

double Curve::betweenKeys(double time) const {
    constexpr double rounding = 1e-9; // a key's time, counted from a clip's start and back, must still find it
    const auto next = std::ranges::upper_bound(m_keys, time + rounding, {}, &Key::time);
    const Key& key = next == m_keys.begin() ? *next : *(next - 1);
    if (next == m_keys.end() || time <= key.time + rounding)
        return key.value;
    if ((key.flags & flag::constant) != 0)
        return (key.flags & flag::takesNext) != 0 ? next->value : key.value;
    const double span = next->time - key.time;
    if (!isCubic(key))
        return key.value + (next->value - key.value) * (time - key.time) / span;
    const glm::dvec2 from(key.time, key.value);
    const glm::dvec2 to(next->time, next->value);
    return bezierAt({from, from + glm::dvec2(1, key.right.slope) * key.right.weight * span,
                     to - glm::dvec2(1, next->left.slope) * next->left.weight * span, to},
                    time);
}

double Curve::beyondKeys(double time) const {
    const bool isBefore = time < m_keys.front().time;
    const Extrapolation& extrapolation = isBefore ? m_before : m_after;
    const Key& near = isBefore ? m_keys.front() : m_keys.back();
    const Key& far = isBefore ? m_keys.back() : m_keys.front();
    if (extrapolation.mode == 'K')
        return near.value + (isBefore ? near.right : near.left).slope * (time - near.time);
    if (!extrapolation.repeats() || near.time == far.time)
        return near.value;
    const double periods = std::min((time - near.time) / (near.time - far.time), extrapolation.repetitions);
    const double done = std::min(std::floor(periods), extrapolation.repetitions - 1);
    const bool runsBack = extrapolation.mode == 'M' && std::fmod(done, 2) == 0;
    const double value = betweenKeys(glm::mix(far.time, near.time, runsBack ? 1 - (periods - done) : periods - done));
    return extrapolation.mode == 'A' ? value + (near.value - far.value) * (done + 1) : value;
}

void Curve::addTimes(std::vector<double>& times, double from, double to) const {
    constexpr double mostRepeatedKeys = 100'000;
    const double first = m_keys.front().time;
    const double last = m_keys.back().time;
    const auto count = [&](const Extrapolation& extrapolation, double reach) {
        const double most = std::min(extrapolation.repetitions, mostRepeatedKeys / double(m_keys.size()));
        return extrapolation.repeats() && last > first ? int(std::clamp(std::ceil(reach / (last - first)), 0.0, most))
                                                       : 0;
    };
    for (int period = -count(m_before, first - from); period <= count(m_after, to - last); ++period) {
        const bool runsBack = period % 2 != 0 && (period < 0 ? m_before : m_after).mode == 'M';
        for (const Key& key : m_keys)
            times.push_back((runsBack ? first + last - key.time : key.time) + period * (last - first));
    }
}

} // namespace limn::fbx
