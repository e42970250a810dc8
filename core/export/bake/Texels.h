#pragma once

#include <QImage>
#include <glm/glm.hpp>

#include <vector>

namespace limn::bake {

/// The samples of one value over a map, bottom row first.
struct Texels {
    glm::ivec2 size{0};
    std::vector<glm::vec4> sums; ///< With the number of samples in w, which is 0 where the mesh is not.
};

/// Of the texels that have samples.
struct Spread {
    glm::vec3 low{INFINITY};
    glm::vec3 high{-INFINITY};
    glm::vec3 mean{0};

    bool isEmpty() const { return low.x > high.x; }
    float peak() const { return std::max({high.x, high.y, high.z, 0.0F}); }
    /// Whether no map of 8 bits could tell its texels apart.
    bool isUniform() const;
    Spread clamped(float least, float most) const;
};

Spread spreadOf(const Texels& texels);

/// A value becomes `value * scale + offset`, from 0 to 1.
struct Encoding {
    float scale = 1;
    float offset = 0;
    bool isSrgb = false;
};

/// As opaque RGBA8888. A texel without samples takes the nearest one's that has some, so that neither filtering nor
/// mipmaps bring another color to a seam.
QImage padded(const Texels& texels, const Encoding& encoding);
/// Puts the red of an image of the same size into one channel.
void copyRed(const QImage& from, QImage& into, int channel);
/// Whether no channel differs by more than rounding.
bool areAlike(const QImage& first, const QImage& second);

/// Fades what lies beyond `size` into the opposite edges, so that the result repeats. That changes nothing of a
/// pattern that repeats already. Returns the mean difference between the two.
float foldMargin(Texels& texels, const glm::ivec2& size);

} // namespace limn::bake
