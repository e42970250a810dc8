#include "core/graph/Improvements.h"

#include "core/effect/PassState.h"
#include "core/graph/Tiles.h"

#include <ranges>
#include <span>

namespace limn {
namespace {

const Binding* bindingOf(const GraphPass& pass, const std::string& sampler) {
    const auto found = std::ranges::find(pass.reads, sampler, &Binding::sampler);
    return found == pass.reads.end() ? nullptr : &*found;
}

bool reads(const GraphPass& pass, int resource) {
    return std::ranges::count(pass.reads, resource, &Binding::resource) > 0;
}

/// Whether it is an effect's pass that may be tested against the scene's depth.
bool mayTestScene(const Graph& graph, const GraphPass& pass) {
    return pass.origin && pass.writes.depth &&
           graph.resources[pass.writes.depth.resource].alias == graph.scene.depth.resource;
}

bool mayChangeSceneDepth(const Graph& graph, const GraphPass& pass) {
    return mayTestScene(graph, pass) && pass.mayWriteDepth();
}

void fuseOverlays(Graph& graph) {
    if (graph.stack.inspection)
        return;
    for (GraphPass& pass : graph.passes) {
        if (!pass.origin)
            continue;
        const Pass& own = graph.passOf(pass.origin);
        if (own.draw != Pass::Draw::Targets || own.into >= 0 || !own.buffersRead.empty() || own.shapes() ||
            own.eachLamp || (own.needs & ~(Need::Edges | Need::SmoothNormals | Need::Lighting)))
            continue;
        pass.when.push_back(!Test{Fact::Fused, pass.origin});
        if (graph.overlays.empty() || graph.overlays.back() != pass.origin)
            graph.overlays.push_back(pass.origin);
    }
}

void aliasSceneBuffers(Graph& graph, GraphPass& targets) {
    const auto needsItsOwn = [&](const GraphPass& pass) {
        return reads(pass, targets.writes.normals.resource) ||
               (reads(pass, targets.writes.depth.resource) && mayTestScene(graph, pass));
    };
    if (std::ranges::any_of(graph.passes, needsItsOwn))
        return;
    const Test same{Fact::TargetsAreScene, {targets.owner}};
    targets.when.push_back(!same);
    for (const auto& [own, scene] : {std::pair(targets.writes.depth.resource, graph.scene.depth.resource),
                                     std::pair(targets.writes.ids.resource, graph.scene.ids.resource)}) {
        graph.resources[own].alias = scene;
        graph.resources[own].aliasWhen = {same};
    }
    // The surfaces write ids either way, so that orbiting changes no program.
    targets.reads.push_back({"limnSceneIds", graph.scene.ids.resource, {{Fact::Separate, {targets.owner}}}});
}

void aliasSceneBuffers(Graph& graph) {
    for (GraphPass& pass : graph.passes) {
        if (mayChangeSceneDepth(graph, pass))
            return;
        if (pass.draws == Draws::Targets && pass.writes.ids)
            aliasSceneBuffers(graph, pass);
    }
}

/// Adds the passes that find the tiles in which some pixel's samples see different surfaces.
class EdgeFinder {
public:
    explicit EdgeFinder(Graph& graph) : m_graph(graph) {}

    void run() {
        for (GraphPass& pass : std::exchange(m_graph.passes, {})) {
            if (pass.origin && !pass.drawsMeshes() && pass.reach &&
                m_graph.passOf(pass.origin).vertexFunction.isEmpty() &&
                pass.writes.color.resource == m_graph.scene.color.resource)
                split(pass);
            if (pass.mayWriteDepth())
                forgetChangedBy(pass);
            m_graph.passes.push_back(std::move(pass));
        }
    }

private:
    void forgetChangedBy(const GraphPass& pass) {
        const Resource& written = m_graph.resources[pass.writes.depth.resource];
        const auto rulesOut = [&](const Test& test) { return std::ranges::count(pass.when, !test) > 0; };
        std::set changed{pass.writes.depth.resource};
        if (written.alias != noResource && std::ranges::none_of(written.aliasWhen, rulesOut))
            changed.insert(written.alias);
        std::erase_if(m_found, [&](const auto& entry) {
            const int depth = entry.first[0];
            return changed.contains(depth) || changed.contains(m_graph.resources[depth].alias);
        });
    }

