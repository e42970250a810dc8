#include "renderer/SpeedGuard.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/frame/Planner.h"

#include <QElapsedTimer>

namespace limn {
namespace {

bool isSame(const Look& first, const Look& second) {
    return first.effect == second.effect &&
           std::ranges::equal(first.values, second.values, [](const Value& a, const Value& b) {
               return a.numbers == b.numbers && a.texture.image == b.texture.image;
           });
}

/// Null if a look of the user's has none with at least such loops.
const Pass* loopingPass(const Look& look, shader::Loops least) {
    if (!look.effect || isBuiltIn(look.effect->files[0]))
        return nullptr;
    const auto found = std::ranges::find_if(look.effect->passes, [&](const Pass& pass) { return pass.loops >= least; });
    return found == look.effect->passes.end() ? nullptr : &*found;
}

} // namespace

Diagnostics SpeedGuard::check(const Look& look, const glm::ivec2& size) {
    constexpr size_t verdictsKept = 256;
    const Pass* looping = loopingPass(look, m_tried);
    if (!looping)
        return {};
    const auto found = std::ranges::find_if(m_verdicts, [&](const auto& each) { return isSame(each.first, look); });
    if (found != m_verdicts.end())
        m_verdicts.splice(m_verdicts.begin(), m_verdicts, found);
    else
        m_verdicts.emplace_front(look, trial(look, *looping, size));
    if (m_verdicts.size() > verdictsKept)
        m_verdicts.pop_back();
    return m_verdicts.front().second;
}

const Stage& SpeedGuard::withoutSlowLooks(const Stage& stage, const glm::ivec2& size, Diagnostics& problems) {
    m_copy.reset();
    const auto isSlow = [&](const Look& look) {
        const Diagnostics verdict = check(look, size);
        problems.add(verdict);
        return verdict.hasErrors();
    };
    const auto copy = [&]() -> Stage& { return m_copy ? *m_copy : m_copy.emplace(stage); };
    for (size_t index = 0; index < stage.effects.size(); ++index)
        if (stage.effects[index].draws() && isSlow(stage.effects[index].look))
            copy().effects[index].enabled = false;
    for (size_t index = 0; index < stage.materials.size(); ++index)
        if (isSlow(stage.materials[index].look))
            copy().materials[index] = {Look::withDefaults(m_assets.effectNamed(defaultMaterial()))};
    return m_copy ? *m_copy : stage;
}

Diagnostics SpeedGuard::trial(const Look& look, const Pass& looping, const glm::ivec2& size) {
    constexpr double trustedMs = 25; // anything shorter may be mostly overhead
    Stage stage = stageProject({.objects = {{.shape = "sphere"}}}, m_assets);
    if (look.effect->hasPass(Pass::Draw::Surface))
        stage.materials[0].look = look;
    else
        stage.effects.push_back({.look = look});
    const Camera camera{.position = {0, 0, 2}, .orthographic = true, .height = 1.1};
    const PlanOptions options{.waits = false};
    Renderer& renderer = m_renderer ? *m_renderer : m_renderer.emplace();
    const auto milliseconds = [&](int side) {
        const FramePlan plan =
            planFrame(stage, 0, makeView(camera, stage, 0, glm::ivec2(side)), m_assets.meshVariants(), options);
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
        if (taken * growth < m_longestFrameMs)
            break;
        if (taken > trustedMs) {
            diagnostics.error(look.effect->files[looping.line / linesPerFile], looping.line % linesPerFile,
                              tr("this shader is held back, because a frame would take about %1 s. Does a loop never "
                                 "end, or a value make it very long?")
                                  .arg(std::ceil(taken * growth / 1000)));
            break;
        }
    }
    return diagnostics;
}

void checkLoopsEnd(const Stage& stage, Assets& assets, Diagnostics& diagnostics) {
    // The size is fixed, so that a small image gets the same verdict as a large one.
    constexpr glm::ivec2 size(1280, 720);
    constexpr double longestFrameSeconds = 30;
    SpeedGuard(assets, shader::Loops::Open, longestFrameSeconds).withoutSlowLooks(stage, size, diagnostics);
}

} // namespace limn
