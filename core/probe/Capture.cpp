#include "core/probe/Capture.h"

#include "core/base/Limits.h"
#include "core/probe/Scratch.h"

namespace limn {
namespace {

constexpr int scratchSide = 64;
constexpr int quadsAcross = scratchSide / 2;

std::vector<Resource> scratchBuffers() {
    return {{.name = "probe notes", .format = Format::Rgba32F, .size = {.side = scratchSide}, .multisampled = true},
            {.name = "probe values", .format = Format::Rgba32F, .size = {.side = scratchSide}}};
}

} // namespace

Draw shapeOf(Draw draw) {
    Style& style = draw.style;
    Recipe& recipe = style.recipe;
    // Without what only shades, one program serves most surfaces.
    for (size_t layer = recipe.layers.size(); layer-- > 0 && !recipe.wholeProgram();) {
        if (recipe.layers[layer].pass().vertexFunction.isEmpty()) {
            recipe.layers.erase(recipe.layers.begin() + qsizetype(layer));
            style.looks.erase(style.looks.begin() + qsizetype(layer));
        }
    }
    Features features = Features(ProbeFeature::Shape).setFlag(ProbeFeature::Notes, draw.mesh != nullptr);
    features |= recipe.features.only(
        Features::groupOf(ScreenFeature::Screen).setFlag(MeshFeature::Skinned).setFlag(MeshFeature::Morphed));
    if (!recipe.layers.empty())
        features |= recipe.features;
    recipe.features = features.setFlag(OutputFeature::Ids, false).setFlag(OutputFeature::Normals, false);
    return draw;
}

Capture::Capture(FramePlan& plan, const StartReplay& start)
    : m_plan(plan), m_notes(addScratch(plan, scratchBuffers())), m_gathered(m_notes + 1), m_replay(start(plan)) {}

int Capture::samplesOf(const Step& step, const Draw& draw, const glm::ivec2& texel, const RenderState& tests) {
    Step asking = withoutDraws(step);
    asking.values.insert(asking.values.end(), {{"limnAsked", glm::vec2(texel)}, {"limnShift", glm::vec2(0)}});
    Draw& shape = asking.draws.emplace_back(shapeOf(draw));
    shape.only = Region{texel};
    shape.style.state = withoutWrites(tests);
    shape.style.state.colorMask = 0;
    return m_replay->samplesOf(asking);
}

/// Each draw is shifted so that the texel lands on another of the scratch buffer, and so one read brings many notes.
/// The shifts are even, which keeps the pairs of pixels that derivatives are taken over.
std::vector<Note> Capture::fetch(const Step& step, const Draw& draw, const glm::ivec2& texel, int first, int count) {
    constexpr int mostAtOnce = quadsAcross * quadsAcross;
    const auto landing = [&](int index) {
        return 2 * glm::ivec2(index % quadsAcross, index / quadsAcross) + texel % 2;
    };
    std::vector<Note> notes;
    for (int done = 0; done < count; done += mostAtOnce) {
        const int batch = std::min(count - done, mostAtOnce);
        Step noting = withoutDraws(step);
        noting.writes = {{m_notes, Write::Load::Clear}};
        noting.area = {{0, 0}, glm::ivec2(scratchSide)};
        noting.fill = glm::vec4(0);
        noting.tiles.reset();
        noting.values.emplace_back("limnAsked", glm::vec2(texel));
        for (int index = 0; index < batch; ++index) {
            const glm::ivec2 shift = landing(index) - texel;
            noting.cells.push_back({{shift, m_plan.sizes[step.writes.any()]},
                                    {{"limnWanted", double(first + done + index)}, {"limnShift", glm::vec2(shift)}}});
            Draw& shifted = noting.draws.emplace_back(draw);
            shifted.cell = index;
            shifted.only = Region{landing(index)};
        }
        m_replay->run(noting);
        Step gathering = scratchStep(m_plan, {m_gathered}, "probe/gather.frag", m_notes);
        gathering.values = {{"limnOffset", glm::vec2(0)}, {"limnTakesMean", 0.0}};
        gathering.area.size.y = landing(batch - 1).y + 1;
        m_replay->run(gathering);
        const std::vector<glm::vec4> texels = m_replay->read(m_gathered, gathering.area);
        for (int index = 0; index < batch; ++index)
            notes.push_back(texels[landing(index).y * scratchSide + landing(index).x]);
    }
    return notes;
}

std::optional<Captured> Capture::notesOf(const Step& step, Draw draw, const glm::ivec2& texel) {
    constexpr int usual = 3;                      // fetched together with the count, whose number is -1
    constexpr int ofEnd = limits::probeNotes / 4; // so that what follows a long loop is seen
    draw.style.state = {.cull = draw.style.state.cull};
    draw.style.recipe.features.setFlag(ProbeFeature::Notes)
        .setFlag(OutputFeature::Ids, false)
        .setFlag(OutputFeature::Normals, false);
    Captured captured{fetch(step, draw, texel, -1, 1 + usual)};
    const Note header = captured.notes[0];
    if (int(header.w) != channel::count)
        return std::nullopt;
    const int count = int(header.x);
    captured.notes.erase(captured.notes.begin());
    captured.notes.resize(std::clamp(count, 0, usual));
    captured.discarded = header.y != 0;
    captured.isCut = count > limits::probeNotes;
    const auto add = [&](int first, int end) {
        std::ranges::copy(fetch(step, draw, texel, first, end - first), std::back_inserter(captured.notes));
    };
    add(usual, captured.isCut ? limits::probeNotes - ofEnd : count);
    if (captured.isCut) {
        captured.notes.emplace_back(0); // no reading may span the gap
        add(count - ofEnd, count);
    }
    return captured;
}

glm::vec4 Capture::colorOf(int resource, const glm::ivec2& texel) {
    if (!m_plan.graph->resources[resource].multisampled)
        return m_replay->read(resource, {texel})[0];
    Step gathering = scratchStep(m_plan, {m_gathered}, "probe/gather.frag", resource);
    gathering.values = {{"limnOffset", glm::vec2(texel)}, {"limnTakesMean", 1.0}};
    gathering.area = {};
    m_replay->run(gathering);
    return m_replay->read(m_gathered, {})[0];
}

} // namespace limn