    void split(GraphPass& pass) {
        const When once{{Fact::AntiAliased}, {Fact::SamplesEdges, pass.origin}};
        const Binding* scene = bindingOf(pass, "limnSceneDepth");
        const Binding* targets = bindingOf(pass, "limnTargetDepth");
        if (pass.draws == Draws::FieldTiles) { // the field knows the silhouette's tiles, but not their neighbors
            if (!scene && !bindingOf(pass, "limnTargetNormals") && !pass.readsNeighbors())
                pass.onceAPixel = once;
            return;
        }
        std::vector<Binding> maps;
        const auto add = [&](const Binding& depth, const std::string& prefix, Features feature) {
            When when = once;
            when.insert(when.end(), depth.when.begin(), depth.when.end());
            maps.push_back({prefix + "Edges", edgesOf(pass, prefix), when});
            pass.features.push_back({feature, when});
            pass.onceAPixel = once;
        };
        if (scene)
            add(*scene, "limnScene", ScreenFeature::SceneEdges);
        if (targets)
            add(*targets, "limnTarget", ScreenFeature::TargetEdges);
        pass.reads.insert(pass.reads.end(), maps.begin(), maps.end());
    }

    /// Of those buffers whose samplers start with `prefix` that the pass reads.
    int edgesOf(const GraphPass& reader, const std::string& prefix) {
        const int depth = bindingOf(reader, prefix + "Depth")->resource;
        const int owner = m_graph.resources[depth].size.marginOf;
        GraphPass pass{.name = tr("find edges"),
                       .owner = owner,
                       .engineFile = "edges.frag",
                       .draws = Draws::Screen,
                       .reads = {{"limnSceneDepth", depth}},
                       .area = {owner < 0 ? Area::Around::Surfaces : Area::Around::Targets}};
        std::vector<int> key{depth};
        for (const auto& [name, feature] :
             {std::pair("Ids", OutputFeature::Ids), std::pair("Normals", OutputFeature::Normals)}) {
            if (const Binding* binding = bindingOf(reader, prefix + name)) {
                pass.reads.push_back({std::string("limnScene") + name, binding->resource, binding->when});
                pass.features.push_back({feature, binding->when});
                key.push_back(binding->resource);
            }
        }
        if (!m_found.contains(key)) {
            const QString name = m_graph.resources[depth].name;
            const int columns = m_graph.add({name + " edge columns", Format::R32U, {owner, {1, tile::side}}});
            m_found[key] = m_graph.add({name + " edges", Format::R32U, {owner, glm::ivec2(tile::side)}});
            pass.writes.color = {columns, Write::Load::Clear};
            m_graph.passes.push_back(pass);
            pass.name = tr("edges of tiles");
            pass.engineFile = "edge-boxes.frag";
            pass.features.clear();
            pass.reads = {{"limnEdgeColumns", columns}};
            pass.writes.color.resource = m_found[key];
            m_graph.passes.push_back(std::move(pass));
        }
        return m_found[key];
    }

