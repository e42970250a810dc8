#pragma once

#include "renderer/Program.h"

namespace limn {

/// Confines clears and draws to these texels while it lives.
struct Scissors {
    explicit Scissors(const Region& area, int texelsAcross = 1) {
        const glm::ivec4 box = glm::ivec4(area.origin, area.size) * texelsAcross;
        glEnable(GL_SCISSOR_TEST);
        glScissor(box.x, box.y, box.z, box.w);
    }
    ~Scissors() { glDisable(GL_SCISSOR_TEST); }
    Q_DISABLE_COPY_MOVE(Scissors)
};

/// What shaders/engine/screen.vert draws.
class ScreenGeometry {
public:
    void drawScreen(const Region& area, int triangles, int texelsAcross) const;
    void drawTiles(const Program& program, const TileGrid& grid, Draw::Tiles which, const Region& area,
                   int texelsAcross) const;

private:
    GlVertexArray m_array;
};

} // namespace limn
