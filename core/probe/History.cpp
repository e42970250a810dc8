#include "core/probe/History.h"

#include "core/base/Limits.h"
#include "core/probe/Capture.h"
#include "core/probe/Scratch.h"

#include <QFileInfo>

namespace limn {
namespace {

using Result = Visit::Result;

/// Two draws that together do what the one does, in its order. Nothing for a single triangle, or the screen.
std::optional<std::pair<Draw, Draw>> halves(const Draw& draw) {
    std::pair both(draw, draw);
    auto& [first, second] = both;
    if (draw.instanceCount > 1) {
        first.instanceCount /= 2;
        second.instanceCount -= first.instanceCount;
        second.firstInstance += first.instanceCount;
    } else if (draw.ranges.size() > 1) {
        first.ranges.resize(draw.ranges.size() / 2);
        second.ranges.erase(second.ranges.begin(), second.ranges.begin() + qsizetype(first.ranges.size()));
    } else if (draw.mesh && draw.ranges[0].count > 1) {
        first.ranges[0].count /= 2;
        second.ranges[0] = {first.ranges[0].end(), draw.ranges[0].count - first.ranges[0].count};
    } else {
        return std::nullopt;
    }
    return both;
}

/// Each layer's notes end with the two of what it returned.
void splitNotesByLayer(const Captured& captured, const std::vector<size_t>& layers, std::vector<Visit>& visits) {
    std::span<const Note> rest = captured.notes;
    for (size_t index = 0; index < visits.size(); ++index) {
        Visit& visit = visits[index];
        const auto end = std::ranges::find(rest, float(channel::returned + 2 * int(layers[index])),
                                           [](const Note& note) { return note.w; });
        const auto own = size_t(end - rest.begin());
        visit.readings = readingsFrom(rest.first(own), visit.code->sites);
        visit.isCut = captured.isCut;
        if (own + 1 < rest.size())
            visit.color = glm::vec4(glm::vec3(rest[own]), rest[own + 1].x);
        rest = rest.subspan(std::min(own + 2, rest.size()));
    }
}

class History {
public:
    History(FramePlan& plan, const glm::ivec2& pixel, const Questions& questions, Instruments& instruments,
            const StartReplay& start)
        : m_plan(plan), m_pixel(pixel - plan.view.region.origin), m_questions(questions), m_instruments(instruments),
          m_capture(plan, start) {}

    PixelStory run() {
        for (const Step& step : m_plan.steps) {
            if (paints(m_plan, step))
                follow(step);
            else if (!step.pass->finishes)
                m_capture.replay().run(step);
        }
        m_story.color = m_capture.colorOf(m_plan.graph->scene.color.resource, m_pixel);
        m_story.problems.add(m_capture.replay().problems());
        if (m_triangles > limits::probeTriangles)
            m_story.problems.warning("limn", 0,
                                     tr("the history leaves out all but the first %1 triangles that reach the pixel")
                                         .arg(limits::probeTriangles));
        return std::move(m_story);
    }

private:
    /// The triangles of one instance that share the pixel's samples between them.
    struct Group {
        int instance = -1;
        int covered = 0;
        size_t firstVisit = 0;
        std::pair<Result, int> best{Result::Stencil, 1}; ///< With minus the samples that passed.
    };

    void follow(const Step& step) {
        Step clearing = withoutDraws(step);
        clearing.writes = step.writes;
        m_capture.replay().run(clearing);
        m_step = withoutDraws(step);
        const glm::ivec2& size = m_plan.sizes[step.writes.color.resource];
        m_texel = (glm::dvec2(m_pixel) + 0.5) * glm::dvec2(size) / glm::dvec2(m_plan.view.region.size);
        for (const Draw& draw : step.draws) {
            m_group = {};
            const bool isOutside = !draw.mesh && !step.tiles && Region{m_texel}.within(step.area).size != glm::ivec2(1);
            split(draw, isOutside ? 0 : coverageOf(draw));
        }
    }

    int samples() const {
        return m_plan.graph->resources[m_step.writes.color.resource].multisampled ? m_plan.view.samples : 1;
    }

    int coverageOf(const Draw& draw) {
        if (!draw.mesh && !m_step.tiles && !draw.style.recipe.movesVertices())
            return samples();
        return m_capture.samplesOf(m_step, draw, m_texel, {.cull = draw.style.state.cull});
    }

    void drawReally(const Draw& draw) {
        m_step.draws = {draw};
        m_capture.replay().run(m_step);
    }

    void split(const Draw& draw, int covered) {
        if (covered <= 0 || (draw.mesh && m_triangles > limits::probeTriangles))
            return drawReally(draw);
        const auto both = halves(draw);
        if (!both)
            return meet(draw, covered);
        const int ofFirst = coverageOf(both->first);
        split(both->first, ofFirst);
        split(both->second, covered - ofFirst);
    }

