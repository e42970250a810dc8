#include "core/base/EnumName.h"
#include "core/formats/gltf/Conversion.h"

#include <glm/gtc/constants.hpp>

namespace limn::gltf {

void convertLamps(Conversion& conversion) {
    const tinygltf::Model& gltf = conversion.document.gltf;
    for (size_t node = 0; node < gltf.nodes.size(); ++node) {
        const QJsonValue used = extensionOf(gltf.nodes[node].extensions, "KHR_lights_punctual");
        if (!used.isObject() || conversion.nodes[node] < 0)
            continue;
        const auto index = size_t(used["light"].toInt(-1));
        const qsizetype type =
            index < gltf.lights.size() ? enumNames<LampType>().indexOf(gltf.lights[index].type.c_str()) : -1;
        if (type < 0) {
            conversion.import.warn(tr("the light of node %1 is missing, or of an unknown type").arg(node));
            continue;
        }
        const tinygltf::Light& light = gltf.lights[index];
        const std::vector<double>& color = light.color;
        conversion.import.model.lamps.push_back(
            {.node = conversion.nodes[node],
             .type = LampType(type),
             .color = color.size() == 3 ? glm::dvec3(color[0], color[1], color[2]) : glm::dvec3(1),
             .intensity = light.intensity / glm::pi<double>(),
             .range = light.range,
             .innerAngle = glm::degrees(light.spot.innerConeAngle),
             .outerAngle = glm::degrees(light.spot.outerConeAngle)});
    }
}

} // namespace limn::gltf
