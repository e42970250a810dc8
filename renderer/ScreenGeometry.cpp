#include "renderer/ScreenGeometry.h"

#include "core/graph/Tiles.h"

namespace limn {

void ScreenGeometry::drawScreen(const Region& area, int triangles, int texelsAcross) const {
    const Scissors scissors(area, texelsAcross);
    glBindVertexArray(m_array);
    glDrawArrays(GL_TRIANGLES, 0, 3 * triangles);
}

void ScreenGeometry::drawTiles(const Program& program, const TileGrid& grid, Draw::Tiles which, const Region& area,
                               int texelsAcross) const {
    const int pointSide = texelsAcross * tile::side / grid.rowsInTexel;
    const int margin = texelsAcross * grid.margin;
    program.set({"limnTileChoice", double(which)});
    program.set({"limnTileArea", glm::vec4(grid.area.origin, grid.area.size)});
    program.set({"limnTileToClip", 2.0F / glm::vec2(grid.size)});
    program.set({"limnPointsAcross", double(grid.rowsInTexel)});
    // A point is dropped whole if its middle is outside the viewport, so the scissors cut those at the canvas's edge.
    const Scissors scissors(area, texelsAcross);
    glViewport(-margin, -margin, grid.size.x * tile::side * texelsAcross, grid.size.y * pointSide);
    glPointSize(float(pointSide));
    glBindVertexArray(m_array);
    glDrawArrays(GL_POINTS, 0, grid.area.size.x * grid.rowsInTexel * grid.area.size.y);
}

} // namespace limn
