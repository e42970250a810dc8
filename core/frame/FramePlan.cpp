#include "core/frame/FramePlan.h"

#include "core/dialects/shaderlab/Shader.h"

namespace limn {

void Style::addLayer(const Look& look, int pass, Layer::Role role) {
    Layer layer{look.effect, pass, role};
    int texture = 0;
    for (size_t index = 0; index < look.values.size(); ++index)
        if (look.effect->parameters[index].type == Parameter::Type::Texture)
            layer.texturesSet |= quint32(look.values[index].texture.image != nullptr) << texture++;
    if (look.effect->unity)
        layer.keywords = unity::keywordsOf(look);
    program.layers.push_back(std::move(layer));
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

bool FramePlan::fitsEightBits() const {
    if (view.samples > 1 || rawColors || stage->light.exposure != 0 || stage->light.toneMapping || clearColor.a != 1)
        return false;
    int lines = 0;
    for (const Step& step : steps) {
        if (step.kind == Step::Kind::CopyColor)
            return false;
        for (const Draw& draw : step.draws) {
            const Features features = draw.style.program.features;
            const bool isLine = features.testFlag(Feature::Premultiplied) && !features.testFlag(Feature::Separate) &&
                                setups[step.setup].effect->everything;
            if (step.canvas == Canvas::Picture && !features.testFlag(Feature::Opaque) && (!isLine || ++lines > 1))
                return false;
        }
    }
    return true;
}

glm::vec3 sunDirection(const Light& light) {
    const double azimuth = glm::radians(light.azimuth);
    const double elevation = glm::radians(light.elevation);
    return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation), std::cos(azimuth) * std::cos(elevation)};
}

} // namespace limn
