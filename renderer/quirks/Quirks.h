#pragma once

#include "core/frame/View.h"

#include <QtGlobal>

#include <limits>

namespace limn {

/// All that the renderer does differently for particular drivers. Only the layout of samples changes a picture, at its
/// edges.
struct Quirks {
    /// Asks the current context.
    Quirks();

    bool isSoftware = false;
    /// llvmpipe sets triangles up on the calling thread, and its other threads fill them only after a flush. Flushing
    /// after this many lets both work at once.
    qint64 trianglesPerFlush = std::numeric_limits<int>::max();
    /// llvmpipe spends some thirty instructions on each number that a fragment reads from a uniform, and one on a flat
    /// input. So the vertices of the screen, and those of a scene with fewer triangles than this, carry the values.
    qint64 carriesValuesUnder = 0;
    /// llvmpipe clears a part of a texture by drawing over it, which is slower than filling all of it.
    bool clearsWhole = false;
    /// OpenGL 3.3 need not run a shader for each sample. Without that, a pass is drawn once for each, under a mask.
    bool hasSampleShading = false;
    /// llvmpipe's multisample rasterizer costs so much for each triangle that a grid is quicker for small ones. For
    /// large ones it is not, since it shades four times as often.
    SampleProfile sampling;
};

/// Counts triangles toward the next flush.
class Pacing {
public:
    explicit Pacing(const Quirks& quirks) : m_slice(quirks.trianglesPerFlush) {}

    /// How many triangles to draw before calling `drawn`. At least 1.
    qint64 room() const { return m_slice - m_pending; }
    void drawn(qint64 triangles);

private:
    qint64 m_slice;
    qint64 m_pending = 0;
};

} // namespace limn
