#pragma once

#include "core/base/ImageDecoders.h"

namespace limn {

bool isExr(const QByteArray& bytes);
/// Of a file with layers, the finished image, or else the first that holds colors, vectors or one number.
DecodedPixels decodeExr(const QByteArray& bytes, const SizeCheck& admits);

} // namespace limn
