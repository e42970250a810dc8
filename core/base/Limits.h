#pragma once

#include <QtGlobal>

/// The limits that docs/limits.md states.
namespace limn::limits {

constexpr qint64 mebibyte = qint64(1) << 20;

constexpr qint64 modelBytes = 2000 * mebibyte;
constexpr qint64 imageBytes = 512 * mebibyte;
constexpr qint64 projectBytes = 64 * mebibyte;
constexpr qint64 shaderBytes = 1 * mebibyte;

constexpr qint64 triangles = 30'000'000;
constexpr int nodes = 1'000'000;
constexpr int hierarchyDepth = 256;
constexpr int imageSide = 16384;
/// Decoding an image gets this much processor time, and a second more for each `imageWorkASecond` pixels and bytes.
constexpr int imageSeconds = 10;
constexpr qint64 imageWorkASecond = 4'000'000;
constexpr int imageBytesAPixel = 32; ///< Of memory to decode one, beyond `imageBytes` and its file.

constexpr int includeDepth = 32;
constexpr int shaderFiles = 64;
constexpr int shaderLines = 50'000;
constexpr int shaderTokens = 1'000'000;   ///< Of a program, with each macro counted as often as it is written out.
constexpr int shaderOperations = 100'000; ///< In a function, with its macros and calls written out.
constexpr int shaderNesting = 1000;
constexpr int shaderNumbers = 40'000;     ///< In one variable.
constexpr size_t shaderFields = 1024;     ///< Of one struct.
constexpr size_t shaderOverloads = 256;   ///< Of one name.
constexpr int loopIterations = 1'000'000; ///< Of all loops, for one vertex or fragment.
constexpr int shaderSeconds = 2;
constexpr qint64 shaderCompilerBytes = 512 * mebibyte;
constexpr qint64 graphBytes = 32 * mebibyte; ///< Of a Shader Graph.
constexpr int graphNodes = 5000;             ///< In its file, and with its sub-graphs written out.
constexpr int graphDepth = 500;              ///< Nodes in a row.
constexpr int parameters = 256;
constexpr int unityParameters = 2048; ///< With those that keywords and scripts add.
constexpr int unityKeywords = 2048;   ///< That one program names.
constexpr int unityTextures = 32;     ///< That one variant of a program reads.
constexpr int textures = 8;
constexpr int stops = 256; ///< Of a gradient or curve.
constexpr int passes = 32;
constexpr int buffers = 12;
constexpr int effects = 64;
constexpr int silhouettePixels = 2047;

constexpr int probeTriangles = 256;  ///< That reach one pixel.
constexpr int probeNotes = 4096;     ///< Of one fragment. A note holds three numbers, or one whole number.
constexpr int probeValueNotes = 128; ///< Of one value.

constexpr int lamps = 64;
constexpr int samples = 1024;        ///< In a pixel of a refined image.
constexpr int glassLayers = 8;       ///< That show through each other.
constexpr int sortedParts = 1024;    ///< Transparent ones that are sorted by more than their middles.
constexpr int occlusionPixels = 256; ///< Logical ones.

} // namespace limn::limits