    Graph& m_graph;
    std::map<std::vector<int>, int> m_found; ///< By the resources that were searched.
};

void spareClears(Graph& graph) {
    if (std::ranges::any_of(graph.passes, [&](const GraphPass& pass) { return mayChangeSceneDepth(graph, pass); }))
        return; // such a pass leaves depth without an id
    for (GraphPass& pass : graph.passes) {
        if (pass.draws == Draws::Nothing && pass.writes.ids.resource == graph.scene.ids.resource) {
            pass.writes.ids.when = {{Fact::AnySeparate}}; // a separate field reads ids without their depth
            pass.writes.normals = {};
        }
    }
}

void fillBackgroundLast(Graph& graph) {
    const auto isOpaque = [](const GraphPass& pass) {
        return pass.draws == Draws::Surfaces && pass.queue <= queue::lastOpaque;
    };
    const auto end = std::ranges::find_if(graph.passes | std::views::reverse, isOpaque).base();
    const int picture = graph.scene.color.resource;
    const auto isOtherEffect = [&](const GraphPass& pass) { return pass.origin && !graph.isBackdrop(pass); };
    if (end == graph.passes.begin() || std::any_of(graph.passes.begin(), end, isOtherEffect))
        return;
    const Test last{Fact::BackgroundLast};
    std::vector<GraphPass> late{{.name = tr("background"),
                                 .engineFile = "background.frag",
                                 .draws = Draws::Screen,
                                 .when = {!Test{Fact::HasBackdrop}},
                                 .writes = {.color = {picture}},
                                 .area = {Area::Around::Painted}}};
    for (GraphPass& pass : std::span(graph.passes.begin(), end)) {
        if (pass.origin) {
            late.push_back(pass);
            pass.when.push_back(!last);
        } else if (pass.draws == Draws::Nothing && pass.writes.color.resource == picture) {
            pass.writes.color.when = {!last};
        }
    }
    for (GraphPass& pass : late) { // the screen lies on the far plane
        pass.when.push_back(last);
        pass.state.push_back({StateField::DepthTest, {.number = double(Compare::LessEqual)}});
        pass.writes = {.color = {picture}, .depth = graph.scene.depth};
        pass.fillsBackground = true;
    }
    graph.passes.insert(end, late.begin(), late.end());
}

/// The first and the last pass that may use each resource.
std::vector<std::pair<size_t, size_t>> livesOf(const Graph& graph) {
    std::vector<std::pair<size_t, size_t>> lives(graph.resources.size(), {graph.passes.size(), 0});
    for (size_t index = 0; index < graph.passes.size(); ++index) {
        const auto use = [&](int resource) {
            for (; resource != noResource; resource = graph.resources[resource].alias)
                lives[resource] = {std::min(lives[resource].first, index), index};
        };
        for (const Binding& binding : graph.passes[index].reads)
            use(binding.resource);
        for (const Write* write : graph.passes[index].writes.all())
            use(write->resource);
    }
    return lives;
}

void shareBuffers(Graph& graph) {
    const auto lives = livesOf(graph);
    std::map<std::string, std::vector<std::pair<size_t, size_t>>> taken;
    for (size_t index = 0; index < graph.resources.size(); ++index) {
        Resource& resource = graph.resources[index];
        const SizeRule& size = resource.size;
        const auto overlaps = [life = lives[index]](const auto& other) {
            return other.first <= life.second && life.first <= other.second;
        };
        for (int number = 0; !resource.kept; ++number) {
            resource.storage =
                QString::asprintf("%d/%dx%d%s%s%s#%d", int(resource.format), size.divisor.x, size.divisor.y,
                                  size.marginOf >= 0 ? "+margin" : "", resource.multisampled ? "+samples" : "",
                                  resource.levels     ? "+levels"
                                  : resource.filtered ? "+filter"
                                                      : "",
                                  number)
                    .toStdString();
            if (std::ranges::none_of(taken[resource.storage], overlaps))
                break;
        }
        taken[resource.storage].push_back(lives[index]);
    }
}

} // namespace

Graph improved(Graph graph, Improvements improvements) {
    if (improvements.testFlag(Improvement::FuseOverlays))
        fuseOverlays(graph);
    if (improvements.testFlag(Improvement::SceneForTargets))
        aliasSceneBuffers(graph);
    if (improvements.testFlag(Improvement::OnceAPixel))
        EdgeFinder(graph).run();
    if (improvements.testFlag(Improvement::SpareClears))
        spareClears(graph);
    if (improvements.testFlag(Improvement::BackgroundLast))
        fillBackgroundLast(graph);
    if (improvements.testFlag(Improvement::ShareBuffers))
        shareBuffers(graph);
    return graph;
}

} // namespace limn
