#include "core/export/hosted/HostedSurfaces.h"

#include "core/base/Limits.h"

namespace limn {
namespace {

/// A key's time, or all that lies between it and the next.
struct Moment {
    double from = 0;
    bool after = false;
    Look look;
};

std::vector<Moment> momentsOf(const Look& look, const ValueCurves& curves) {
    std::set<double> times;
    for (const ValueCurve& each : curves)
        for (const Key& key : each.curve.keys())
            times.insert(key.time);
    if (times.empty())
        return {{0, false, look}};
    std::vector<Moment> moments;
    for (auto time = times.begin(); time != times.end(); ++time) {
        playValues(curves, *time, moments.emplace_back(Moment{*time, false, look}).look);
        if (const auto next = std::next(time); next != times.end())
            playValues(curves, (*time + *next) / 2, moments.emplace_back(Moment{*time, true, look}).look);
    }
    return moments;
}

/// One program then serves all of them.
Specialisation sharedBy(const std::vector<Moment>& moments) {
    std::vector<Specialisation> all(moments.size());
    std::ranges::transform(moments, all.begin(), specialisationOf, &Moment::look);
    Specialisation shared{.tangents = std::ranges::any_of(all, &Specialisation::tangents)};
    for (size_t index = 0; index < moments[0].look.values.size(); ++index) {
        shared.textures.set(index, std::ranges::any_of(all, [&](const auto& own) { return own.textures.has(index); }));
        shared.mapped.set(index, all[0].mapped.has(index));
        shared.folded.set(index, std::ranges::all_of(all, [&](const auto& own) { return own.folded.has(index); }));
    }
    return shared;
}

void specialise(Surface& surface, const Look& material, const Specialisation& values) {
    const auto change = [&](Style& style) {
        for (size_t layer = 0; layer < style.looks.size(); ++layer) {
            const Look*& look = style.looks[layer];
            style.recipe.layers[layer].values = look == &material ? values : openSpecialisation(*look);
            look = look == &material ? nullptr : look;
        }
    };
    std::ranges::for_each(surface.styles, change);
    change(surface.shape);
    change(surface.colored);
    if (surface.stippled)
        change(*surface.stippled);
}

/// All else of a surface follows from these.
bool areAlike(const Surface& a, const Surface& b) {
    return a.queue == b.queue && std::ranges::equal(a.styles, b.styles, [](const Style& x, const Style& y) {
               return x.recipe.layers == y.recipe.layers && x.state == y.state && x.edges == y.edges;
           });
}

} // namespace

Specialisation openSpecialisation(const Look& look) {
    const std::vector<Parameter>& parameters = look.effect->parameters;
    const bool allFit = std::ranges::count(parameters, Parameter::Type::Texture, &Parameter::type) <= limits::textures;
    Specialisation open = specialisationOf(look);
    open.folded = {};
    for (size_t index = 0; index < parameters.size(); ++index)
        open.textures.set(index, allFit && parameters[index].type == Parameter::Type::Texture);
    return open;
}

int HostedSurfaces::add(const StagedMaterial& material, const Specialisation& values) {
    const auto made = [&](std::span<const Origin> coats) {
        Surface surface = surfaceOf(material, coats, m_stage, m_effects);
        specialise(surface, material.look, values);
        return surface;
    };
    const Surface bare = made({});
    for (const int known : m_bare)
        if (areAlike(list[known], bare))
            return known;
    m_bare.push_back(int(list.size()));
    list.push_back(bare);
    if (Surface coated = made(m_graph.coats); !areAlike(coated, bare)) {
        m_coated[m_bare.back()] = int(list.size());
        list.push_back(std::move(coated));
    }
    return m_bare.back();
}

QJsonArray HostedSurfaces::add(const StagedMaterial& material, const ValueCurves& curves) {
    const std::vector<Moment> moments = momentsOf(material.look, curves);
    const Specialisation values = sharedBy(moments);
    QJsonArray changes;
    int last = -1;
    for (const Moment& moment : moments)
        if (const int surface = add({moment.look, material.queue}, values); std::exchange(last, surface) != surface)
            changes << QJsonObject{{"from", moment.from}, {"after", moment.after}, {"surface", surface}};
    return changes;
}

QJsonObject HostedSurfaces::addStandIn(const Look& look) {
    Specialisation values = specialisationOf(look);
    for (const char* name : {"colorMap", "opacityMap"})
        if (const int map = look.effect->parameterIndex(name); map >= 0)
            values.textures.set(map, true);
    const int choice = look.effect->parameterIndex("alphaMode");
    const QStringList modes = choice < 0 ? QStringList() : look.effect->parameters[choice].choices;
    QJsonObject surfaces;
    for (const char* mode : {"opaque", "mask", "blend"}) {
        QJsonArray bySides;
        for (const double twoSided : {0, 1}) {
            StagedMaterial material{look};
            material.look.set("alphaMode", glm::dvec4(double(modes.indexOf(mode))));
            material.look.set("twoSided", glm::dvec4(twoSided));
            bySides << add(material, values);
        }
        surfaces[mode] = bySides;
    }
    return surfaces;
}

QJsonArray HostedSurfaces::toJson() const {
    QJsonArray all;
    for (const Surface& surface : list) {
        Needs needs;
        for (const Style& style : surface.styles)
            needs |= style.recipe.needs();
        const bool solid = surface.solid && !surface.styles.empty();
        QJsonObject data{{"queue", surface.queue},
                         {"solid", solid},
                         {"glass", surface.glass},
                         {"casts", solid || surface.stippled},
                         {"moves", surface.shape.recipe.movesVertices()},
                         {"needs", QJsonArray::fromStringList(namesOf(needs))}};
        if (const auto coated = m_coated.find(int(all.size())); coated != m_coated.end())
            data["coated"] = coated->second;
        all << data;
    }
    return all;
}

} // namespace limn
