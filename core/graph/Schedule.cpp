#include "core/graph/Schedule.h"

#include <ranges>

namespace limn {
namespace {

/// Goes from the last pass to the first, and knows which resources' contents are still to be read.
class Scheduler {
public:
    Scheduler(const Graph& graph, const std::function<bool(const Test&)>& isTrue)
        : m_graph(graph), m_isTrue(isTrue), m_wanted(graph.resources.size()) {
        for (const Write* result : graph.results.all())
            if (*result)
                m_wanted[result->resource] = true;
        for (const int forLaterFrames : {graph.sum, graph.reflection})
            if (forLaterFrames != noResource)
                m_wanted[forLaterFrames] = true;
    }

    std::optional<ScheduledPass> take(const GraphPass& pass) {
        if (!holds(pass.when))
            return std::nullopt;
        ScheduledPass taken{.pass = &pass, .writes = pass.writes};
        if (!keepWanted(taken.writes, pass.drawsMeshes() || pass.origin))
            return std::nullopt;
        for (const Write* write : taken.writes.all())
            if (*write)
                m_wanted[write->resource] = write->load == Write::Load::Keep;
        for (const Binding& binding : pass.reads) {
            if (!holds(binding.when))
                continue;
            taken.reads.push_back({binding.sampler, meant(binding.resource), {}, binding.isEffectBuffer});
            m_wanted[taken.reads.back().resource] = true;
        }
        for (const Switch& each : pass.features)
            taken.features |= holds(each.when) ? each.feature : Features();
        taken.onceAPixel = pass.onceAPixel && holds(*pass.onceAPixel);
        return taken;
    }

private:
    bool holds(const When& when) const {
        return std::ranges::all_of(when, [&](const Test& test) { return m_isTrue(test) != test.negated; });
    }

    int meant(int index) const {
        const Resource& resource = m_graph.resources[index];
        return resource.alias != noResource && holds(resource.aliasWhen) ? resource.alias : index;
    }

    /// False if none is wanted. A depth buffer stays for a pass that is tested against it.
    bool keepWanted(Writes& writes, bool testsDepth) const {
        bool any = false;
        for (Write* write : writes.all()) {
            write->resource = *write && holds(write->when) ? meant(write->resource) : noResource;
            const bool wanted = *write && m_wanted[write->resource];
            any = any || wanted;
            if (!wanted && !(testsDepth && write == &writes.depth))
                *write = {};
        }
        return any;
    }

    const Graph& m_graph;
    const std::function<bool(const Test&)>& m_isTrue;
    std::vector<bool> m_wanted;
};

} // namespace

std::vector<ScheduledPass> schedule(const Graph& graph, const std::function<bool(const Test&)>& isTrue) {
    Scheduler scheduler(graph, isTrue);
    std::vector<ScheduledPass> passes;
    for (const auto& pass : std::views::reverse(graph.passes))
        if (auto taken = scheduler.take(pass))
            passes.push_back(std::move(*taken));
    std::ranges::reverse(passes);
    return passes;
}

} // namespace limn
