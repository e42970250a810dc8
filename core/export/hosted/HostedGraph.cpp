#include "core/export/hosted/HostedGraph.h"

#include "core/effect/PassState.h"
#include "core/graph/Lowering.h"
#include "core/graph/SceneBuffers.h"

namespace limn {
namespace {

using Load = Write::Load;

class Hosting {
public:
    Hosting(Graph graph, const std::map<Fact, bool>& fixed) : m_graph(std::move(graph)), m_fixed(fixed) {}

    HostedGraph run() {
        m_graph.resources[m_graph.scene.color.resource].filtered = true; // a copy averages its samples so
        for (GraphPass& pass : std::exchange(m_graph.passes, {})) {
            if (!mayHold(pass.when) || (pass.finishes && pass.draws == Draws::Nothing))
                continue;
            dropWhatNeverHolds(pass.reads);
            dropWhatNeverHolds(pass.features);
            convert(std::move(pass));
        }
        return {improved(std::move(m_graph), Improvement::ShareBuffers), std::move(m_jobs)};
    }

private:
    /// Leaves the tests that only a frame can answer.
    bool mayHold(When& when) const {
        const auto isFixed = [&](const Test& test) { return m_fixed.contains(test.fact); };
        const auto fails = [&](const Test& test) { return isFixed(test) && m_fixed.at(test.fact) == test.negated; };
        if (std::ranges::any_of(when, fails))
            return false;
        std::erase_if(when, isFixed);
        return true;
    }

    template <class Item>
    void dropWhatNeverHolds(std::vector<Item>& items) const {
        for (Item& item : std::exchange(items, {}))
            if (mayHold(item.when))
                items.push_back(std::move(item));
    }

    void add(GraphPass pass, const HostedGraph::Job& job = {}) {
        m_graph.passes.push_back(std::move(pass));
        m_jobs.push_back(job);
    }

    void convert(GraphPass pass) {
        if (pass.draws == Draws::Surfaces && !std::exchange(m_hasGameSolids, true))
            addGameSolids();
        if (pass.draws == Draws::Copy && pass.writes.color) {
            pass.draws = Draws::Screen;
            pass.engineFile = "hosted/copy.frag";
            pass.reads[0].sampler = "limnSource";
        } else if (pass.draws == Draws::StencilClear) {
            pass.draws = Draws::Screen;
            pass.engineFile = "hosted/nothing.frag";
            pass.state = {{StateField::StencilPass, {.number = double(StencilOp::Zero)}},
                          {StateField::StencilWriteMask, {.number = double(pass.stencilBit)}}};
        } else if (pass.draws == Draws::Nothing && pass.writes.color.resource == m_graph.scene.color.resource) {
            add(gamePicture());
            pass.writes.color = {};
        }
        const Write ids = std::exchange(pass.writes.ids, {});
        const Write normals = std::exchange(pass.writes.normals, {});
        add(pass);
        if (ids)
            addOutput(pass, ids, OutputFeature::Ids, tr("%1, ids"));
        if (normals)
            addOutput(pass, normals, OutputFeature::Normals, tr("%1, normals"));
    }

    GraphPass gamePicture() const {
        return {.name = tr("the game's picture"),
                .engineFile = "hosted/game.frag",
                .draws = Draws::Screen,
                .reads = {{"limnSource", m_graph.results.color.resource}},
                .writes = {.color = {m_graph.scene.color.resource, Load::Ignore}}};
    }

    void addGameSolids() {
        const auto paints = [&](const GraphPass& pass) {
            return pass.origin && pass.writes.color.resource == m_graph.scene.color.resource;
        };
        const bool isPaintedOver = std::ranges::any_of(m_graph.passes, paints);
        add({.name = tr("the game's depth"),
             .draws = Draws::Solids,
             .state = depthOnly(),
             .writes = {.depth = m_graph.scene.depth}},
            {.ofSolids = true, .ofTheGame = true});
        if (!isPaintedOver)
            return;
        GraphPass again = gamePicture();
        again.name = tr("the game's surfaces");
        again.features = {{OutputFeature::Opaque}};
        again.reads.push_back({"limnSceneDepth", m_graph.scene.depth.resource});
        again.writes.color.load = Load::Keep;
        add(std::move(again));
    }

    /// Draws the same shapes again, where they have left their depth.
    void addOutput(GraphPass pass, const Write& output, Features feature, const QString& name) {
        const bool ofSurfaces = pass.draws == Draws::Surfaces;
        pass.name = name.arg(pass.name);
        pass.writes = {.color = output, .depth = {pass.drawsMeshes() ? pass.writes.depth.resource : noResource}};
        pass.state = {{StateField::CullsLikeMaterial, {.number = 1}},
                      {StateField::DepthTest, {.number = double(Compare::LessEqual)}}};
        std::erase_if(pass.reads, [&](const Binding& read) { return read.resource == output.resource; });
        if (ofSurfaces) {
            pass.draws = Draws::Solids;
            pass.when.clear();
        }
        add(std::move(pass), {.output = feature, .ofSolids = ofSurfaces});
    }

    Graph m_graph;
    const std::map<Fact, bool>& m_fixed;
    std::vector<HostedGraph::Job> m_jobs;
    bool m_hasGameSolids = false;
};

} // namespace

HostedGraph hostedGraph(Stack stack, const std::map<Fact, bool>& fixed) {
    stack.fewNodes = false;
    for (Stack::Entry& entry : stack.effects)
        entry.everything = false;
    return Hosting(lowerStack(stack, {}), fixed).run();
}

} // namespace limn