    void meet(const Draw& draw, int covered) {
        m_triangles += int(draw.mesh != nullptr);
        if (m_group.instance != draw.firstInstance || m_group.covered + covered > samples())
            m_group = {.instance = draw.firstInstance, .firstVisit = m_story.visits.size()};
        m_group.covered += covered;
        const RenderState& state = draw.style.state;
        const int passed = state.usesDepthBuffer() ? m_capture.samplesOf(m_step, draw, m_texel, state) : covered;
        const Result atBest = passed > 0 ? Result::Drawn : failureOf(draw);
        if (std::pair(atBest, -passed) < m_group.best) {
            std::vector<Visit> visits = visitsOf(draw, atBest);
            if (const std::pair rank(visits[0].result, -passed); rank < m_group.best) {
                m_group.best = rank;
                m_story.visits.resize(m_group.firstVisit);
                std::ranges::move(visits, std::back_inserter(m_story.visits));
            }
        }
        drawReally(draw);
        const glm::vec4 after = m_capture.colorOf(m_step.writes.color.resource, m_texel);
        for (Visit& visit : std::span(m_story.visits).subspan(m_group.firstVisit))
            visit.after = after;
    }

    Result failureOf(const Draw& draw) {
        RenderState stencilAlone = draw.style.state;
        stencilAlone.depthTest = Compare::Always;
        return stencilAlone.stencil.compare == Compare::Always ||
                       m_capture.samplesOf(m_step, draw, m_texel, stencilAlone) > 0
                   ? Result::Depth
                   : Result::Stencil;
    }

    QString nameOf(const Look& look) const {
        if (m_step.owner)
            return m_step.owner->name;
        for (const StagedEffect& effect : m_plan.stage->effects)
            if (&effect.look == &look)
                return effect.name;
        return QFileInfo(look.effect->files.value(0)).completeBaseName();
    }

    std::optional<SurfacePoint> surfaceOf(Draw draw) {
        if (draw.style.recipe.wholeProgram()) { // it keeps its own values to itself, so the engine's are used
            draw.style.recipe.layers.clear();
            draw.style.looks.clear();
        }
        const std::optional<Captured> captured = m_capture.notesOf(m_step, shapeOf(draw), m_texel);
        if (!captured || captured->notes.size() != 3)
            return std::nullopt;
        const std::vector<Note>& notes = captured->notes;
        return SurfacePoint{notes[0], notes[1], notes[2], notes[2].z};
    }

    /// One for each layer that the draw shows.
    std::vector<Visit> visitsOf(Draw draw, Result result) {
        Visit common{.result = result};
        if (draw.mesh) {
            common.node = m_plan.stage->scene->nodes[size_t(m_plan.instances[draw.firstInstance].id) - 1].path;
            common.surface = surfaceOf(draw);
        }
        if (m_step.writes.color.resource != m_plan.graph->scene.color.resource)
            common.buffer = m_plan.graph->resources[m_step.writes.color.resource].name.section(": ", -1);
        std::vector<Visit> visits;
        std::vector<size_t> shown;
        Recipe& recipe = draw.style.recipe;
        for (size_t index = 0; index < recipe.layers.size(); ++index) {
            Layer& layer = recipe.layers[index];
            if (!recipe.shows(index))
                continue;
            shown.push_back(index);
            Visit& visit = visits.emplace_back(common);
            visit.effect = nameOf(*draw.style.looks[index]);
            visit.pass = layer.pass().function;
            visit.file = layer.effect->files.value(layer.pass().line / linesPerFile);
            visit.line = layer.pass().line % linesPerFile;
            if (result == Result::Drawn) {
                visit.code = m_instruments.of(layer.effect, m_questions);
                layer.effect = visit.code->noting;
            }
        }
        if (result != Result::Drawn)
            return visits;
        const std::optional<Captured> captured = m_capture.notesOf(m_step, draw, m_texel);
        if (captured)
            splitNotesByLayer(*captured, shown, visits);
        for (Visit& visit : visits)
            visit.result = captured && !captured->discarded ? Result::Drawn : Result::Discarded;
        return visits;
    }

    const FramePlan& m_plan;
    glm::ivec2 m_pixel; ///< In the plan's region.
    const Questions& m_questions;
    Instruments& m_instruments;
    Capture m_capture;
    PixelStory m_story;
    Step m_step;
    glm::ivec2 m_texel{0}; ///< Of the step's canvas.
    Group m_group;
    int m_triangles = 0;
};

} // namespace

PixelStory traceHistory(FramePlan& plan, const glm::ivec2& pixel, const Questions& questions, Instruments& instruments,
                        const StartReplay& start) {
    return History(plan, pixel, questions, instruments, start).run();
}

} // namespace limn
