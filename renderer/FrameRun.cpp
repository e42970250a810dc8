#include "renderer/FrameRun.h"

#include "core/codegen/DriverLog.h"
#include "renderer/GlState.h"

namespace limn {
namespace {

void enableOutputs(Features features) {
    const auto ids = GLboolean(features.testFlag(OutputFeature::Ids));
    const auto normals = GLboolean(features.testFlag(OutputFeature::Normals));
    glColorMaski(1, ids, ids, ids, ids);
    glColorMaski(2, normals, normals, normals, normals);
}

} // namespace

FrameRun::FrameRun(Device& device, const FramePlan& plan, std::optional<GLuint> framebuffer)
    : m_device(device), m_plan(plan), m_framebuffer(framebuffer), m_sampleOffsets(plan.view.samples, glm::vec2(0.5F)) {
    if (plan.reflection) {
        FrameRun mirrored(device, *plan.reflection);
        for (const Step& step : plan.reflection->steps)
            mirrored.run(step);
        m_problems = mirrored.problems();
    }
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glBindBuffer(GL_ARRAY_BUFFER, device.instances);
    glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(plan.instances.size() * sizeof(Instance)), plan.instances.data(),
                 GL_STREAM_DRAW);
    if (!plan.pose->deformation.empty())
        device.deformation.fill(plan.pose->deformation, GL_RGBA32F);
    if (!plan.lamps.empty()) {
        glBindBufferBase(GL_UNIFORM_BUFFER, Program::lampsBinding, device.lamps);
        glBufferData(GL_UNIFORM_BUFFER, GLsizeiptr(plan.lamps.size() * sizeof(glm::vec4)), plan.lamps.data(),
                     GL_STREAM_DRAW);
    }
    if (plan.layout == SampleLayout::Grid) {
        m_sampleOffsets = {{0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}};
    } else if (plan.view.samples > 1) {
        device.attachments.drawInto({{attachment(plan.graph->scene.color.resource)}});
        for (GLuint sample = 0; sample < m_sampleOffsets.size(); ++sample)
            glGetMultisamplefv(GL_SAMPLE_POSITION, sample, &m_sampleOffsets[sample].x);
    }
}

Canvas FrameRun::bindCanvas(const Step& step) {
    const Writes& writes = step.writes;
    if (m_framebuffer && writes.color.resource == m_plan.graph->results.color.resource) {
        const glm::ivec2& size = m_plan.sizes[writes.color.resource];
        glBindFramebuffer(GL_FRAMEBUFFER, *m_framebuffer);
        glViewport(0, 0, size.x, size.y);
        m_texelsAcross = 1;
        return {{Attachment{.size = size}}};
    }
    const Canvas canvas{
        {attachment(writes.color.resource), attachment(writes.ids.resource), attachment(writes.normals.resource)},
        attachment(writes.depth.resource)};
    m_device.attachments.drawInto(canvas);
    m_texelsAcross = canvas.any().texelsAcross;
    return canvas;
}

