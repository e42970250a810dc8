#include "ui/viewport/Viewport.h"

#include "core/base/Limits.h"
#include "core/frame/Refinement.h"
#include "ui/common/Theme.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <set>

namespace limn {

Viewport::Viewport(Workspace& workspace)
    : m_workspace(workspace), m_overlay(new Overlay(this)), m_renderer(workspace.assets(), *this),
      m_refiner(m_renderer, [this](int frame) { return drawRefined({.index = frame, .shows = false}); }) {
    constexpr int restMilliseconds = 200;
    setAccessibleName(tr("Viewport"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 160);
    m_rest.setSingleShot(true);
    m_rest.setInterval(restMilliseconds);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (!m_settled)
            update();
        else
            m_rehearsal.start();
    });
    m_rehearsal.setSingleShot(true);
    connect(&m_rehearsal, &QTimer::timeout, this, &Viewport::rehearseNext);
    connect(&m_refiner, &Refiner::improved, this, [this] { update(); });
    connect(&workspace, &Workspace::stageChanged, this, [this] {
        // A camera that went on framing the scene would move with every edit.
        if (!m_workspace.project().camera && !m_workspace.scene().parts.empty() &&
            m_workspace.assets().loading().empty())
            m_workspace.document().setCamera(workingCamera());
        if (m_workspace.project().camera.value_or(Camera()).keys.isEmpty())
            m_freeView.reset();
        m_moments = rehearsedMoments(m_workspace.stage());
        m_overlay->setHint(m_workspace.project().objects.empty() ? tr("Drop a model here, or use the Add menu.")
                                                                 : QString());
        m_rehearsed = 0;
        redraw();
    });
    connect(&workspace, &Workspace::timeChanged, this, [this] { m_freeView.reset(); });
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_freeView.reset();
        changeSettings([](ViewSettings& settings) { settings.shot.reset(); });
    });
    connect(&workspace, &Workspace::shownChanged, this, &Viewport::redraw);
    connect(&workspace, &Workspace::currentEffectChanged, this,
            [this] { m_settings.shown >= 0 ? redraw() : updateGrips(); });
    connect(&workspace.document(), &Document::viewChanged, this, &Viewport::redraw);
    connect(&workspace.assets().meshVariants(), &MeshVariants::ready, this, [this] {
        m_rehearsed = 0;
        redraw();
    });
}

void Viewport::initializeGL() {
    m_renderer.start();
    if (m_renderer.current().isSoftware()) {
        constexpr int samplesInSoftware = 64;
        m_quality.expectSlowFrames();
        m_settings.refinedSamples = std::min(m_settings.refinedSamples, samplesInSoftware);
    }
    QMetaObject::invokeMethod(this, &Viewport::ready, Qt::QueuedConnection);
}

void Viewport::setPlanner(Planner planner) {
    m_planner = std::move(planner);
    redraw();
}

PlanOptions Viewport::planOptions(const Stage& stage) {
    PlanOptions options = editorPlanOptions(m_workspace, stage, m_settings, camera());
    options.outputSize = deviceSize();
    options.graphs = &m_graphs;
    return options;
}

RenderOptions Viewport::renderOptions() const {
    return {.timed = m_settings.timePasses,
            .lastStep = m_settings.lastStep,
            .framebuffer = defaultFramebufferObject(),
            .uploadBytes = 32 * limits::mebibyte};
}

void Viewport::changeSettings(const std::function<void(ViewSettings&)>& change) {
    change(m_settings);
    m_rehearsed = 0;
    emit settingsChanged();
    redraw();
}

glm::ivec2 Viewport::toDevice(const QPointF& point) const {
    const QPointF device = point * devicePixelRatioF();
    return glm::clamp(glm::ivec2(int(device.x()), deviceSize().y - 1 - int(device.y())), glm::ivec2(0),
                      deviceSize() - 1);
}

Picked Viewport::pickRegion(const Region& region, View& view) {
    Diagnostics reported;
    const Stage& stage = m_renderer.withoutSlowLooks(m_workspace.stage(), reported);
    const double seconds = m_workspace.project().timeline.time;
    view = makeView(camera(), stage, seconds, deviceSize());
    view.region = region;
    view.pixelScale = float(devicePixelRatioF());
    return m_renderer.current().pick(planPick(stage, seconds, view, m_workspace.assets().meshVariants()));
}

Viewport::Hit Viewport::pick(const QPointF& point) {
    View view;
    const Picked picked = pickRegion({toDevice(point), {1, 1}}, view);
    const Ray ray = view.rayThrough(glm::vec2(toDevice(point)) + 0.5F);
    return {picked.nodes[0], ray.origin + ray.direction * picked.depths[0]};
}

