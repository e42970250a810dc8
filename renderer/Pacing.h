#pragma once

#include <QtGlobal>

#include <limits>

namespace limn {

/// Mesa's software driver sets triangles up on the calling thread, and its other threads fill them only after a
/// flush. Flushing every few thousand lets both work at once. A GPU needs none of this.
class Pacing {
public:
    Pacing();

    bool isSoftware() const { return m_slice < std::numeric_limits<int>::max(); }
    /// How many triangles to draw before calling `drawn`. At least 1.
    qint64 room() const { return m_slice - m_pending; }
    void drawn(qint64 triangles);

private:
    qint64 m_slice = std::numeric_limits<int>::max();
    qint64 m_pending = 0;
};

} // namespace limn
