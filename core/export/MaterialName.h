#pragma once

#include "core/project/Materials.h"

namespace limn {

/// The project's name for a part's material, or else the model's. It may be empty.
inline QString materialNameOf(const MaterialChoices& choices, const Scene& scene, const Part& part) {
    const MaterialEntry* entry = choices.entryFor(part.node, part.slot);
    return entry && !entry->name.isEmpty() ? entry->name : scene.materialName(part);
}

} // namespace limn