const Part& Viewport::pickSlot(const QPointF& point, int node) {
    Diagnostics reported;
    Stage alone = m_renderer.withoutSlowLooks(m_workspace.stage(), reported);
    const double seconds = m_workspace.project().timeline.time;
    View view = makeView(camera(), alone, seconds, deviceSize());
    view.region = {toDevice(point), {1, 1}};
    const std::vector<int> materials = alone.partMaterials;
    const std::span<const Part> parts = alone.scene->slotsOf(node);
    std::pair nearest(std::numeric_limits<float>::max(), &parts.front());
    for (const Part& part : parts) {
        const size_t index = &part - alone.scene->parts.data();
        std::ranges::fill(alone.partMaterials, Stage::notDrawn);
        alone.partMaterials[index] = materials[index];
        const Picked picked =
            m_renderer.current().pick(planPick(alone, seconds, view, m_workspace.assets().meshVariants()));
        if (picked.nodes[0] >= 0)
            nearest = std::min(nearest, {picked.depths[0], &part});
    }
    return *nearest.second;
}

std::vector<int> Viewport::pick(const QRectF& box) {
    View view;
    const Picked picked = pickRegion({{0, 0}, deviceSize()}, view); // one size, whatever the box's
    const glm::ivec2 low = toDevice(box.bottomLeft());
    const glm::ivec2 high = toDevice(box.topRight());
    std::set<int> nodes;
    for (int y = low.y; y <= high.y; ++y) {
        const auto row = picked.nodes.begin() + qsizetype(y) * view.size.x;
        std::unique_copy(row + low.x, row + high.x + 1, std::inserter(nodes, nodes.end()));
    }
    nodes.erase(-1);
    return {nodes.begin(), nodes.end()};
}

QString Viewport::readout(const QPointF& point) {
    if (m_settings.shown < 0 || !m_settled || m_settings.lastStep)
        return {};
    return describeReadout(inspectionChoices(m_workspace.assets())[m_settings.shown],
                           m_renderer.current().probe(toDevice(point)), m_workspace.scene());
}

void Viewport::resizeGL(int, int) {
    m_rehearsed = 0;
    redraw();
}

void Viewport::redraw() {
    m_refiner.reset();
    m_settled = false;
    updateGrips();
    update();
}

void Viewport::updateGrips() {
    const Projector seen = projector();
    std::vector<Grip> grips;
    const auto add = [&](const std::vector<Grip>& more) { grips.insert(grips.end(), more.begin(), more.end()); };
    if (m_settings.handles) {
        add(parameterGrips(m_workspace, seen));
        add(lampGrips(m_workspace, seen));
        if (m_settings.sunHandle)
            add(sunGrips(m_workspace, seen, camera().target));
    }
    add(transformGrips(m_workspace, seen, m_settings.tool, m_settings.localAxes));
    if (m_workspace.snapshot()) {
        const double x = m_settings.split * width();
        grips.push_back({QPolygonF({{x, 0}, {x, double(height())}, {x, height() - 24.0}}), theme::text, Grip::Tip::Disc,
                         tr("Before on the left, now on the right"), true, [this](const QPointF&) {
                             return [this](const QPointF& point, bool) {
                                 changeSettings([&](ViewSettings& settings) {
                                     settings.split = std::clamp(point.x() / width(), 0.01, 0.99);
                                 });
                             };
                         }});
    }
    add(axisGrips(seen.view, [this](const glm::dvec3& direction) { lookFrom(direction); }));
    m_overlay->setGrips(std::move(grips));
    m_overlay->setGuide(shotCamera() || m_settings.frameGuide ? frame() : QRectF(),
                        shotCamera() ? m_settings.shot.value_or(QString()) : tr("Viewport"));
}

View Viewport::viewAt(const Stage& stage, FrameQuality::Level level) const {
    const double seconds = m_workspace.project().timeline.time;
    const int divisor = level == FrameQuality::HalfSize ? 2 : 1;
    View view = makeView(camera(), stage, seconds, (deviceSize() + divisor - 1) / divisor);
    view.pixelScale = float(devicePixelRatioF() / divisor);
    return m_renderer.sampled(view, level == FrameQuality::Full && m_settings.shown < 0 ? m_settings.samples : 1);
}

void Viewport::rehearseNext() {
    if (!m_settled || m_rest.isActive())
        return;
    if (isRehearsed())
        return startRefining();
    Diagnostics reported;
    const int round = m_rehearsed / FrameQuality::levelCount;
    const double seconds =
        round < rehearsalCount ? m_workspace.project().timeline.time : m_moments[round - rehearsalCount];
    Stage stage = m_renderer.withoutSlowLooks(m_workspace.stage().at(seconds), reported);
    PlanOptions options = planOptions(stage);
    options.rehearsal = true;
    if (round < rehearsalCount)
        makeRehearsal(Rehearsal(round), stage, options);
    View view = viewAt(stage, FrameQuality::Level(m_rehearsed % FrameQuality::levelCount));
    MeshVariants& variants = m_workspace.assets().meshVariants();
    bool done = m_renderer.current().rehearse(planFrame(stage, seconds, view, variants, options), renderOptions());
    if (m_rehearsed == 0) {
        for (const glm::ivec2& size : {glm::ivec2(1), deviceSize()}) { // a click, and a box
            view.region.size = size;
            done = done && m_renderer.current().rehearse(planPick(stage, seconds, view, variants, true),
                                                         {.uploadBytes = renderOptions().uploadBytes});
        }
    }
    m_rehearsed += int(done);
    m_rehearsal.start();
}

