#include "renderer/DistanceField.h"

#include "renderer/GlState.h"

namespace limn {
namespace {

constexpr int coarseStep = 4;
constexpr int widestExactReach = 13;
constexpr int exactReachOfWideLines = 8;

class FieldPasses {
public:
    FieldPasses(const FieldTools& tools, const EffectSetup& setup, const View& view)
        : m_tools(tools), m_size(view.region.size + 2 * setup.margin), m_tileCount((m_size + tile::side - 1) / tile::side),
          m_separate(setup.separate), m_wide(setup.reach > widestExactReach),
          // The coarse points round a pixel at the line's edge lie a little beyond it.
          m_reach(m_wide ? setup.reach + coarseStep : setup.reach), m_nearReach(m_wide ? exactReachOfWideLines : setup.reach),
          m_features(Features().setFlag(Feature::Multisample, view.samples > 1).setFlag(Feature::Separate, setup.separate)) {}

    DistanceField run() {
        applyState({});
        m_bits = whole("bits", {m_tileCount.x, m_size.y});
        m_boxes = whole("boxes", m_tileCount);
        m_tiles = whole("tiles", m_tileCount);
        constexpr int withSeeds = tile::line | tile::rim;
        if (m_separate)
            m_rows = inTiles("rows", "links", GL_RGBA32F, {1, 1}, withSeeds, m_reach);
        else if (m_wide)
            m_rows = inTiles("rows", "coarse rows", GL_R32UI, {coarseStep, 1}, withSeeds, m_reach);
        if (m_wide)
            m_coarse = inTiles("coarse", "coarse", GL_R32UI, glm::ivec2(coarseStep), tile::line, m_reach);
        if (!m_separate)
            m_rows = inTiles("rows", "rows", GL_R32UI, {1, 1}, tile::near, m_nearReach);
        return {m_tiles, inTiles("fine", "seeds", GL_R32UI, {1, 1}, tile::line, m_reach)};
    }

private:
    const Program& start(const char* pass, Features features, const Attachment& output, int reach) {
        const Program& program = m_tools.programs.engine(QString("field/%1.frag").arg(pass), m_features | features);
        m_tools.attachments.drawInto({output});
        program.use();
        m_tools.bindBuffers(program);
        program.bind("limnBits", m_bits.texture);
        program.bind("limnBoxes", m_boxes.texture);
        program.bind(m_separate ? "limnLinks" : "limnRows", m_rows.texture);
        program.bind("limnCoarseField", m_coarse.texture);
        program.set("limnFieldSize", glm::vec2(m_size));
        program.set("limnReach", float(reach));
        program.set("limnNearReach", float(m_nearReach));
        return program;
    }

    Attachment whole(const char* pass, const glm::ivec2& size) {
        const Attachment output = m_tools.attachments.get(std::string("field ") + pass, GL_R32UI, size);
        start(pass, {}, output, m_reach);
        m_tools.geometry.drawScreen();
        return output;
    }

    /// One output texel for each `step` pixels. Outside the tiles it is 0, which means no seed.
    Attachment inTiles(const char* pass, const std::string& purpose, GLenum format, const glm::ivec2& step, int bits, int reach) {
        const Attachment output = m_tools.attachments.get("field " + purpose, format, (m_size + step - 1) / step);
        const Program& program = start(pass, Feature::Tiles, output, reach);
        if (format == GL_RGBA32F)
            glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
        else if (purpose != "seeds") // which is read only through the tiles
            glClearBufferuiv(GL_COLOR, 0, std::array<GLuint, 4>{}.data());
        program.set("limnColumnStep", float(step.x));
        m_tools.geometry.drawTiles(program, m_tiles, bits, output.size * step);
        return output;
    }

    const FieldTools& m_tools;
    glm::ivec2 m_size;
    glm::ivec2 m_tileCount;
    bool m_separate;
    bool m_wide;
    int m_reach;
    int m_nearReach;
    Features m_features;
    Attachment m_bits, m_boxes, m_tiles, m_rows, m_coarse;
};

} // namespace

DistanceField computeDistanceField(const FieldTools& tools, const EffectSetup& setup, const View& view) {
    return FieldPasses(tools, setup, view).run();
}

} // namespace limn
