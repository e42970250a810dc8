#include "core/formats/gltf/MaterialExtensions.h"

namespace limn::gltf {

std::span<const ExtensionProperty> extensionProperties() {
    using Kind = ExtensionProperty::Kind;
    // An attenuation distance of 0 stands for glTF's default, which is infinite.
    static const ExtensionProperty properties[] = {
        {"emissive_strength", "emissiveStrength", "emissiveStrength", Kind::Number, 1},
        {"ior", "ior", "ior", Kind::Number, 1.5},
        {"specular", "specularFactor", "specular", Kind::Number, 1},
        {"specular", "specularTexture", "specularMap", Kind::Map},
        {"specular", "specularColorFactor", "specularColor", Kind::Color, 1},
        {"specular", "specularColorTexture", "specularColorMap", Kind::Map},
        {"clearcoat", "clearcoatFactor", "clearcoat"},
        {"clearcoat", "clearcoatTexture", "clearcoatMap", Kind::Map},
        {"clearcoat", "clearcoatRoughnessFactor", "clearcoatRoughness"},
        {"clearcoat", "clearcoatRoughnessTexture", "clearcoatRoughnessMap", Kind::Map},
        {"clearcoat", "clearcoatNormalTexture", "clearcoatNormalMap", Kind::NormalMap, 1, "clearcoatNormalScale"},
        {"sheen", "sheenColorFactor", "sheenColor", Kind::Color},
        {"sheen", "sheenColorTexture", "sheenColorMap", Kind::Map},
        {"sheen", "sheenRoughnessFactor", "sheenRoughness"},
        {"sheen", "sheenRoughnessTexture", "sheenRoughnessMap", Kind::Map},
        {"anisotropy", "anisotropyStrength", "anisotropy"},
        {"anisotropy", "anisotropyRotation", "anisotropyRotation", Kind::Radians},
        {"anisotropy", "anisotropyTexture", "anisotropyMap", Kind::Map},
        {"iridescence", "iridescenceFactor", "iridescence"},
        {"iridescence", "iridescenceTexture", "iridescenceMap", Kind::Map},
        {"iridescence", "iridescenceIor", "iridescenceIor", Kind::Number, 1.3},
        {"iridescence", "iridescenceThicknessMinimum", "iridescenceThinnest", Kind::Number, 100},
        {"iridescence", "iridescenceThicknessMaximum", "iridescenceThickness", Kind::Number, 400},
        {"iridescence", "iridescenceThicknessTexture", "iridescenceThicknessMap", Kind::Map},
        {"transmission", "transmissionFactor", "transmission"},
        {"transmission", "transmissionTexture", "transmissionMap", Kind::Map},
        {"volume", "thicknessFactor", "thickness"},
        {"volume", "thicknessTexture", "thicknessMap", Kind::Map},
        {"volume", "attenuationDistance", "attenuationDistance"},
        {"volume", "attenuationColor", "attenuationColor", Kind::Color, 1},
        {"dispersion", "dispersion", "dispersion"},
        {"diffuse_transmission", "diffuseTransmissionFactor", "translucency"},
        {"diffuse_transmission", "diffuseTransmissionTexture", "translucencyMap", Kind::Map},
        {"diffuse_transmission", "diffuseTransmissionColorFactor", "translucencyColor", Kind::Color, 1},
        {"diffuse_transmission", "diffuseTransmissionColorTexture", "translucencyColorMap", Kind::Map},
    };
    return properties;
}

} // namespace limn::gltf
