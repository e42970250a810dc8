#include "core/graph/GraphJson.h"

#include "core/base/EnumName.h"

#include <QJsonArray>

#include <algorithm>
#include <array>

namespace limn {
namespace {

template <class Items, class Convert>
QJsonArray listOf(const Items& items, const Convert& convert) {
    QJsonArray list;
    for (const auto& item : items)
        list << convert(item);
    return list;
}

/// Without the members that say nothing.
QJsonObject tidy(QJsonObject object) {
    // All are values, since from Qt 6.8 any value but an array equals an empty QJsonArray.
    static const std::array<QJsonValue, 5> nothing{QJsonValue(), false, QJsonArray(), QJsonObject(), QString("")};
    for (const QString& key : object.keys())
        if (std::ranges::find(nothing, object.value(key)) != nothing.end())
            object.remove(key);
    return object;
}

QJsonValue unlessZero(int number) {
    return number == 0 ? QJsonValue() : number;
}

/// Without a file there are no parameters.
QJsonValue toJson(const Argument& argument, const Effect* file) {
    if (!file || argument.parameter < 0)
        return argument.number;
    return tidy({{"parameter", file->parameters[argument.parameter].name},
                 {"factor", argument.factor == 1 ? QJsonValue() : argument.factor}});
}

QJsonArray toJson(const std::vector<Condition>& conditions, const Effect& file) {
    return listOf(conditions, [&](const Condition& condition) {
        return tidy({{"parameter", file.parameters[condition.parameter].name},
                     {"oneOf", QJsonArray::fromStringList(condition.options)},
                     {"translucent", condition.translucent},
                     {"not", condition.negated}});
    });
}

QJsonArray toJson(const StateRules& rules, const Effect* file) {
    return listOf(rules, [&](const StateRule& rule) {
        return tidy({{"set", nameOf(rule.field)},
                     {"to", toJson(rule.value, file)},
                     {"table", listOf(rule.table, [](double number) { return number; })},
                     {"when", file ? toJson(rule.when, *file) : QJsonArray()}});
    });
}

class Printer {
public:
    explicit Printer(const Graph& graph) : m_graph(graph) {}

    QJsonObject run() const {
        const auto origins = [&](const Origin& each) { return origin(each); };
        return {{"effects", listOf(m_graph.stack.effects, [](const Stack::Entry& entry) { return entry.name; })},
                {"resources", listOf(m_graph.resources, [&](const Resource& each) { return resource(each); })},
                {"passes", listOf(m_graph.passes, [&](const GraphPass& each) { return pass(each); })},
                {"coats", listOf(m_graph.coats, origins)},
                {"overlays", listOf(m_graph.overlays, origins)},
                {"results", writes(m_graph.results)}};
    }

    QJsonArray when(const When& tests) const {
        return listOf(tests, [&](const Test& test) {
            const bool isActive = test.fact == Fact::Active;
            return tidy({{"fact", nameOf(test.fact)},
                         {"not", test.negated},
                         {"effect", index(test.of.effect)},
                         {"pass", index(test.of.pass)},
                         {"queue", unlessZero(test.queue)},
                         {"needs", QJsonArray::fromStringList(namesOf(test.needs))},
                         {"conditions",
                          isActive ? toJson(m_graph.passOf(test.of).conditions, *fileOf(test.of)) : QJsonArray()}});
        });
    }

private:
    static QJsonValue index(int place) { return place < 0 ? QJsonValue() : place; }

    const Effect* fileOf(const Origin& of) const { return of ? m_graph.stack.effects[of.effect].file.get() : nullptr; }

    QJsonObject origin(const Origin& of) const {
        if (!of)
            return {};
        const Pass& own = m_graph.passOf(of);
        return tidy({{"effect", of.effect},
                     {"pass", of.pass},
                     {"function", own.function},
                     {"vertex", own.program ? QString() : own.vertexFunction},
                     {"wholeProgram", own.program != nullptr},
                     {"file", fileOf(of)->files.value(own.line / linesPerFile)},
                     {"line", own.line % linesPerFile}});
    }

    QJsonObject resource(const Resource& own) const {
        const SizeRule& size = own.size;
        return tidy({{"name", own.name},
                     {"format", nameOf(own.format)},
                     {"size", tidy({{"of", size.isOutput   ? "output"
                                           : size.side > 0 ? ""
                                                           : "view"},
                                    {"side", unlessZero(size.side)},
                                    {"marginOfEffect", index(size.marginOf)},
                                    {"spare", unlessZero(size.spare)},
                                    {"divisor", QJsonArray{size.divisor.x, size.divisor.y}}})},
                     {"multisampled", own.multisampled},
                     {"filtered", own.filtered},
                     {"levels", own.levels},
                     {"kept", own.kept},
                     {"fill", nameOf(own.fill)},
                     {"alias", tidy({{"resource", index(own.alias)}, {"when", when(own.aliasWhen)}})},
                     {"storage", QString::fromStdString(own.storage)}});
    }

    QJsonObject writes(const Writes& all) const {
        const auto one = [&](const Write& write) {
            return write
                       ? tidy({{"resource", write.resource}, {"load", nameOf(write.load)}, {"when", when(write.when)}})
                       : QJsonObject();
        };
        return tidy({{"color", one(all.color)},
                     {"ids", one(all.ids)},
                     {"normals", one(all.normals)},
                     {"depth", one(all.depth)}});
    }

    QJsonObject pass(const GraphPass& own) const {
        const Effect* file = fileOf(own.origin);
        const auto binding = [&](const Binding& each) {
            return tidy({{"sampler", QString::fromStdString(each.sampler)},
                         {"resource", each.resource},
                         {"when", when(each.when)}});
        };
        const auto feature = [&](const Switch& each) {
            return tidy({{"define", each.feature.macros().value(0)}, {"when", when(each.when)}});
        };
        const auto length = [&](const Argument& each) { return toJson(each, file); };
        return tidy({{"name", m_graph.labelOf(own)},
                     {"effect", index(own.owner)},
                     {"draws", nameOf(own.draws)},
                     {"queue", unlessZero(own.queue)},
                     {"tileBits", unlessZero(own.tileBits)},
                     {"stencilBit", unlessZero(own.stencilBit)},
                     {"when", when(own.when)},
                     {"program", tidy({{"origin", origin(own.origin)},
                                       {"engineFile", own.engineFile},
                                       {"features", listOf(own.features, feature)}})},
                     {"state", toJson(own.state, file)},
                     {"reads", listOf(own.reads, binding)},
                     {"writes", writes(own.writes)},
                     {"area", tidy({{"round", nameOf(own.area.around)},
                                    {"reaches", QJsonArray{own.area.reaches.x, own.area.reaches.y}},
                                    {"pixels", unlessZero(own.area.pixels)},
                                    {"inMargin", QJsonArray{own.area.inMargin.x, own.area.inMargin.y}}})},
                     {"reach", own.reach ? QJsonValue(listOf(*own.reach, length)) : "unknown"},
                     {"onceAPixel", when(own.onceAPixel.value_or(When()))}});
    }

    const Graph& m_graph;
};

} // namespace

QJsonObject toJson(const Graph& graph) {
    return Printer(graph).run();
}

} // namespace limn
