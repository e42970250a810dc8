#pragma once

/// Passes that matter only near an edge run in square tiles. Shaders get these numbers in their preamble.
namespace limn::tile {

constexpr int side = 16; ///< In pixels. A row of a tile is half a word of bits.

// What a tile of the distance field needs.
constexpr int line = 1; ///< It is within reach of the silhouette, and not wholly inside.
constexpr int near = 2; ///< It is near enough for the exact search.
constexpr int rim = 4;  ///< It is inside, but may hold the seeds of a tile that is not.
constexpr int edge = 8; ///< The silhouette runs through it.

constexpr int coarseStep = 4;   ///< Pixels between the points that a wide field is searched for.
constexpr int bandRows = 4;     ///< The rows that share a texel.
constexpr int widestExact = 13; ///< A field that reaches further is wide...
constexpr int exactOfWide = 8;  ///< ...and exact only up to here.

} // namespace limn::tile
