#include "core/probe/StoryJson.h"

#include "core/base/EnumName.h"

#include <QJsonArray>

#include <charconv>

namespace limn {
namespace {

/// With the fewest digits that give the same float. JSON has no numbers for NaN and infinity.
QJsonValue floatJson(double number) {
    if (!std::isfinite(number))
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size() - 1, float(number));
    return QByteArray(text.data()).toDouble();
}

template <int size>
QJsonArray vectorJson(const glm::vec<size, float>& vector) {
    QJsonArray numbers;
    for (int index = 0; index < size; ++index)
        numbers.append(floatJson(vector[index]));
    return numbers;
}

QJsonValue valueJson(const WatchValue& value) {
    QJsonArray list;
    QJsonObject members;
    auto number = value.numbers.begin();
    for (const ValuePart& part : value.type->parts) {
        QJsonArray numbers;
        for (int index = 0; index < part.size; ++index, ++number)
            numbers.append(part.isWhole() ? QJsonValue(*number) : floatJson(*number));
        list.append(part.size == 1 ? numbers.first() : QJsonValue(numbers));
        members[part.path.mid(int(part.path.startsWith('.')))] = list.last();
    }
    const QString& path = value.type->parts[0].path;
    return path.isEmpty() ? list.first() : path == "[0]" ? QJsonValue(list) : QJsonValue(members);
}

void addSurface(const std::optional<SurfacePoint>& surface, QJsonObject& json) {
    if (!surface)
        return;
    json["position"] = vectorJson(surface->position);
    json["normal"] = vectorJson(surface->normal);
    json["uv"] = vectorJson(surface->uv);
    json["depth"] = floatJson(surface->depth);
}

QJsonObject visitJson(const Visit& visit) {
    QJsonObject json{{"effect", visit.effect},
                     {"pass", visit.pass},
                     {"file", visit.file},
                     {"line", visit.line},
                     {"result", nameOf(visit.result)},
                     {"after", vectorJson(visit.after)}};
    if (!visit.node.isEmpty())
        json["node"] = visit.node;
    if (!visit.buffer.isEmpty())
        json["buffer"] = visit.buffer;
    if (visit.color)
        json["color"] = vectorJson(*visit.color);
    addSurface(visit.surface, json);
    return json;
}

} // namespace

QJsonObject storyJson(const PixelStory& story, const std::vector<Watch>& watches) {
    QJsonArray history;
    for (const Visit& visit : story.visits)
        history.append(visitJson(visit));
    QJsonArray watched;
    for (int index = 0; index < int(watches.size()); ++index) {
        QJsonArray values;
        for (const WatchValue& value : valuesOfWatch(story.visits, index))
            values.append(valueJson(value));
        const auto& [file, line, expression] = watches[index];
        watched.append(QJsonObject{{"file", file}, {"line", line}, {"expression", expression}, {"values", values}});
    }
    QJsonObject json{{"color", vectorJson(story.color)}, {"history", history}, {"watches", watched}};
    addSurface(story.surface(), json);
    return json;
}

} // namespace limn
