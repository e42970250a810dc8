#include "core/export/LookQueries.h"

#include "core/shader/Tree.h"

namespace limn {

bool isLitWith(const SurfaceCode& surface, const Look& look) {
    bool isLit = surface.isLit.number != 0;
    shader::forEachExpression(surface.isLit, [&](const shader::Expression& each) {
        if (each.variable)
            isLit = look.values[look.effect->parameterIndex(each.variable->name)].numbers.x != 0;
    });
    return isLit;
}

bool isDataTexture(const Parameter& parameter, const Texture& texture) {
    return texture.sampling.isData || parameter.meaning == Parameter::Meaning::Data ||
           parameter.meaning == Parameter::Meaning::Curve;
}

} // namespace limn