/// What shows the inside of a frame, or two stages at once, is not refined.
void Viewport::startRefining() {
    if (m_settings.samples > 1 && m_settings.shown < 0 && !m_settings.timePasses && !m_settings.lastStep &&
        !m_planner && !m_workspace.snapshot())
        m_refiner.start(refinedFrameCount(m_settings.refinedSamples));
}

bool Viewport::drawRefined(const RefinedFrame& frame) {
    Diagnostics reported;
    const double seconds = refinedSeconds(camera(), m_workspace.project().timeline.time, frame.index);
    const Stage& stage = m_renderer.withoutSlowLooks(m_workspace.shownStage().at(seconds), reported);
    const Camera seen = cameraAt(seconds);
    View view = m_renderer.sampled(makeView(seen, stage, seconds, deviceSize()), m_settings.samples);
    view.pixelScale = float(devicePixelRatioF());
    view = refinedView(view, seen, frame);
    MeshVariants& variants = m_workspace.assets().meshVariants();
    PlanOptions options = planOptions(stage);
    options.rehearsal = true;
    if (frame.index == 0 &&
        !m_renderer.current().rehearse(planFrame(stage, seconds, view, variants, options), renderOptions()))
        return false;
    options.rehearsal = false;
    m_renderer.current().render(planFrame(stage, seconds, view, variants, options), renderOptions());
    return true;
}

FrameReport Viewport::drawStage(const Stage& wanted, FrameQuality::Level level, std::optional<int> columnLimit,
                                Diagnostics& problems) {
    const Stage& stage = m_renderer.withoutSlowLooks(wanted.at(m_workspace.project().timeline.time), problems);
    PlanOptions options = planOptions(stage);
    options.columnLimit = columnLimit;
    const double seconds = m_workspace.project().timeline.time;
    const View view = viewAt(stage, level);
    const bool showsPicture = !columnLimit && !options.inspection && !m_settings.timePasses;
    const FramePlan plan = m_planner && showsPicture
                               ? m_planner(stage, seconds, view, options)
                               : planFrame(stage, seconds, view, m_workspace.assets().meshVariants(), options);
    const RenderResult result = m_renderer.current().render(plan, renderOptions());
    problems.add(result.problems);
    m_settled = m_settled && !plan.awaitsMesh && !plan.awaitsProgram && !result.awaitsUploads;
    // A mesh announces its arrival, but these two must be asked again.
    if (result.awaitsUploads)
        QTimer::singleShot(0, this, [this] { update(); });
    if (result.awaitsUploads || plan.awaitsProgram)
        m_rest.start();
    FrameReport report{.triangles = plan.sceneTriangles, .stepMilliseconds = result.stepMilliseconds};
    if (m_settings.timePasses) {
        report.graph = plan.graph;
        for (const Step& step : plan.steps)
            report.steps.push_back(step.pass);
    }
    return report;
}

void Viewport::paintGL() {
    if (m_workspace.stage().id == 0) { // nothing is open yet, and a frame of that would only delay the first real one
        const glm::vec4 color = m_workspace.project().background.srgb;
        context()->functions()->glClearColor(color.r, color.g, color.b, 1);
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
        return;
    }
    if (m_settled && m_refiner.shownFrames() > 0) {
        drawRefined({.index = m_refiner.shownFrames() - 1, .adds = false});
        return;
    }
    // A frame that compiles is slow anyway, so it is drawn as while moving.
    const bool hurries = m_renderer.takeHasNewEffect() || m_rest.isActive();
    const FrameQuality::Level level = hurries && !m_settings.timePasses ? m_quality.whileMoving() : FrameQuality::Full;
    const GlCounters before = glCounters;
    QElapsedTimer timer;
    timer.start();
    m_settled = true;
    m_refiner.reset();
    Diagnostics problems;
    FrameReport report = drawStage(m_workspace.shownStage(), level, {}, problems);
    if (m_workspace.snapshot() && m_settings.shown < 0)
        drawStage(*m_workspace.snapshot(), level, int(m_settings.split * deviceSize().x), problems);
    m_renderer.current().waitUntilDone();
    problems.add(m_renderer.current().takeDriverErrors());
    report.milliseconds = double(timer.nsecsElapsed()) / 1e6;
    if (glCounters == before) // else the time says nothing about the next frame
        m_quality.record(level, report.milliseconds);

    if (m_settled)
        m_rest.start();
    m_settled = m_settled && level == FrameQuality::Full;
    QMetaObject::invokeMethod(
        this,
        [=, this] {
            m_workspace.setDriverProblems(problems);
            emit frameDrawn(report);
        },
        Qt::QueuedConnection);
}

} // namespace limn
