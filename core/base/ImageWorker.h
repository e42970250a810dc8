#pragma once

#include "core/base/Worker.h"

class QThreadPool;

namespace limn {

/// Does the work of `decodeImage` and `loadImage`. Each thread that calls them keeps a child for it.
extern const WorkerJob imageDecoding;

/// For decoding several images at once. It has few threads, since each may hold a large image twice.
QThreadPool* imagePool();

} // namespace limn
