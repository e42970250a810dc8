#include "core/probe/Probe.h"

#include "core/frame/StackReach.h"
#include "core/probe/History.h"
#include "core/probe/Scratch.h"

namespace limn {
namespace {

/// It has one size wherever the pixel is, so that its buffers are used again.
Region neighborhood(const glm::ivec2& pixel, const glm::ivec2& imageSize, glm::ivec2 reach) {
    constexpr int alignment = 64; // keeps the texels of small buffers on the image's grid
    constexpr int assumed = 2048; // of a pass that does not say how far it reads
    if (std::max(reach.x, reach.y) >= unknownReach)
        reach = glm::max(reach, assumed);
    const glm::ivec2 margin = (reach / alignment + 1) * alignment;
    const glm::ivec2 last = glm::max(imageSize - 2 * margin - alignment, 0) / alignment * alignment;
    const glm::ivec2 size = imageSize - last;
    return {glm::clamp(pixel / alignment * alignment - margin, glm::ivec2(0), last), size};
}

} // namespace

PixelStory probePixel(const Stage& stage, double seconds, View view, const glm::ivec2& pixel,
                      const Questions& questions, Instruments& instruments, MeshVariants& variants,
                      const StartReplay& start) {
    Instruments::Prepared prepared = instruments.prepare(stage.at(seconds), questions);
    const Stage& drawn = prepared.copy ? *prepared.copy : stage.at(seconds);
    view = withoutGrid(view);
    view.region =
        neighborhood(pixel, view.size,
                     prepared.readsAround ? glm::max(view.size, unknownReach) : reachOfStack(drawn, view.pixelScale));
    // A limit of columns makes the frame paint its background too. Unfused, each pass has a color after it.
    const PlanOptions options{.columnLimit = view.size.x,
                              .improvements =
                                  allImprovements & ~(Improvement::FuseOverlays | Improvement::BackgroundLast)};
    FramePlan plan = planFrame(drawn, seconds, view, variants, options);
    PixelStory story = traceHistory(plan, pixel, questions, instruments, start);
    story.ofWatches = std::move(prepared.ofWatches);
    return story;
}

} // namespace limn
