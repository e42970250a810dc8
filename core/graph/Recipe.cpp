#include "core/graph/Recipe.h"

namespace limn {

void Recipe::addFeatures(Features offered) {
    features |=
        needs().testFlag(Need::Lighting) ? offered : offered.setFlag(Features::groupOf(LightFeature::Shadows), false);
}

Needs Recipe::needs() const {
    Needs all;
    for (const Layer& layer : layers)
        all |= layer.role <= Layer::Role::Base
                   ? shapeNeeds(layer.pass())
                   : layer.pass().needs | (layer.values.tangents ? Need::Tangents : Needs());
    return all;
}

bool Recipe::movesVertices() const {
    return std::ranges::any_of(layers, [](const Layer& layer) { return !layer.pass().vertexFunction.isEmpty(); });
}

bool Recipe::isProbe() const {
    return features.testFlag(Features::groupOf(ProbeFeature::Shape));
}

bool Recipe::shows(size_t layer) const {
    return layers[layer].role >= Layer::Role::Paint ||
           (layers[0].role == Layer::Role::Paint && layers[layer].pass().needs.testFlag(Need::Discard));
}

bool Recipe::operator<(const Recipe& other) const {
    if (features != other.features)
        return features < other.features;
    return engineFile == other.engineFile ? layers < other.layers : engineFile < other.engineFile;
}

} // namespace limn
