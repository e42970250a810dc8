#pragma once

#include "core/formats/gltf/Glb.h"
#include "core/formats/gltf/MaterialExtensions.h"
#include "core/scene/Model.h"

namespace limn::gltf {

/// Whether a glTF material can hold the map of this parameter.
bool hasPlaceFor(const QString& map);

/// Adds materials to a GLB, and each of their images once, as PNG.
class MaterialWriter {
public:
    /// `images` are those that the materials' maps number.
    MaterialWriter(Glb& glb, std::span<const ModelImage> images) : m_glb(glb), m_images(images) {}

    int add(ModelMaterial material);

    QStringList warnings; ///< Of what the images lose.

private:
    using Map = ModelMaterial::Map;

    /// Null if there is no map, or its image could not be read.
    const Image* imageOf(const Map* map) const;
    QImage bytesOf(const Map* map, bool isColor);
    int addImage(const QImage& bottomUp);
    template <class Info>
    void refer(Info& info, const Map& map, int image);
    template <class Info>
    void addMap(Info& info, const Map* map, bool isColor = false);
    /// Undefined if the material says nothing of it.
    QJsonValue valueOf(const ExtensionProperty& property, const ModelMaterial& material);
    void addExtensions(tinygltf::ExtensionMap& extensions, const ModelMaterial& material);
    void addBaseColor(tinygltf::TextureInfo& info, const Map* color, const Map* opacity);
    void addMetallicRoughness(tinygltf::TextureInfo& info, const Map* metallic, const Map* roughness);

    Glb& m_glb;
    std::span<const ModelImage> m_images;
    /// By the sources of their blue and green channels, which are one image unless two were packed, and by
    /// whether floats became sRGB.
    std::map<std::tuple<const Image*, const Image*, bool>, int> m_written;
};

} // namespace limn::gltf
