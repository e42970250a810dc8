#pragma once

#include <QByteArray>
#include <glm/glm.hpp>

#include <optional>
#include <vector>

// What Assimp gets wrong or passes over in an STL.

namespace limn {

/// How many the start of a file announces, if the file is exactly as long as they need.
std::optional<qint64> binaryStlFacets(const QByteArray& start, qint64 fileSize);
inline bool isBinaryStl(const QByteArray& bytes) {
    return binaryStlFacets(bytes, bytes.size()).has_value();
}
bool isCutOffStl(const QByteArray& bytes);

/// Some writers end a binary STL with a line break, and Assimp then does not know it.
void dropStlTrailer(QByteArray& bytes);
/// Some write a text STL in capitals. The names of its solids stay as they are.
void lowerStlKeywords(QByteArray& bytes);

/// In sRGB, for each facet of a binary STL. Empty if it has no colors.
std::vector<glm::vec4> facetColorsOf(const QByteArray& bytes);

} // namespace limn
