#pragma once

#include <span>

namespace limn::gltf {

/// A property of one of glTF's material extensions, and the parameter that holds it.
struct ExtensionProperty {
    enum class Kind {
        Number,
        Radians, ///< The parameter is in degrees.
        Color,
        Map,
        NormalMap ///< The number that its reference scales it by is `scale`'s.
    };

    const char* extension; ///< After `KHR_materials_`.
    const char* name;
    const char* parameter;
    Kind kind = Kind::Number;
    double initial = 0; ///< glTF's default; for a color, of each channel.
    const char* scale = nullptr;
};

/// For the reader and the writer alike.
std::span<const ExtensionProperty> extensionProperties();

} // namespace limn::gltf
