#pragma once

#include "core/probe/Notes.h"
#include "core/probe/Watch.h"

namespace limn {

/// What the code is to tell.
struct Questions {
    QString listedFile; ///< Each of its statements says that it ran, and what it assigned.
    std::vector<Watch> watches;
    bool asPicture = false; ///< The watches give colors for ProbeFeature::Marks, in place of notes.

    bool operator==(const Questions&) const = default;
};

struct Instrumented {
    /// For the stage: the effect itself, or a copy that also needs what the watches read.
    std::shared_ptr<const Effect> staged;
    /// For a probe's program. It takes notes, and outlives its `discard` to give them out.
    std::shared_ptr<const Effect> noting;
    std::vector<Site> sites;
    std::map<int, Diagnostics> ofWatches; ///< For each that is in its files. With errors, it has no site.
    Diagnostics problems;                 ///< Why the listed file has no sites.
    bool readsAround = false;             ///< A watch may read other pixels.
};

/// Lines keep their numbers. All that is added has been through the compiler's limits.
Instrumented instrument(const std::shared_ptr<const Effect>& effect, const Questions& questions);

} // namespace limn
