#pragma once

#include <QImage>

#include <vector>

namespace limn {

/// The levels below an sRGB image in RGBA8888, down to one texel. A texel's color counts as much as its alpha, so that
/// the color of what is cut away does not pale a thin stroke.
std::vector<QImage> alphaWeightedMipmaps(const QImage& image);

} // namespace limn
