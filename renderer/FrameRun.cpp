#include "renderer/FrameRun.h"

#include "renderer/FrameUniforms.h"
#include "renderer/GlState.h"
#include "renderer/UnityDraw.h"

namespace limn {
namespace {

void enableOutputs(Features features) {
    const auto ids = GLboolean(features.testFlag(Feature::Ids));
    const auto normals = GLboolean(features.testFlag(Feature::Normals));
    glColorMaski(1, ids, ids, ids, ids);
    glColorMaski(2, normals, normals, normals, normals);
}

/// Whether pixels cost more than vertices. The view plays no part, so that orbiting changes no program.
bool isSparse(const Scene& scene) {
    constexpr qint64 mostTriangles = 300'000;
    qint64 triangles = 0;
    for (const Part& part : scene.parts)
        triangles += part.section().triangles.count;
    return triangles <= mostTriangles;
}

} // namespace

FrameRun::FrameRun(Device& device, const FramePlan& plan)
    : m_device(device), m_plan(plan), m_view(plan.view), m_sampleOffsets(plan.view.samples, glm::vec2(0.5F)),
      m_carryLight(device.pacing.isSoftware() && isSparse(*plan.stage->scene)) {
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    const FrameUniforms uniforms(plan);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, device.frameUniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(uniforms), &uniforms, GL_STREAM_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, device.instances);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(plan.instances.size() * sizeof(Instance)), plan.instances.data(),
                 GL_STREAM_DRAW);
    if (!plan.pose->deformation.empty())
        device.deformation.fill(plan.pose->deformation, GL_RGBA32F);
    if (m_view.samples > 1) {
        device.attachments.drawInto({picture().color});
        for (GLuint sample = 0; sample < m_sampleOffsets.size(); ++sample)
            glGetMultisamplefv(GL_SAMPLE_POSITION, sample, &m_sampleOffsets[sample].x);
    }
}

Attachment FrameRun::inView(const std::string& purpose, GLenum format, int margin) const {
    return m_device.attachments.get(purpose, format, m_view.region.size + 2 * margin, m_view.samples);
}

FrameRun::Sheet FrameRun::picture() const {
    return {inView("picture", GL_RGBA16F), m_plan.ids ? inView("ids", GL_R32F) : Attachment(),
            m_plan.normals ? inView("normals", GL_RGBA16F) : Attachment(), inView("depth", GL_DEPTH24_STENCIL8)};
}

FrameRun::Sheet FrameRun::pick() const {
    return {.ids = inView("pick ids", GL_R32F), .depth = inView("pick depth", GL_DEPTH24_STENCIL8)};
}

FrameRun::Sheet FrameRun::targets(const EffectSetup& setup) const {
    if (setup.targetsAreScene)
        return picture();
    return {.ids = setup.separate ? inView("target ids", GL_R32F, setup.margin) : Attachment(),
            .normals = setup.targetNormals ? inView("target normals", GL_RGBA16F, setup.margin) : Attachment(),
            .depth = inView("target depth", GL_DEPTH24_STENCIL8, setup.margin)};
}

Attachment FrameRun::colorCopy() const {
    return m_device.attachments.get("picture copy", GL_RGBA16F, m_view.region.size);
}

Attachment FrameRun::buffer(const BufferSlot& slot) const {
    return m_device.attachments.get("buffer " + std::to_string(slot.index) + '/' + std::to_string(slot.divisor),
                                    GL_RGBA16F, (m_view.region.size + slot.divisor - 1) / slot.divisor);
}

Attachment FrameRun::shadowMap() const {
    return m_device.attachments.get("shadow", GL_DEPTH_COMPONENT32F, glm::ivec2(ShadowMap::side));
}

const EffectSetup* FrameRun::setupOf(const Step& step) const {
    return step.setup < 0 ? nullptr : &m_plan.setups[step.setup];
}

