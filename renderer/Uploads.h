#pragma once

#include "renderer/GpuMesh.h"

namespace limn {

/// The GL copies of meshes and images, each kept for as long as its source lives.
class Uploads {
public:
    /// From now on, about this much more is uploaded. What does not fit waits for the next allowance.
    void allow(qint64 bytes);
    bool isBehind() const { return m_isBehind; }

    /// Null while it waits.
    const GpuMesh* mesh(const std::shared_ptr<const Mesh>& mesh);
    /// The parameter's texture, or its color while it is unset. `showsAlpha` says that the draw cuts or blends.
    GLuint texture(const Parameter& parameter, const Texture& texture, bool showsAlpha);
    GLuint panorama(const std::shared_ptr<const Panorama>& panorama);

private:
    void prune();

    template <class Copy>
    struct Entry {
        std::weak_ptr<const void> source;
        Copy copy;
    };

    qint64 m_allowed = 0;
    bool m_isBehind = false;
    std::map<const void*, Entry<GpuMesh>> m_meshes;
    std::map<std::tuple<const void*, Texture::Sampling, bool>, Entry<GlTexture>> m_textures;
    std::map<std::array<float, 4>, GlTexture> m_colors;
};

} // namespace limn
