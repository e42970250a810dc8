#include "app/Shot.h"
#include "core/base/EnumName.h"
#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/frame/Planner.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

double percentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    const double place = fraction * double(values.size() - 1);
    const double value = glm::mix(values[size_t(place)], values[size_t(std::ceil(place))], glm::fract(place));
    return std::round(value * 1000) / 1000;
}

class Bench {
public:
    Bench(Shot& shot, int frames) : m_shot(shot), m_frames(frames), m_parts(framesOfStill(shot.still.samples)) {}

    QJsonObject run() {
        constexpr int warmUps = 2;
        std::vector<double> times;
        for (int frame = -warmUps; frame < m_frames; ++frame) {
            QElapsedTimer timer;
            timer.start();
            for (const std::optional<RefinedFrame>& part : m_parts)
                m_shot.diagnostics.add(m_shot.renderer->render(plan(frame, part)).problems);
            m_shot.renderer->waitUntilDone();
            if (frame >= 0)
                times.push_back(double(timer.nsecsElapsed()) / 1e6);
        }
        const FramePlan first = plan(0, m_parts.back());
        return {{"median_ms", percentile(times, 0.5)},
                {"p95_ms", percentile(times, 0.95)},
                {"frames", m_frames},
                {"samples", first.view.samples * int(m_parts.size())},
                {"sample_layout", nameOf(first.layout)},
                {"passes", passes(first)},
                {"triangles_drawn", first.triangles()},
                {"driver", m_shot.renderer->driver()},
                {"peak_mib", std::round(peakMebibytes())}};
    }

private:
    FramePlan plan(int frame, const std::optional<RefinedFrame>& part) {
        StillOptions still = m_shot.still;
        still.turn = 360.0 * frame / m_frames;
        const auto [seconds, view] = frameOfStill(*m_shot.renderer, m_shot.stage, m_shot.camera, still, part);
        return planFrame(m_shot.stage, seconds, view, m_shot.assets.meshVariants(), m_options);
    }

    /// In frames of their own, since waiting for each pass slows the whole.
    QJsonArray passes(const FramePlan& first) const {
        constexpr int rounds = 3;
        std::vector<std::vector<double>> times(first.steps.size());
        for (int round = 0; round < rounds; ++round) {
            const RenderResult result = m_shot.renderer->render(first, {.timed = true});
            for (size_t step = 0; step < times.size(); ++step)
                times[step].push_back(result.stepMilliseconds[step]);
        }
        QJsonArray list;
        for (size_t step = 0; step < times.size(); ++step)
            list << QJsonObject{{"name", first.labels()[qsizetype(step)]}, {"ms", percentile(times[step], 0.5)}};
        return list;
    }

    Shot& m_shot;
    int m_frames;
    std::vector<std::optional<RefinedFrame>> m_parts; ///< Of each timed frame.
    GraphCache m_graphs;
    PlanOptions m_options{.graphs = &m_graphs};
};

} // namespace

int runBench(const QStringList& arguments) {
    CommandLine line;
    Shot::addOptions(line);
    line.addOption({"frames", tr("How many frames to time. Default 60."), "N", "60"});
    line.read(arguments, CommandLine::Files::One);
    Shot shot(line);
    const int frames = line.isWrong() ? 0 : line.wholeNumber("frames", 1, 1'000'000);
    if (!line.isWrong() && line.isSet("output") && !namesImage(line.output()))
        line.reject(tr("'%1' must end in .png, .jpg or .webp").arg(line.output()));
    if (line.isWrong())
        return WrongCall;
    if (!shot.load() || !checkIsNoSource(line.output(), shot.inputs, shot.diagnostics))
        return report(shot.diagnostics);

    const QJsonObject result = Bench(shot, frames).run();
    shot.diagnostics.add(shot.renderer->takeDriverErrors());
    if (line.isSet("output") && !shot.diagnostics.hasErrors()) {
        const QImage image = renderStill(*shot.renderer, shot.stage, shot.camera, shot.assets.meshVariants(),
                                         shot.still, shot.diagnostics);
        if (!image.isNull())
            saveImage(image, line.output(), shot.diagnostics);
    }
    if (!shot.diagnostics.hasErrors())
        print(QJsonDocument(result).toJson(QJsonDocument::Compact) + '\n');
    return report(shot.diagnostics);
}

} // namespace limn