FrameRun::Sheet FrameRun::sheetOf(const Step& step) const {
    switch (step.canvas) {
    case Canvas::Targets:
        return targets(*setupOf(step));
    case Canvas::Shadow:
        return {.depth = shadowMap()};
    case Canvas::Pick:
        return pick();
    case Canvas::Buffer:
        return {buffer(step.buffer)};
    case Canvas::Picture:
        break;
    }
    Sheet sheet = picture();
    if (step.setup >= 0) // effects read ids and normals, and never write them
        sheet.ids = sheet.normals = {};
    if (step.depth != DepthBuffer::Scene)
        sheet.depth = step.depth == DepthBuffer::Own ? inView("own depth", GL_DEPTH24_STENCIL8) : Attachment();
    return sheet;
}

void FrameRun::run(const Step& step) {
    Attachments& attachments = m_device.attachments;
    if (step.canvas == Canvas::Shadow) {
        if (m_plan.shadow->content.first != 0 && m_plan.shadow->content == m_device.shadowContent)
            return;
        m_device.shadowContent = step.kind == Step::Kind::Draw ? m_plan.shadow->content : std::pair<quint64, double>();
    }
    applyState({.depthWrite = true});
    enableOutputs(Feature::Ids | Feature::Normals);
    switch (step.kind) {
    case Step::Kind::Clear:
        return clear(step);
    case Step::Kind::ClearStencil:
        attachments.drawInto({}, picture().depth);
        glStencilMask(step.stencilBit);
        return glClearBufferiv(GL_STENCIL, 0, std::array<GLint, 1>{}.data());
    case Step::Kind::CopyColor:
        return attachments.copy(picture().color, colorCopy());
    case Step::Kind::CopyDepth:
        return attachments.copy(picture().depth, inView("depth copy", GL_DEPTH24_STENCIL8));
    case Step::Kind::OwnFromScene:
        return attachments.copy(picture().depth, sheetOf(step).depth);
    case Step::Kind::DistanceField:
        m_field = computeDistanceField({m_device.programs, attachments, m_device.geometry,
                                        [&](const Program& program) { bindBuffers(program, step); }},
                                       *setupOf(step), m_view);
        return;
    case Step::Kind::Draw:
        const Sheet sheet = sheetOf(step);
        attachments.drawInto({sheet.color, sheet.ids, sheet.normals}, sheet.depth);
        m_bound = nullptr;
        for (const Draw& each : step.draws)
            draw(each, step);
    }
}

