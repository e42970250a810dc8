#include "core/effect/Specialization.h"

#include "core/base/Limits.h"
#include "core/effect/PassState.h"

namespace limn {
namespace {

static_assert(limits::parameters <= 8 * sizeof(ParameterSet));

bool hasDefault(const Look& look, size_t index) {
    const Parameter& parameter = look.effect->parameters[index];
    if (parameter.type == Parameter::Type::Texture)
        return !look.values[index].texture.image;
    for (int component = 0; component < parameter.components(); ++component)
        if (look.values[index].numbers[component] != parameter.initial[component])
            return false;
    return true;
}

} // namespace

Specialization specializationOf(const Look& look) {
    Specialization found;
    for (size_t index = 0; index < std::min<size_t>(look.values.size(), limits::parameters); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        const Value& value = look.values[index];
        if (value.texture.image) {
            found.textures.set(index, true);
            found.mapped.set(index, value.mapping.has_value());
        }
        if (parameter.foldsWith)
            found.folded.set(index, hasDefault(look, index) && hasDefault(look, *parameter.foldsWith));
        found.tangents = found.tangents || (parameter.needsTangents && holds({int(index)}, look));
    }
    return found;
}

} // namespace limn
