#pragma once

#include "core/project/Project.h"

namespace limn {

/// A version of a project that holds only the entries which another version lacks, and refers to the rest.
class ProjectDelta {
public:
    ProjectDelta(const Project& base, Project version);

    /// `base` must be the one that this was made with.
    Project restore(const Project& base) const;
    /// An estimate of the memory held.
    size_t bytes() const { return m_bytes; }

private:
    struct Parts;
    std::shared_ptr<const Parts> m_parts;
    size_t m_bytes = 0;
};

} // namespace limn
