#include "core/frame/FramePlan.h"

namespace limn {

void Style::addLayer(const Look& look, int pass, Layer::Role role) {
    Layer layer{look.effect, pass, role, specializationOf(look), look.effect->variantFor(look.values)};
    if (!look.effect->takesLayers()) {
        recipe.layers.clear();
        looks.clear();
    }
    recipe.layers.push_back(std::move(layer));
    looks.push_back(&look);
}

void Style::addPaint(const Look& look, int pass, const PassState& passState, bool hasSamples) {
    addLayer(look, pass, Layer::Role::Paint);
    recipe.features.setFlag(SamplingFeature::EachSample, hasSamples && passState.sampling != Sampling::One)
        .setFlag(OutputFeature::Opaque, look.effect->passes[pass].alphaOnlyBlends && passState.render.blend == Blend());
}

bool FramePlan::isOnGrid(int resource) const {
    return layout == SampleLayout::Grid && graph->resources[resource].multisampled;
}

Features FramePlan::samplingFeatures() const {
    if (view.samples == 1)
        return {};
    return layout == SampleLayout::Grid ? SamplingFeature::ReadsGrid : SamplingFeature::Multisample;
}

qint64 FramePlan::triangles() const {
    qint64 total = reflection ? reflection->triangles() : 0;
    for (const Step& step : steps)
        for (const Draw& draw : step.draws)
            for (const TriangleRange& range : draw.ranges)
                total += qint64(range.count) * draw.instanceCount;
    return total;
}

QStringList FramePlan::labels() const {
    QStringList all;
    for (const Step& step : steps)
        all << graph->labelOf(*step.pass);
    return all;
}

} // namespace limn
