#include "renderer/Still.h"

#include "core/frame/Planner.h"

#include <cstring>

namespace limn {
namespace {

constexpr int largestWhole = 4096;
constexpr int tileSide = 2048;
constexpr int overlap = 256; // room for passes that read their neighbours, such as a blur

/// The parts of one axis as (first pixel kept, first pixel drawn). All are drawn at one size, to share buffers.
std::vector<std::pair<int, int>> cutsOf(int length, int drawn) {
    if (length == drawn)
        return {{0, 0}};
    std::vector<std::pair<int, int>> cuts;
    for (int first = 0; first < length; first += tileSide)
        cuts.emplace_back(first, std::clamp(first - overlap, 0, length - drawn));
    return cuts;
}

} // namespace

QImage renderStill(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                   const StillOptions& options, Diagnostics& diagnostics, const ProgressReport& progress) {
    const glm::ivec2 size = options.size;
    View view = makeView(camera, stage, options.seconds, size);
    view.samples = renderer.supportedSamples(options.samples);
    view.pixelScale = options.pixelScale;
    if (std::max(size.x, size.y) > largestWhole)
        view.region.size = glm::min(size, tileSide + 2 * overlap);
    QImage image(size.x, size.y, options.transparent ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    if (image.isNull()) {
        diagnostics.error("limn", 0, tr("there is not enough memory for an image of %1x%2").arg(size.x).arg(size.y));
        return {};
    }

    const PlanOptions planOptions{.transparentBackground = options.transparent};
    const auto columns = cutsOf(size.x, view.region.size.x);
    const auto rows = cutsOf(size.y, view.region.size.y);
    const size_t tiles = columns.size() * rows.size();
    for (size_t index = 0; index < tiles; ++index) {
        if (progress && !progress(double(index) / double(tiles)))
            return {};
        const auto [left, drawnLeft] = columns[index % columns.size()];
        const auto [bottom, drawnBottom] = rows[index / columns.size()];
        view.region.origin = {drawnLeft, drawnBottom};
        Diagnostics problems = renderer
                                   .render(planFrame(stage, options.seconds, view, variants, planOptions),
                                           {.keepAlpha = options.transparent})
                                   .problems;
        const QImage tile = renderer.readImage().convertToFormat(image.format());
        problems.add(renderer.takeDriverErrors());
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
