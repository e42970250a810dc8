#include "renderer/ScreenGeometry.h"

#include "core/graph/Tiles.h"

namespace limn {

void ScreenGeometry::drawScreen(const Region& area, int triangles) const {
    const Scissors scissors(area);
    glBindVertexArray(m_array);
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
}

void ScreenGeometry::drawTiles(const Program& program, const TileGrid& grid, Draw::Tiles which,
                               const Region& area) const {
    const int pointSide = tile::side / grid.rowsInTexel;
    program.set({"limnTileChoice", double(which)});
    program.set({"limnTileArea", glm::vec4(grid.area.origin, grid.area.size)});
    program.set({"limnTileToClip", 2.0F / glm::vec2(grid.size)});
    program.set({"limnPointsAcross", double(grid.rowsInTexel)});
    // A point is dropped whole if its middle is outside the viewport, so the scissors cut those at the canvas's edge.
    const Scissors scissors(area);
    glViewport(-grid.margin, -grid.margin, grid.size.x * tile::side, grid.size.y * pointSide);
    glPointSize(float(pointSide));
    glBindVertexArray(m_array);
    glDrawArrays(GL_POINTS, 0, grid.area.size.x * grid.rowsInTexel * grid.area.size.y);
}

} // namespace limn