void FrameRun::run(const Step& step) {
    const Canvas canvas = bindCanvas(step);
    size_t* content = canvas.any().content;
    if (content && step.content != 0 && *content == step.content)
        return;
    applyState({.depthWrite = true});
    enableOutputs(Features(OutputFeature::Ids).setFlag(OutputFeature::Normals));
    clear(step, canvas);
    if (step.pass->draws == Draws::StencilClear) {
        glStencilMask(step.pass->stencilBit);
        glClearBufferiv(GL_STENCIL, 0, std::array<GLint, 1>{}.data());
    }
    if (step.pass->draws == Draws::Copy) {
        const Scissors scissors(step.area, m_texelsAcross);
        m_device.attachments.copy(attachment(step.reads[0].resource), canvas.any());
    }
    m_bound = nullptr;
    for (const Draw& each : step.draws)
        each.spreads ? drawSpread(each, step) : draw(each, step);
    if (m_plan.graph->resources[step.writes.any()].levels) {
        glBindTexture(GL_TEXTURE_2D, canvas.any().texture);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    if (content && !m_plan.rehearsal)
        *content = m_device.uploads.isBehind() ? 0 : step.content;
}

void FrameRun::clear(const Step& step, const Canvas& canvas) const {
    // A pass over the screen clears all around the area that it draws in.
    const bool whole = m_device.quirks.clearsWhole || !(step.pass->drawsMeshes() || step.pass->draws == Draws::Nothing);
    const Region area = whole ? Region{{0, 0}, m_plan.sizes[step.writes.any()]} : step.area;
    const Scissors scissors(area, m_texelsAcross);
    const auto writes = step.writes.all();
    for (int output = 0; output < int(canvas.colors.size()); ++output)
        if (writes[output]->load == Write::Load::Clear)
            clearColor(output, canvas.colors[output].format, output == 0 ? step.fill : glm::vec4(0));
    if (!step.writes.depth || m_plan.rehearsal)
        return;
    // A small target leaves most of its buffer as the last frame cleared it.
    Region& dirty = *canvas.depth.dirty;
    if (step.writes.depth.load == Write::Load::Clear) {
        const Region stale = m_device.quirks.clearsWhole ? area : dirty.within(area);
        const Scissors ofStale(stale, m_texelsAcross);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
        if (dirty.within(area).size == dirty.size)
            dirty.size = {0, 0};
    }
    const Region drawn = step.drawn.value_or(Region{{0, 0}, canvas.depth.size});
    dirty = dirty.size.x == 0 || dirty.size.y == 0 ? drawn : dirty.joined(drawn);
}

void FrameRun::bindStep(const Program& program, const Step& step) {
    if (!m_sentValues)
        m_sentValues = program.sendFrameValues(m_plan.values, m_device.frameValues);
    program.unbindAll();
    for (const Binding& read : step.reads) {
        const Attachment source = attachment(read.resource);
        program.bind(read.sampler, source.texture, source.samples);
    }
    for (const NamedValue& value : step.values)
        program.set(value);
    if (step.owner && !step.owner->groups.empty() && std::exchange(m_groupsOf, step.owner) != step.owner)
        m_device.groups.fill(step.owner->surfaceGroups.empty() ? step.owner->groups : step.owner->surfaceGroups,
                             GL_R32I);
    program.bind("limnGroups", m_groupsOf ? GLuint(m_device.groups.texture) : 0);
    program.bind("limnDeformation", m_plan.pose->deformation.empty() ? 0 : GLuint(m_device.deformation.texture));
    program.set("limnSampleOffsets", m_sampleOffsets);
    program.set("limnCascades", m_plan.cascades);
    program.bind("limnPixels", m_pixels.texture);
    if (m_plan.stage->panorama)
        program.bind("limnPanorama", m_device.uploads.panorama(m_plan.stage->panorama));
}

void FrameRun::bindLooks(const Program& program, const Style& style, const Step& step) {
    for (size_t layer = 0; layer < style.looks.size(); ++layer) {
        const Look& look = *style.looks[layer];
        const bool showsAlpha =
            style.recipe.layers[layer].pass().needs.testFlag(Need::Discard) || style.state.blend == Blend::over();
        for (size_t index = 0; index < look.values.size(); ++index) {
            const Parameter& parameter = look.effect->parameters[index];
            if (parameter.foldsWith && style.recipe.layers[layer].values.folded.has(index))
                continue;
            const std::string name = layerName(layer, parameter.name);
            if (const std::optional<UvMapping>& mapping = look.values[index].mapping) {
                program.set({(name + "_limnTurn").c_str(), glm::vec4(mapping->columns())});
                program.set({(name + "_limnShift").c_str(), glm::vec3(mapping->offset, mapping->set)});
            }
            if (!program.has(name))
                continue;
            if (parameter.type == Parameter::Type::Texture)
                program.bind(name, m_device.uploads.texture(parameter, look.values[index].texture, showsAlpha));
            else
                program.set({name.c_str(), shaderValue(parameter, look.values[index], m_plan.view.pixelScale)});
        }
    }
    for (const Binding& read : step.reads)
        if (read.isEffectBuffer && !style.looks.empty())
            program.bind(layerName(style.looks.size() - 1, read.sampler.c_str()), attachment(read.resource).texture);
}

void FrameRun::drawSpread(const Draw& draw, const Step& step) {
    const Recipe& recipe = draw.style.recipe;
    m_pixels = m_device.attachments.pixelsOf(m_plan);
    m_device.attachments.drawInto({{m_pixels}});
    m_texelsAcross = 1;
    applyState({});
    if (recipe.needs().testFlag(Need::Discard) || recipe.movesVertices()) // it may leave pixels out
        clearColor(0, m_pixels.format, glm::vec4(-1));
    Draw part = draw;
    part.style.state = {};
    this->draw(part, step);

    bindCanvas(step);
    part.style = {.recipe = {.features = recipe.features.only(Features::groupOf(ScreenFeature::Screen))
                                             .setFlag(SamplingFeature::WritesGrid),
                             .engineFile = "spread.frag"},
                  .state = draw.style.state};
    this->draw(part, step);
}

void FrameRun::draw(const Draw& draw, const Step& step) {
    const Recipe& recipe = draw.style.recipe;
    const Quirks& quirks = m_device.quirks;
    const bool carries = (draw.mesh ? m_plan.sceneTriangles : 0) < quirks.carriesValuesUnder &&
                         (!draw.mesh || !recipe.layers.empty()) && !recipe.wholeProgram();
    const Program& program = m_device.programs.get(recipe, {quirks.hasSampleShading, carries});
    if (!program.isLinked())
        return m_problems.add(recipe.layers.empty() ? parseDriverLog(program.log(), {}, {})
                                                    : parseDriverLog(program.log(), *recipe.layers.back().effect,
                                                                     recipe.layers.back().pass()));
    program.use();
    if (std::exchange(m_bound, &program) != &program)
        bindStep(program, step);
    bindLooks(program, draw.style, step);
    if (draw.cell >= 0) {
        const auto& [viewport, values] = step.cells[draw.cell];
        glViewport(viewport.origin.x, viewport.origin.y, viewport.size.x, viewport.size.y);
        for (const NamedValue& value : values)
            program.set(value);
    }
    program.set({"limnLampIndex", double(draw.style.lamp)});
    applyState(draw.style.state, draw.mirrored);
    enableOutputs(recipe.features);
    (recipe.features.testFlag(MeshFeature::Clipped) ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    const bool byMask = recipe.features.testFlag(SamplingFeature::EachSample) && !quirks.hasSampleShading &&
                        m_plan.layout == SampleLayout::Multisample;
    (byMask ? glEnable : glDisable)(GL_SAMPLE_MASK);
    for (int sample = 0; sample < (byMask ? m_plan.view.samples : 1); ++sample) {
        glSampleMaski(0, 1U << sample);
        program.set({"limnSample", double(sample)});
        drawGeometry(program, draw, step);
    }
    glDisable(GL_SAMPLE_MASK);
    glDisable(GL_CLIP_DISTANCE0);
}

void FrameRun::drawGeometry(const Program& program, const Draw& draw, const Step& step) {
    const bool isWhole = draw.style.recipe.wholeProgram() != nullptr;
    if (step.tiles)
        return m_device.geometry.drawTiles(program, *step.tiles, draw.tiles,
                                           draw.only.value_or(Region{{0, 0}, m_plan.sizes[step.writes.any()]}),
                                           m_texelsAcross);
    if (!draw.mesh) // a whole program places a quad of its own
        return m_device.geometry.drawScreen(draw.only.value_or(step.area), isWhole ? 2 : 1, m_texelsAcross);
    std::optional<Scissors> scissors;
    if (draw.only)
        scissors.emplace(*draw.only);
    const GpuMesh* mesh = m_device.uploads.mesh(draw.mesh);
    if (mesh && !isWhole)
        return mesh->draw(draw, program, m_device.instances, m_device.sortedTriangles, m_device.pacing);
    // Every stage of a whole program reads the object's matrices, so each instance is a draw.
    Draw one{.mesh = draw.mesh, .ranges = draw.ranges, .instanceCount = 1};
    for (int index = 0; mesh && index < draw.instanceCount; ++index) {
        const Instance& instance = m_plan.instances[one.firstInstance = draw.firstInstance + index];
        const glm::dmat4 toWorld(glm::transpose(instance.rows));
        program.set({"limnInstanceToWorld", glm::mat4(toWorld)});
        program.set({"limnInstanceFromWorld", glm::mat4(glm::inverse(toWorld))});
        program.set({"limnInstanceId", instance.id});
        mesh->draw(one, program, m_device.instances, m_device.sortedTriangles, m_device.pacing);
    }
}

} // namespace limn
