#include "core/probe/Notes.h"

namespace limn {
namespace {

using Kind = ValuePart::Kind;

void addNumbers(const ValuePart& part, std::span<const Note> notes, std::vector<double>& numbers) {
    for (int index = 0; index < part.size; ++index) {
        if (!part.isWhole()) {
            numbers.push_back(notes[index / 3][index % 3]);
            continue;
        }
        const quint32 bits = quint32(notes[index].x) << 16 | quint32(notes[index].y);
        numbers.push_back(part.kind == Kind::Int ? double(qint32(bits)) : double(bits));
    }
}

QString describeNumber(Kind kind, double number) {
    constexpr double mostInDigits = 1e6;
    if (kind == Kind::Bool)
        return number != 0 ? "true" : "false";
    if (std::isnan(number))
        return "NaN";
    if (kind != Kind::Float || (std::abs(number) >= 1000 && std::abs(number) < mostInDigits))
        return QString::number(number, 'f', kind == Kind::Float && number != std::floor(number) ? 1 : 0);
    return QString::number(number, 'g', 4);
}

QString describePart(Kind kind, std::span<const double> numbers) {
    QStringList words;
    for (const double number : numbers)
        words << describeNumber(kind, number);
    return words.size() == 1 ? words[0] : '(' + words.join(", ") + ')';
}

} // namespace

int Site::notes() const {
    int count = 0;
    for (const ValuePart& part : type.parts)
        count += part.notes();
    return std::max(count, 1);
}

std::vector<Reading> readingsFrom(std::span<const Note> notes, std::span<const Site> sites) {
    std::vector<Reading> readings;
    for (size_t at = 0; at < notes.size(); ++at) {
        const auto site = std::ranges::lower_bound(sites, int(notes[at].w), {}, &Site::channel);
        if (site == sites.end() || site->channel != int(notes[at].w))
            continue;
        const size_t last = at + site->notes() - 1;
        if (last >= notes.size() || int(notes[last].w) != site->channel + site->notes() - 1)
            continue;
        Reading& reading = readings.emplace_back(Reading{size_t(site - sites.begin())});
        std::span<const Note> rest = notes.subspan(at);
        for (const ValuePart& part : site->type.parts) {
            addNumbers(part, rest, reading.numbers);
            rest = rest.subspan(part.notes());
        }
    }
    return readings;
}

QString describeValue(const ValueType& type, std::span<const double> numbers) {
    QStringList words;
    const bool isStruct = !type.parts.empty() && type.parts[0].path.contains('.');
    for (const ValuePart& part : type.parts) {
        const QString name = part.path.mid(int(part.path.startsWith('.')));
        words << (isStruct ? name + ' ' : QString()) + describePart(part.kind, numbers.first(part.size));
        numbers = numbers.subspan(part.size);
    }
    return isStruct || words.size() > 1 ? '{' + words.join(", ") + '}' : words.value(0);
}

QString describeNumbers(std::span<const float> numbers) {
    return describePart(Kind::Float, std::vector<double>(numbers.begin(), numbers.end()));
}

std::optional<glm::vec4> asColor(const ValueType& type, std::span<const double> numbers) {
    if (type.parts.size() != 1 || type.parts[0].kind != Kind::Float || numbers.size() < 3 ||
        !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number) && number >= 0; }))
        return std::nullopt;
    return glm::vec4(numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1);
}

} // namespace limn
