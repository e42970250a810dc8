#pragma once

#include "renderer/Program.h"

namespace limn {

/// Confines clears and draws to these texels while it lives.
struct Scissors {
    explicit Scissors(const Region& area) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.origin.x, area.origin.y, area.size.x, area.size.y);
    }
    ~Scissors() { glDisable(GL_SCISSOR_TEST); }
    Q_DISABLE_COPY_MOVE(Scissors)
};

/// What shaders/engine/screen.vert draws.
class ScreenGeometry {
public:
    void drawScreen(const Region& area, int triangles) const;
    void drawTiles(const Program& program, const TileGrid& grid, Draw::Tiles which, const Region& area) const;

private:
    GlVertexArray m_array;
};

} // namespace limn
