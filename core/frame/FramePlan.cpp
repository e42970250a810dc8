#include "core/frame/FramePlan.h"

namespace limn {

void Style::addLayer(const Look& look, int pass, Layer::Role role) {
    Layer layer{look.effect, pass, role, 0, look.effect->variantFor(look.values)};
    int texture = 0;
    for (size_t index = 0; index < look.values.size(); ++index)
        if (look.effect->parameters[index].type == Parameter::Type::Texture)
            layer.texturesSet |= quint32(look.values[index].texture.image != nullptr) << texture++;
    if (!look.effect->takesLayers()) {
        recipe.layers.clear();
        looks.clear();
    }
    recipe.layers.push_back(std::move(layer));
    looks.push_back(&look);
}

qint64 FramePlan::triangles() const {
    qint64 total = 0;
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
