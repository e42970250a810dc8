#include "core/formats/OpacityMaps.h"

#include "core/base/Png.h"

#include <map>

namespace limn {
namespace {

/// White, with the gray as its alpha.
std::shared_ptr<const Image> grayAsAlpha(const Image& gray) {
    QImage pixels = allocated(gray.pixels.convertToFormat(QImage::Format_RGBA8888).copy());
    bool hasAlpha = false;
    for (glm::u8vec4& texel : std::span(reinterpret_cast<glm::u8vec4*>(pixels.bits()), pixels.sizeInBytes() / 4)) {
        texel = {255, 255, 255, (texel.r + texel.g + texel.b) / 3};
        hasAlpha = hasAlpha || texel.a < 255;
    }
    return std::make_shared<const Image>(Image{pixels, hasAlpha});
}

/// Leaves are clear or solid but for their edges, and smoke or glass is neither.
bool isTranslucent(const Image& image) {
    constexpr int nearlyClear = 16;
    constexpr int nearlySolid = 239;
    const QImage alpha = image.pixels.convertToFormat(QImage::Format_Alpha8);
    qint64 partly = 0;
    qint64 solid = 0;
    for (int y = 0; y < alpha.height(); ++y) {
        for (const uchar texel : std::span(alpha.constScanLine(y), alpha.width())) {
            partly += int(texel > nearlyClear && texel < nearlySolid);
            solid += int(texel >= nearlySolid);
        }
    }
    return 2 * partly > solid;
}

class Settler {
public:
    explicit Settler(Model& model) : m_images(model.images) {}

    void settle(ModelMaterial& material) {
        const auto opacity = std::ranges::find(material.maps, "opacityMap", &ModelMaterial::Map::parameter);
        if (opacity == material.maps.end() || !m_images[opacity->image].image)
            return;
        const ModelMaterial::Map* color = material.map("colorMap");
        // Where both name one file, its alpha is meant, and the color map brings that.
        const bool isColorMap = color && color->image == opacity->image;
        if (!isColorMap)
            opacity->image = withAlpha(opacity->image);
        const int image = opacity->image;
        const auto [translucent, isNew] = m_isTranslucent.try_emplace(image);
        if (isNew)
            translucent->second = isTranslucent(*m_images[image].image);
        if (translucent->second)
            material.values["alphaMode"] = "blend";
        if (isColorMap)
            material.maps.erase(opacity);
    }

private:
    /// The image itself may serve as another map too, so a gray one is copied.
    int withAlpha(int image) {
        if (m_images[image].image->hasAlpha)
            return image;
        const auto [copy, isNew] = m_copies.try_emplace(image, int(m_images.size()));
        if (isNew)
            m_images.push_back({.path = m_images[image].path, .image = grayAsAlpha(*m_images[image].image)});
        return copy->second;
    }

    std::vector<ModelImage>& m_images;
    std::map<int, int> m_copies; ///< By image, as is the next.
    std::map<int, bool> m_isTranslucent;
};

} // namespace

void settleOpacityMaps(Model& model) {
    Settler settler(model);
    for (ModelMaterial& material : model.materials)
        settler.settle(material);
}

} // namespace limn
