#pragma once

#include "core/editing/PresetLibrary.h"

#include <QImage>

// Thumbnails of presets, kept on disk from one launch to the next.

namespace limn {

/// Null if none was stored, or if the preset, a file that it names or the program has changed since.
QImage cachedThumbnail(const LibraryEntry& entry, QSize size);
/// `files` are all that drawing it read.
void cacheThumbnail(const LibraryEntry& entry, QImage image, const QSet<QString>& files);

} // namespace limn
