#include "core/scene/MorphTexels.h"

namespace limn {

std::vector<glm::vec4> extraTexels(const Morph& morph) {
    const size_t vertices = std::max({morph.tangents.size(), morph.uv.size(), morph.uv2.size(), morph.colors.size()});
    std::vector<glm::vec4> texels;
    for (size_t vertex = 0; vertex < vertices; ++vertex) {
        const auto of = [&]<class T>(const std::vector<T>& offsets) {
            return offsets.empty() ? T(0) : offsets[vertex];
        };
        texels.insert(texels.end(),
                      {glm::vec4(of(morph.tangents), 0), glm::vec4(of(morph.uv), of(morph.uv2)), of(morph.colors)});
    }
    return texels;
}

std::vector<glm::vec4> morphTexels(const Mesh& mesh) {
    std::vector<glm::vec4> texels;
    std::vector<glm::vec4> extras;
    for (const Morph& morph : mesh.morphs) {
        const std::vector<glm::vec4> own = extraTexels(morph);
        extras.insert(extras.end(), own.begin(), own.end());
        const size_t place = own.empty() ? 0 : extras.size() / own.size();
        for (size_t vertex = 0; vertex < morph.positions.size(); ++vertex)
            texels.insert(texels.end(),
                          {glm::vec4(morph.positions[vertex], place), glm::vec4(morph.normals[vertex], 0)});
    }
    texels.insert(texels.end(), extras.begin(), extras.end());
    return texels;
}

} // namespace limn
