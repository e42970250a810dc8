#include "renderer/Renderer.h"

#include "core/base/Flip.h"
#include "core/codegen/DriverLog.h"
#include "core/codegen/Validation.h"
#include "core/frame/Refinement.h"
#include "renderer/FrameRun.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QScopeGuard>

namespace limn {
Renderer::Renderer() : m_device(std::make_unique<Device>()) {}

Renderer::~Renderer() = default;

View Renderer::sampled(View view, int samples) const {
    view.samples = samples > 1 ? samplesInAFrame : 1;
    view.profile = m_device->quirks.sampling;
    return view;
}

QString Renderer::driver() const {
    return QString::fromUtf8(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

bool Renderer::isSoftware() const {
    return m_device->quirks.isSoftware;
}

RenderResult Renderer::render(const FramePlan& plan, const RenderOptions& options) {
    m_device->programs.prune();
    m_device->uploads.allow(options.uploadBytes);
    RenderResult result;
    FrameRun run(*m_device, plan, options.framebuffer);
    bool hasPicture = false;
    for (size_t index = 0; index < plan.steps.size(); ++index) {
        const Step& step = plan.steps[index];
        const bool runs = !hasPicture || index <= options.lastStep.value_or(index) || step.pass->finishes ||
                          step.pass->fillsBackground;
        QElapsedTimer timer;
        timer.start();
        if (runs)
            run.run(step);
        hasPicture = hasPicture || step.writes.depth.resource == plan.graph->scene.depth.resource;
        if (options.timed) {
            glFinish(); // timer queries are far off on a software driver
            result.stepMilliseconds.push_back(runs ? double(timer.nsecsElapsed()) / 1e6 : -1);
        }
    }
    if (!options.framebuffer && plan.view.refined.value_or(RefinedFrame()).shows)
        m_device->image = m_device->attachments.of(plan, plan.graph->results.color.resource);
    if (plan.graph->inspected != noResource)
        m_device->inspected = m_device->attachments.of(plan, plan.graph->inspected);
    result.problems = run.problems();
    result.awaitsUploads = m_device->uploads.isBehind();
    return result;
}

bool Renderer::rehearse(const FramePlan& plan, const RenderOptions& options) {
    glEnable(GL_RASTERIZER_DISCARD);
    const auto restore = qScopeGuard([] { glDisable(GL_RASTERIZER_DISCARD); });
    m_device->uploads.allow(options.uploadBytes);
    FrameRun run(*m_device, plan, options.framebuffer);
    for (const Step& step : plan.steps) {
        const QDeadlineTimer brief(std::chrono::milliseconds(20));
        const GlCounters before = glCounters;
        run.run(step);
        if (glCounters != before && brief.hasExpired())
            return false;
    }
    return !m_device->uploads.isBehind();
}

QImage Renderer::readImage() {
    QImage image(m_device->image.size.x, m_device->image.size.y, QImage::Format_RGBA8888);
    m_device->attachments.readFrom(m_device->image);
    glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    return flipped(std::move(image));
}

glm::vec4 Renderer::probe(const glm::ivec2& pixel) {
    glm::vec4 value(0);
    m_device->attachments.readFrom(m_device->inspected);
    glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA, GL_FLOAT, &value);
    return value;
}

Picked Renderer::pick(const FramePlan& plan) {
    m_device->uploads.allow(RenderOptions().uploadBytes);
    FrameRun run(*m_device, plan);
    for (const Step& step : plan.steps)
        run.run(step);
    const glm::ivec2 size = plan.view.region.size;
    const auto read = [&](const Write& result, GLenum channel) {
        std::vector<float> values(size_t(size.x) * size.y);
        m_device->attachments.readFrom(m_device->attachments.of(plan, result.resource));
        glReadPixels(0, 0, size.x, size.y, channel, GL_FLOAT, values.data());
        return values;
    };
    Picked picked{.depths = read(plan.graph->results.depth, GL_DEPTH_COMPONENT)};
    for (float& depth : picked.depths)
        depth = plan.view.depthFromBuffer(depth);
    for (const float id : read(plan.graph->results.ids, GL_RED))
        picked.nodes.push_back(int(id) - 1);
    return picked;
}

Diagnostics Renderer::check(const std::shared_ptr<const Effect>& effect) {
    const Diagnostics errors = validateEffect(effect);
    return errors.hasErrors() ? errors : compile(effect);
}

Diagnostics Renderer::compile(const std::shared_ptr<const Effect>& effect) {
    for (int index = 0; index < int(effect->passes.size()); ++index) {
        const Pass& pass = effect->passes[index];
        const Program& program = m_device->programs.get(recipeFor(effect, index), {});
        if (!program.isLinked())
            return parseDriverLog(program.log(), *effect, pass);
    }
    return {};
}

void Renderer::waitUntilDone() {
    glFinish();
}

void Renderer::submit() {
    m_device->fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
}

bool Renderer::isBusy() const {
    return m_device->fence && glClientWaitSync(m_device->fence.get(), 0, 0) == GL_TIMEOUT_EXPIRED;
}

Diagnostics Renderer::takeDriverErrors() {
    constexpr int mostErrorFlags = 8; // a lost context reports an error forever
    Diagnostics errors;
    for (int flag = 0; flag < mostErrorFlags; ++flag)
        if (const GLenum code = glGetError(); code != GL_NO_ERROR)
            errors.error("limn", 0,
                         code == GL_OUT_OF_MEMORY ? tr("the graphics driver ran out of memory")
                                                  : tr("the graphics driver reports error 0x%1").arg(code, 0, 16));
    return errors;
}

} // namespace limn
