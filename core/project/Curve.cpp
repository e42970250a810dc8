#include "core/base/Color.h"
#include "core/project/Keys.h"

#include <QJsonArray>

namespace limn {
namespace {

/// Returns how many there are.
int readNumbers(const QJsonValue& json, Mixing mixing, glm::dvec4& numbers) {
    if (json.isBool() || json.isDouble()) {
        numbers.x = json.isBool() ? double(json.toBool()) : json.toDouble();
        return 1;
    }
    if (const auto color = mixing == Mixing::Color ? Color::fromHex(json.toString()) : std::nullopt) {
        numbers = color->srgb;
        return 4;
    }
    const QJsonArray array = mixing == Mixing::Hold ? QJsonArray() : json.toArray();
    const int count = int(std::min<qsizetype>(array.size(), 4));
    for (int index = 0; index < count; ++index)
        numbers[index] = array[index].toDouble();
    return count;
}

} // namespace

Curve::Curve(Keys keys, Mixing mixing) : m_keys(std::move(keys)), m_mixing(mixing) {
    m_points.reserve(m_keys.size());
    for (const Key& key : m_keys) {
        glm::dvec4 numbers(0, 0, 0, 1);
        m_components = std::max(m_components, readNumbers(key.value, mixing, numbers));
        m_points.push_back({numbers, mixing == Mixing::Color ? colorToLinear(numbers) : numbers});
    }
}

size_t Curve::indexAt(double seconds) const {
    const auto after = std::ranges::upper_bound(m_keys, seconds, {}, &Key::time);
    return after == m_keys.begin() ? 0 : after - m_keys.begin() - 1;
}

double Curve::fractionAt(double seconds) const {
    const size_t index = indexAt(seconds);
    const Key& key = m_keys[index];
    if (m_mixing == Mixing::Hold || index + 1 == m_keys.size() || seconds <= key.time)
        return 0;
    return key.ease((seconds - key.time) / (m_keys[index + 1].time - key.time));
}

glm::dvec4 Curve::numbersAt(double seconds) const {
    const size_t index = indexAt(seconds);
    const double fraction = fractionAt(seconds);
    if (fraction == 0 || m_points[index].mixable == m_points[index + 1].mixable)
        return m_points[index].numbers;
    const glm::dvec4& from = m_points[index].mixable;
    const glm::dvec4& to = m_points[index + 1].mixable;
    glm::dvec4 mixed = from + (to - from) * fraction;
    if (m_mixing != Mixing::Color)
        return m_mixing == Mixing::WholeNumbers ? glm::round(mixed) : mixed;
    // An ease that overshoots must not make light negative, or a color more than opaque.
    mixed = glm::max(mixed, glm::min(glm::min(from, to), 0.0));
    mixed.a = std::min(mixed.a, std::max({from.a, to.a, 1.0}));
    return Color::fromLinear(mixed).srgb;
}

QJsonValue Curve::valueAt(double seconds) const {
    const size_t index = indexAt(seconds);
    const glm::dvec4 numbers = numbersAt(seconds);
    return numbers == m_points[index].numbers ? m_keys[index].value : asValue(numbers);
}

QJsonValue Curve::asValue(const glm::dvec4& numbers) const {
    const auto tidy = [&](int index) {
        return m_mixing == Mixing::WholeNumbers ? std::round(numbers[index])
                                                : QString::number(numbers[index], 'g', 10).toDouble();
    };
    if (m_mixing == Mixing::Color && std::ranges::all_of(m_keys, [](const Key& key) { return key.value.isString(); }))
        return Color{numbers}.toHex();
    if (m_components == 1)
        return tidy(0);
    QJsonArray array;
    for (int index = 0; index < m_components; ++index)
        array << tidy(index);
    return array;
}

} // namespace limn