void FrameRun::clear(const Step& step) {
    const Sheet sheet = step.depth == DepthBuffer::Own ? Sheet{.depth = sheetOf(step).depth} : sheetOf(step);
    const std::array colors{sheet.color, sheet.ids, sheet.normals};
    m_device.attachments.drawInto(colors, sheet.depth);
    for (GLint output = 0; output < GLint(colors.size()); ++output) {
        const glm::vec4 value = output == 0 && step.canvas == Canvas::Picture ? m_plan.clearColor : glm::vec4(0);
        if (colors[output].texture != 0)
            glClearBufferfv(GL_COLOR, output, &value.x);
    }
    if (sheet.depth.texture != 0)
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

void FrameRun::bindBuffers(const Program& program, const Step& step) {
    const EffectSetup* setup = setupOf(step);
    const auto bindSheet = [&](const std::string& prefix, Sheet sheet, bool isScene) {
        if (isScene && step.readsDepthCopy)
            sheet.depth = inView("depth copy", GL_DEPTH24_STENCIL8);
        program.bind(prefix + "Depth", sheet.depth.texture, m_view.samples);
        program.bind(prefix + "Ids", sheet.ids.texture, m_view.samples);
        program.bind(prefix + "Normals", sheet.normals.texture, m_view.samples);
    };
    if (step.canvas != Canvas::Pick)
        bindSheet("limnScene", picture(), true);
    if (setup && program.has("limnTargetDepth"))
        bindSheet("limnTarget", targets(*setup), setup->targetsAreScene);
    if (setup && !setup->effect->groups.empty() && std::exchange(m_groupsOf, setup->effect) != setup->effect)
        m_device.groups.fill(setup->effect->groups, GL_R32I);
    program.bind("limnGroups", m_groupsOf ? GLuint(m_device.groups.texture) : 0);
    program.set("limnEverything", float(!setup || setup->effect->everything));
    program.set("limnMargin", float(setup ? setup->margin : 0));
    program.set("limnSampleOffsets", m_sampleOffsets);
    program.bind("limnField", m_field.seeds.texture);
    program.bind("limnTiles", m_field.tiles.texture);
    if (program.has("limnSceneColor"))
        program.bind("limnSceneColor", colorCopy().texture);
    if (program.has("limnShadow"))
        program.bind("limnShadow", shadowMap().texture);
    if (program.has("limnPanorama"))
        program.bind("limnPanorama", m_device.uploads.panorama(m_plan.stage->panorama));
    program.bind("limnDeformation", m_device.deformation.texture);
}

void FrameRun::bindCanvas(const Program& program, const Step& step) const {
    const Region region = m_view.region.grown(step.canvas == Canvas::Targets ? setupOf(step)->margin : 0);
    const bool isShadow = step.canvas == Canvas::Shadow;
    const glm::vec2 scale =
        step.canvas == Canvas::Buffer ? glm::vec2(region.size) / glm::vec2(buffer(step.buffer).size) : glm::vec2(1);
    program.set("limnWorldToClip", isShadow ? m_plan.shadow->worldToClip : m_view.worldToClip(region));
    program.set("limnPixelToClip", isShadow ? glm::vec2(0) : 2.0F / glm::vec2(region.size));
    program.set("limnCanvasToPixel", glm::vec4(scale, region.origin));
}

void FrameRun::bindLooks(const Program& program, const Style& style, const Step& step) {
    for (size_t layer = 0; layer < style.looks.size(); ++layer) {
        const Look& look = *style.looks[layer];
        for (size_t index = 0; index < look.values.size(); ++index) {
            const Parameter& parameter = look.effect->parameters[index];
            const std::string name = layerName(layer, parameter.name).toStdString();
            if (!program.has(name))
                continue;
            if (parameter.type == Parameter::Type::Texture)
                program.bind(name, m_device.uploads.texture(parameter, look.values[index].texture));
            else
                program.set(name, shaderValue(parameter, look.values[index], m_view.pixelScale));
        }
        const EffectSetup* setup = setupOf(step);
        for (const int index : style.program.layers[layer].pass().buffersRead)
            program.bind(layerName(layer, look.effect->buffers[index].name).toStdString(),
                         setup && index < int(setup->buffers.size()) ? buffer(setup->buffers[index]).texture : 0);
    }
}

void FrameRun::draw(const Draw& draw, const Step& step) {
    const ProgramKey& key = draw.style.program;
    const Program& program = m_device.programs.composed(key, m_carryLight);
    if (!program.isLinked()) {
        m_problems.add(key.layers.empty()
                           ? parseDriverLog(program.log(), {}, {})
                           : parseDriverLog(program.log(), *key.layers.back().effect, key.layers.back().pass()));
        return;
    }
    program.use();
    if (std::exchange(m_bound, &program) != &program) {
        bindBuffers(program, step);
        bindCanvas(program, step);
    }
    bindLooks(program, draw.style, step);
    applyState(draw.style.state, draw.mirrored);
    enableOutputs(key.features);

    const bool byMask = key.features.testFlag(Feature::EachSample) && !m_device.programs.hasSampleShading();
    (byMask ? glEnable : glDisable)(GL_SAMPLE_MASK);
    for (int sample = 0; sample < (byMask ? m_view.samples : 1); ++sample) {
        glSampleMaski(0, 1U << sample);
        program.set("limnSample", float(sample));
        if (!key.layers.empty() && key.layers.back().effect->unity)
            drawUnityPass(m_device, program, m_plan, step, draw);
        else if (draw.mesh)
            m_device.uploads.mesh(draw.mesh).draw(draw, program, m_device.instances, m_device.pacing);
        else if (key.features.testFlag(Feature::Tiles))
            m_device.geometry.drawTiles(program, m_field.tiles, m_field.tileArea, tile::line, m_view.region.size,
                                        setupOf(step)->margin);
        else
            m_device.geometry.drawScreen();
    }
    glDisable(GL_SAMPLE_MASK);
}

} // namespace limn
