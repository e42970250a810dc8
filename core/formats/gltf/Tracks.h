#pragma once

#include <array>
#include <string_view>

namespace limn::gltf {

// In the order of Track::Property.
constexpr std::array<std::string_view, 4> trackPaths{"translation", "rotation", "scale", "weights"};
constexpr std::array<int, 4> trackWidths{3, 4, 3, 1};

/// In the order of Track::Interpolation.
constexpr std::array<std::string_view, 3> interpolations{"LINEAR", "STEP", "CUBICSPLINE"};

} // namespace limn::gltf
