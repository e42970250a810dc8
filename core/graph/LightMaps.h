#pragma once

#include "core/graph/Graph.h"

namespace limn {

/// What lit passes read: the shadows of the sun and the lamps, and ambient occlusion.
class LightMaps {
public:
    /// Adds the passes that draw them.
    explicit LightMaps(Graph& graph);

    void bind(GraphPass& pass) const;

private:
    int m_sun;
    int m_lamps;
    int m_occlusion;
};

} // namespace limn
