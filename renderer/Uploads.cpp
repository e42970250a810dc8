#include "renderer/Uploads.h"

#include "core/base/Mipmaps.h"

namespace limn {
namespace {

GLint toGl(Texture::Wrap wrap) {
    constexpr GLint modes[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return modes[int(wrap)];
}

GLint minFilter(const Texture::Sampling& sampling) {
    if (!sampling.mipmaps)
        return sampling.nearestMinified ? GL_NEAREST : GL_LINEAR;
    if (sampling.nearestLevel)
        return sampling.nearestMinified ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    return sampling.nearestMinified ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

GlTexture newTexture(const Texture::Sampling& sampling) {
    GlTexture texture;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, toGl(sampling.u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, toGl(sampling.v));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minFilter(sampling));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling.nearest ? GL_NEAREST : GL_LINEAR);
    return texture;
}

/// Numbers beyond a half float's would become infinite.
void uploadHalves(int level, const glm::ivec2& size, GLenum layout, std::span<const float> numbers) {
    constexpr float largestHalf = 65000;
    std::vector<float> held;
    if (std::ranges::any_of(numbers, [](float number) { return std::abs(number) > largestHalf; })) {
        for (const float number : numbers)
            held.push_back(glm::clamp(number, -largestHalf, largestHalf));
        numbers = held;
    }
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA16F, size.x, size.y, 0, layout, GL_FLOAT, numbers.data());
}

GlTexture uploaded(const Image& image, const Texture::Sampling& sampling, bool weighsAlpha) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const QImage pixels = image.pixels.scaled(image.pixels.size().boundedTo({largest, largest}));
    GlTexture texture = newTexture(sampling);
    int level = 0;
    const auto addLevel = [&](const QImage& bytes) {
        glTexImage2D(GL_TEXTURE_2D, level++, sampling.isData ? GL_RGBA8 : GL_SRGB8_ALPHA8, bytes.width(),
                     bytes.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes.constBits());
    };
    if (image.isHdr())
        uploadHalves(0, {pixels.width(), pixels.height()}, GL_RGBA,
                     {reinterpret_cast<const float*>(pixels.constBits()), pixels.sizeInBytes() / sizeof(float)});
    else
        addLevel(pixels);
    if (weighsAlpha)
        std::ranges::for_each(alphaWeightedMipmaps(pixels), addLevel);
    else
        glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

/// An entry whose source has died may share its address with a new one.
template <class Map, class Make>
auto& cached(Map& map, const typename Map::key_type& key, const std::shared_ptr<const void>& source, const Make& make) {
    auto found = map.find(key);
    if (found == map.end() || found->second.source.expired())
        found = map.insert_or_assign(key, typename Map::mapped_type{source, make()}).first;
    return found->second.copy;
}

} // namespace

void Uploads::allow(qint64 bytes) {
    prune();
    m_allowed = bytes;
    m_isBehind = false;
}

const GpuMesh* Uploads::mesh(const std::shared_ptr<const Mesh>& mesh) {
    GpuMesh& copy = cached(m_meshes, mesh.get(), mesh, [&] { return GpuMesh(*mesh); });
    if (copy.upload(m_allowed))
        return &copy;
    m_isBehind = true;
    return nullptr;
}

GLuint Uploads::texture(const Parameter& parameter, const Texture& texture, bool showsAlpha) {
    if (texture.image) {
        Texture::Sampling sampling = texture.sampling;
        sampling.isData = sampling.isData || parameter.meaning == Parameter::Meaning::Data;
        const bool weighsAlpha = showsAlpha && texture.image->hasAlpha && !texture.image->isHdr() && !sampling.isData;
        if (m_allowed > 0 || m_textures.contains({texture.image.get(), sampling, weighsAlpha}))
            return cached(m_textures, {texture.image.get(), sampling, weighsAlpha}, texture.image, [&] {
                m_allowed -= 2 * texture.image->pixels.sizeInBytes(); // its mipmaps take as long again
                return uploaded(*texture.image, sampling, weighsAlpha);
            });
        m_isBehind = true;
    }
    const glm::vec4 color = parameter.initial;
    const std::array<float, 4> key{color.r, color.g, color.b, color.a};
    if (!m_colors.contains(key)) {
        m_colors.emplace(key, newTexture({}));
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 1, 1, 0, GL_RGBA, GL_FLOAT, key.data());
    }
    return m_colors.at(key);
}

GLuint Uploads::panorama(const std::shared_ptr<const Panorama>& panorama) {
    return cached(m_textures, {panorama.get(), {}, false}, panorama, [&] {
        GlTexture texture = newTexture({.v = Texture::Wrap::Clamp});
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, Panorama::levelCount - 1);
        for (int level = 0; level < Panorama::levelCount; ++level)
            uploadHalves(level, glm::ivec2(Panorama::width, Panorama::width / 2) >> level, GL_RGB,
                         {&panorama->levels[level][0].x, 3 * panorama->levels[level].size()});
        return texture;
    });
}

void Uploads::prune() {
    const auto isOrphan = [](const auto& entry) { return entry.second.source.expired(); };
    std::erase_if(m_meshes, isOrphan);
    std::erase_if(m_textures, isOrphan);
}

} // namespace limn
