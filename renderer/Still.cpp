#include "renderer/Still.h"

#include "core/frame/Planner.h"
#include "core/frame/Refinement.h"
#include "core/frame/StackReach.h"
#include "core/project/CameraKeys.h"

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

std::pair<double, View> frameOfStill(const Renderer& renderer, const Stage& stage, const Camera& camera,
                                     const StillOptions& options, const std::optional<RefinedFrame>& refined) {
    const CameraPlayer player(camera);
    const double seconds =
        refined ? refinedSeconds(player.at(options.seconds), options.seconds, refined->index) : options.seconds;
    Camera seen = player.at(seconds);
    if (const double turn = options.turn + options.turnSpeed * (seconds - options.seconds); turn != 0)
        seen = orbited(seen, turn, 0);
    View view = renderer.sampled(makeView(seen, stage, seconds, options.size), options.samples);
    view.profile = options.profile.value_or(view.profile);
    view.pixelScale = options.pixelScale;
    return {seconds, refined ? refinedView(view, seen, *refined) : view};
}

std::vector<std::optional<RefinedFrame>> framesOfStill(int samples) {
    const int count = refinedFrameCount(samples);
    std::vector<std::optional<RefinedFrame>> frames(std::max(count, 1));
    for (int index = 0; index < count; ++index)
        frames[index] = RefinedFrame{.index = index, .shows = index + 1 == count};
    return frames;
}

QImage renderStill(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                   const StillOptions& options, Diagnostics& diagnostics, const ProgressReport& progress) {
    const glm::ivec2 size = options.size;
    const bool isLarge = std::max(size.x, size.y) > largestWhole;
    const glm::ivec2 reach = isLarge ? reachOfStack(stage.at(options.seconds), options.pixelScale) : glm::ivec2(0);
    const Cuts across(size.x, reach.x, isLarge);
    const Cuts up(size.y, reach.y, isLarge);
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
    const std::vector<std::optional<RefinedFrame>> frames = framesOfStill(options.samples);
    size_t done = 0;
    for (size_t index = 0; index < tiles; ++index) {
        const auto [left, drawnLeft] = columns[index % columns.size()];
        const auto [bottom, drawnBottom] = rows[index / columns.size()];
        Diagnostics problems;
        for (const std::optional<RefinedFrame>& frame : frames) {
            if (progress && !progress(double(done++) / double(tiles * frames.size())))
                return {};
            auto [seconds, view] = frameOfStill(renderer, stage, camera, options, frame);
            view.region = {{drawnLeft, drawnBottom}, {across.drawn, up.drawn}};
            problems = renderer.render(planFrame(stage, seconds, view, variants, planOptions)).problems;
            renderer.waitUntilDone();
        }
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
