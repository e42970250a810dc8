#include "core/stage/MissingUvs.h"

namespace limn {
namespace {

/// A matcap is looked up by the normal, and a material that declares no mapping may do as it likes.
bool isReadByUvs(const Effect& effect, const Parameter& parameter) {
    if (parameter.isRamp() || parameter.slot.kinds.contains("matcap"))
        return false;
    return !parameter.slot.kinds.isEmpty() || effect.parameterIndex("tiling") >= 0 ||
           effect.parameterIndex(parameter.name + "_ST") >= 0;
}

/// For each UV set, the name of a texture that the look reads with it, or nothing.
std::array<QString, 2> texturesBySet(const Look& look) {
    std::array<QString, 2> names;
    for (size_t index = 0; look.effect && index < look.values.size(); ++index) {
        const Value& value = look.values[index];
        const Parameter& parameter = look.effect->parameters[index];
        if (!value.texture.image || !isReadByUvs(*look.effect, parameter))
            continue;
        const int second = look.effect->parameterIndex("useUv2");
        const bool onSecond =
            value.mapping ? value.mapping->set > 0 : second >= 0 && look.values[second].numbers.x != 0;
        if (QString& name = names.at(size_t(onSecond)); name.isEmpty())
            name = parameter.name;
    }
    return names;
}

/// Where only some sections of a mesh have UVs, the others have zeros.
bool hasUvs(const Part& part, size_t set) {
    const std::vector<glm::vec2>& uvs = set == 0 ? part.mesh->uv : part.mesh->uv2;
    const TriangleRange& range = part.section().triangles;
    const auto isMapped = [&](const glm::uvec3& triangle) {
        return uvs[triangle.x] != glm::vec2(0) || uvs[triangle.y] != glm::vec2(0) || uvs[triangle.z] != glm::vec2(0);
    };
    return !uvs.empty() &&
           (part.mesh->sections.size() == 1 ||
            std::ranges::any_of(std::span(part.mesh->triangles).subspan(range.first, range.count), isMapped));
}

} // namespace

void warnOfMissingUvs(Stage& stage, const std::vector<const SceneObject*>& objects) {
    const Scene& scene = *stage.scene;
    std::vector<std::array<QString, 2>> textures(stage.materials.size());
    std::ranges::transform(stage.materials, textures.begin(), texturesBySet, &StagedMaterial::look);
    int warned = -1;
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        const SceneNode& node = scene.nodes[scene.parts[index].node];
        for (size_t set = 0; set < 2 && stage.partMaterials[index] != Stage::notDrawn; ++set) {
            const QString& texture = textures[stage.partMaterials[index]].at(set);
            if (texture.isEmpty() || node.object == warned || hasUvs(scene.parts[index], set))
                continue;
            warned = node.object;
            const SceneObject& object = *objects[warned];
            const QString text = set == 0
                                     ? tr("'%1' has no UVs, so its texture '%2' shows as one flat color")
                                     : tr("'%1' has no second UV set, so its texture '%2' shows as one flat color");
            stage.diagnostics.warning(object.source.file.isEmpty() ? object.model : object.source.file,
                                      object.source.line(), text.arg(node.path, texture));
        }
    }
}

} // namespace limn
