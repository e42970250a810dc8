#pragma once

namespace limn {

/// How many GL objects the renderers of this thread have made and filled so far.
struct GlCounters {
    int allocations = 0;
    int compiles = 0;
    int meshUploads = 0;

    bool operator==(const GlCounters&) const = default;
};
inline thread_local GlCounters glCounters;

} // namespace limn
