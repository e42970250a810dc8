#pragma once

#include "core/probe/Instrument.h"

namespace limn {

/// What the engine gave a fragment of a mesh.
struct SurfacePoint {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    float depth = 0; ///< Along the view.
};

/// A pass's function as it met the pixel. Side by side triangles of one draw make one visit, which tells of the
/// triangle with the most samples.
struct Visit {
    enum class Result { Drawn, Discarded, Depth, Stencil }; ///< From the furthest that a fragment gets.

    QString effect;
    QString pass;
    QString node;   ///< Empty for a pass over the screen.
    QString buffer; ///< Empty for the picture.
    QString file;
    int line = 0;
    Result result = Result::Drawn;
    std::optional<glm::vec4> color; ///< As the function returned it.
    glm::vec4 after{0};             ///< A surface and its coats are one draw, and share it.
    std::optional<SurfacePoint> surface;

    std::shared_ptr<const Instrumented> code; ///< Null if it did not run.
    std::vector<Reading> readings;            ///< Of the code's sites, in the order of running.
    bool isCut = false;                       ///< Readings in the middle are missing.
};

/// For a reader, with a small first letter.
QString inWords(Visit::Result result);

/// Colors are linear, before exposure and tone mapping.
struct PixelStory {
    glm::vec4 color{0};
    std::vector<Visit> visits;
    std::vector<Diagnostics> ofWatches; ///< The errors of each.
    Diagnostics problems;

    /// Of the last mesh that was drawn there.
    std::optional<SurfacePoint> surface() const;
};

/// A site's readings, over all visits or of one.
struct WatchValue {
    const ValueType* type;
    std::span<const double> numbers;
};
std::vector<WatchValue> valuesOfWatch(std::span<const Visit> visits, int watch);

} // namespace limn
