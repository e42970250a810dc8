#include "renderer/Still.h"

#include "core/frame/Planner.h"

#include <cstring>

namespace limn {
namespace {

constexpr int largestWhole = 4096;
constexpr int usualPiece = 2048;
constexpr int largestOverlap = 2560; // so that a piece with its overlap fits a driver's memory

/// How one axis is cut. The pieces overlap by as much as the stack's passes can reach, and are all drawn at one size,
/// to share buffers.
struct Cuts {
    Cuts(int length, int reach, bool isLarge) {
        constexpr int alignment = 64; // keeps the texels of small buffers on one grid
        const int overlap = std::min((reach / alignment + 1) * alignment, largestOverlap);
        const int piece = overlap > usualPiece ? usualPiece / 2 : usualPiece;
        drawn = isLarge ? std::min(length, piece + 2 * overlap) : length;
        for (int first = 0; first < (drawn == length ? 1 : length); first += piece)
            starts.emplace_back(first, std::clamp(first - overlap, 0, length - drawn));
    }

    int drawn = 0;
    std::vector<std::pair<int, int>> starts; ///< The first pixel kept, and the first drawn.
};

} // namespace

QImage renderStill(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                   const StillOptions& options, Diagnostics& diagnostics, const ProgressReport& progress) {
    const glm::ivec2 size = options.size;
    View view = makeView(camera, stage, options.seconds, size);
    view.samples = renderer.supportedSamples(options.samples);
    view.pixelScale = options.pixelScale;
    const bool isLarge = std::max(size.x, size.y) > largestWhole;
    const glm::ivec2 reach = isLarge ? reachOfStack(stage.at(options.seconds), view.pixelScale) : glm::ivec2(0);
    const Cuts across(size.x, reach.x, isLarge);
    const Cuts up(size.y, reach.y, isLarge);
    view.region.size = {across.drawn, up.drawn};
    if ((reach.x > largestOverlap && across.drawn < size.x) || (reach.y > largestOverlap && up.drawn < size.y))
        diagnostics.warning("limn", 0,
                            tr("an image this large is drawn in pieces, and effects that reach further than "
                               "%1 pixels may show their seams")
                                .arg(largestOverlap));
    QImage image(size.x, size.y, options.transparent ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    if (image.isNull()) {
        diagnostics.error("limn", 0, tr("there is not enough memory for an image of %1x%2").arg(size.x).arg(size.y));
        return {};
    }

    GraphCache graphs;
    const PlanOptions planOptions{.transparentBackground = options.transparent, .graphs = &graphs};
    const auto& columns = across.starts;
    const auto& rows = up.starts;
    const size_t tiles = columns.size() * rows.size();
    for (size_t index = 0; index < tiles; ++index) {
        if (progress && !progress(double(index) / double(tiles)))
            return {};
        const auto [left, drawnLeft] = columns[index % columns.size()];
        const auto [bottom, drawnBottom] = rows[index / columns.size()];
        view.region.origin = {drawnLeft, drawnBottom};
        Diagnostics problems = renderer.render(planFrame(stage, options.seconds, view, variants, planOptions)).problems;
        const QImage tile = renderer.readImage().convertToFormat(image.format());
        problems.add(renderer.takeDriverErrors());
        if (tile.isNull() && !problems.hasErrors())
            problems.error("limn", 0, tr("there is not enough memory"));
        diagnostics.add(problems);
        if (problems.hasErrors())
            return {};
        // Each tile also writes its far overlap, which the next one replaces.
        const qsizetype pixelBytes = image.depth() / 8;
        for (int y = bottom; y < drawnBottom + tile.height(); ++y)
            std::memcpy(image.scanLine(size.y - 1 - y) + left * pixelBytes,
                        tile.constScanLine(drawnBottom + tile.height() - 1 - y) + (left - drawnLeft) * pixelBytes,
                        (drawnLeft + tile.width() - left) * pixelBytes);
    }
    return image;
}

} // namespace limn
