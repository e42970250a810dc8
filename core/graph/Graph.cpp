#include "core/graph/Graph.h"

#include "core/effect/PassState.h"

namespace limn {

bool GraphPass::mayWriteDepth() const {
    return writes.depth && (!origin || mayDiffer(state, StateField::DepthWrite));
}

bool GraphPass::readsNeighbors() const {
    return !reach || std::ranges::any_of(
                         *reach, [](const Argument& length) { return length.parameter >= 0 || length.number != 0; });
}

int Graph::add(Resource resource) {
    resource.storage = resource.kept ? resource.name.toStdString() : std::to_string(resources.size());
    resources.push_back(std::move(resource));
    return int(resources.size()) - 1;
}

bool Graph::isBackdrop(const GraphPass& pass) const {
    return pass.origin && stack.effects[pass.origin.effect].file->queue == queue::background && pass.reads.empty() &&
           pass.writes.color.resource == scene.color.resource && pass.writes.color.load == Write::Load::Ignore;
}

QString Graph::labelOf(const GraphPass& pass) const {
    return pass.owner < 0 ? pass.name : stack.effects[pass.owner].name + ": " + pass.name;
}

} // namespace limn
