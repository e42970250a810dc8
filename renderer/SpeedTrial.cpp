#include "renderer/SpeedTrial.h"

#include "core/dialects/common/SourceText.h"
#include "core/frame/Planner.h"

#include <QElapsedTimer>

namespace limn {

Diagnostics checkSpeed(Renderer& renderer, const std::shared_ptr<const Effect>& effect, Assets& assets,
                       const glm::ivec2& size) {
    constexpr double longestFrameMs = 1500;
    constexpr double trustedMs = 25; // anything shorter may be mostly overhead

    Project project;
    project.objects = {{.shape = "sphere"}};
    Stage stage = stageProject(project, assets);
    stage.materials[0].look =
        Look::withDefaults(effect->hasPass(Pass::Draw::Surface) ? effect : stage.materials[0].look.effect);
    if (!effect->hasPass(Pass::Draw::Surface))
        stage.effects.push_back({.look = Look::withDefaults(effect)});
    const Camera camera{.position = {0, 0, 2}, .orthographic = true, .height = 1.1};
    const PlanOptions options;
    const auto milliseconds = [&](int side) {
        const FramePlan plan =
            planFrame(stage, 0, makeView(camera, stage, 0, glm::ivec2(side)), assets.meshVariants(), options);
        QElapsedTimer timer;
        timer.start();
        renderer.render(plan);
        renderer.waitUntilDone();
        return double(timer.nsecsElapsed()) / 1e6;
    };

    Diagnostics diagnostics;
    milliseconds(8); // the driver compiles at the first draw
    for (int side = 8; side * side < size.x * size.y; side *= 3) {
        const double growth = double(size.x) * size.y / (side * side);
        double taken = milliseconds(side);
        for (int again = 0; again < 2 && taken > trustedMs; ++again) // other programs may have had the processor
            taken = std::min(taken, milliseconds(side));
        if (taken * growth < longestFrameMs)
            break;
        if (taken > trustedMs) {
            const int line = effect->passes[0].line;
            diagnostics.error(
                effect->files[line / linesPerFile], line % linesPerFile,
                tr("this shader is held back, because a frame would take about %1 s. Does a loop never end?")
                    .arg(std::ceil(taken * growth / 1000)));
            break;
        }
    }
    return diagnostics;
}

} // namespace limn
