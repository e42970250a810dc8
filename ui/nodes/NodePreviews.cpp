#include "ui/nodes/NodePreviews.h"

#include "core/editing/Workspace.h"
#include "core/nodes/Preview.h"
#include "core/stage/EffectCache.h"
#include "renderer/Still.h"

#include <QOpenGLContext>
#include <numbers>

namespace limn {
namespace {

constexpr int tileSide = int(NodeShapes::previewSide);
constexpr int tilesAcross = 6;

} // namespace

struct NodePreviews::Job {
    std::shared_ptr<const nodes::NodeFile> file;
    nodes::NodeGraph graph;
    std::vector<TextEdit> edits;
    Look look;
    double seconds = 0;
    glm::dvec4 subject{0, 0, 0, 1};
    std::vector<std::pair<int, bool>> tiles; ///< Each a node, and whether it is on a ball.
};

class NodePreviews::Worker : public QObject {
public:
    explicit Worker(QOffscreenSurface& surface) : m_surface(surface), m_context(new QOpenGLContext(this)) {
        m_context->create();
    }
    ~Worker() override {
        m_context->makeCurrent(&m_surface);
        m_renderer.reset();
        m_context->doneCurrent();
    }
    Q_DISABLE_COPY_MOVE(Worker)

    /// Null if it cannot be drawn.
    QImage draw(const Job& job) {
        if (!m_context->makeCurrent(&m_surface))
            return {};
        if (!m_renderer) {
            m_renderer = std::make_unique<Renderer>();
            m_assets = std::make_unique<Assets>();
        }
        compile(job);
        if (!m_effect)
            return {};
        const int rows = (int(job.tiles.size()) + tilesAcross - 1) / tilesAcross;
        Stage stage = stageProject({}, *m_assets);
        stage.effects.push_back({.look = lookOf(job, rows)});
        Diagnostics problems;
        return renderStill(*m_renderer, stage, Camera(), m_assets->meshVariants(),
                           {{tilesAcross * tileSide, rows * tileSide}, 1, job.seconds}, problems);
    }

private:
    /// Moving a node changes only a comment, and needs no new program.
    void compile(const Job& job) {
        if (job.file == m_file && job.edits.size() == m_editCount && job.graph.function == m_function)
            return;
        QString code = job.graph.function->name + QString::number(job.edits.empty() ? -1 : job.edits.back().start);
        for (int file = 0; file < job.file->source().files().size(); ++file)
            code += spelling(job.file->source().syntaxOf(file).tokens());
        std::tie(m_file, m_editCount, m_function) = std::tuple(job.file, job.edits.size(), job.graph.function);
        if (std::exchange(m_code, code) != code)
            m_effect = nodes::previewEffect(*job.file, job.graph, job.edits);
    }

    Look lookOf(const Job& job, int rows) const {
        Look look = Look::withDefaults(m_effect);
        for (size_t index = 0; index < look.values.size(); ++index)
            if (const int same = job.look.effect->parameterIndex(m_effect->parameters[index].name); same >= 0)
                look.values[index] = job.look.values[same];
        QImage table(tilesAcross, rows, QImage::Format_RGBA8888);
        table.fill(Qt::white);
        for (int tile = 0; tile < int(job.tiles.size()); ++tile) {
            const auto [node, onBall] = job.tiles[tile];
            table.setPixelColor(tile % tilesAcross, tile / tilesAcross, {node % 256, node / 256, onBall ? 255 : 0});
        }
        look.values[m_effect->parameterIndex("limnPreviewTiles")].texture = {
            std::make_shared<const Image>(Image{table})};
        look.set("limnPreviewSide", glm::dvec4(tileSide));
        look.set("limnPreviewSubject", job.subject);
        return look;
    }

    QOffscreenSurface& m_surface;
    QOpenGLContext* m_context;
    std::unique_ptr<Assets> m_assets;
    std::unique_ptr<Renderer> m_renderer;
    std::shared_ptr<const nodes::NodeFile> m_file;
    size_t m_editCount = 0;
    shader::FunctionRef m_function;
    QString m_code;
    std::shared_ptr<const Effect> m_effect;
};

NodePreviews::NodePreviews(NodeCanvas& canvas) : m_canvas(canvas), m_session(canvas.session()) {
    m_soon.setSingleShot(true);
    m_soon.setInterval(30); // the viewport's own frame comes first
    connect(&m_soon, &QTimer::timeout, this, &NodePreviews::send);
    connect(&canvas, &NodeCanvas::viewChanged, this, [this] { ask(false); });
    connect(&canvas, &NodeCanvas::rebuilt, this, [this] { ask(true); });
    connect(&m_session, &NodeSession::valuesChanged, this, [this] { ask(true); });
    connect(&m_session.workspace(), &Workspace::timeChanged, this, [this] { ask(true); });
}

NodePreviews::~NodePreviews() {
    m_thread.quit();
    m_thread.wait();
}

void NodePreviews::ask(bool isOutdated) {
    if (isOutdated)
        m_upToDate.clear();
    m_isStale = m_canvas.isVisible();
    if (m_isStale && !m_isBusy && !m_soon.isActive())
        m_soon.start();
}

void NodePreviews::send() {
    constexpr double leastZoom = 0.2;
    constexpr size_t mostTiles = 10 * tilesAcross;
    Workspace& workspace = m_session.workspace();
    m_isStale = false;
    if (!m_session.file() || m_session.isBroken() || m_canvas.zoom() < leastZoom)
        return;
    Job job{m_session.file(), m_session.graph(), m_session.dragEdits(), m_session.subject().look(),
            workspace.project().timeline.time};
    // Only what the viewport has taken is known to be sound and quick.
    m_isStale = workspace.assets().effects().isReloading();
    if (!job.look.effect ||
        workspace.assets().effects().textInUse(job.file->path()) != withEdits(job.file->text(), job.edits))
        return m_isStale ? m_soon.start() : void();
    m_isStale = false;
    if (!job.edits.empty())
        job.look.set(nodes::draggedValue, m_session.draggedNumbers());
    const std::vector<bool> onBall = nodes::showsOnBall(job.graph);
    for (const int node : m_canvas.shapes().nodesIn(m_canvas.seen())) {
        if (m_canvas.shapes().nodes[node].preview.isEmpty() || m_upToDate.contains(node))
            continue;
        m_isStale = job.tiles.size() == mostTiles;
        if (m_isStale)
            break;
        m_upToDate << job.tiles.emplace_back(node, m_session.states()[node].onBall.value_or(onBall[node])).first;
    }
    if (job.tiles.empty())
        return;
    const Stage& stage = workspace.stage();
    if (const Bounds bounds =
            stage.bounds(*stage.poseAt(job.seconds), stage.scene->groups(workspace.project().selection));
        !bounds.empty())
        job.subject = {bounds.center(), 2 * bounds.radius() / std::numbers::sqrt3};
    if (!m_worker) {
        m_surface.create();
        m_worker = new Worker(m_surface);
        m_worker->moveToThread(&m_thread);
        connect(&m_thread, &QThread::finished, m_worker, &QObject::deleteLater);
        m_thread.start(QThread::LowPriority);
    }
    m_isBusy = true;
    QMetaObject::invokeMethod(m_worker, [this, job = std::make_shared<const Job>(std::move(job))] {
        QMetaObject::invokeMethod(this, [this, job, atlas = m_worker->draw(*job)] { receive(*job, atlas); });
    });
}

void NodePreviews::receive(const Job& job, const QImage& atlas) {
    m_isBusy = false;
    if (job.file == m_session.file() && job.graph.function == m_session.graph().function) {
        for (int tile = 0; tile < int(job.tiles.size()); ++tile) {
            const QRect box(tile % tilesAcross * tileSide, atlas.height() - (tile / tilesAcross + 1) * tileSide,
                            tileSide, tileSide);
            m_session.states()[job.tiles[tile].first].preview =
                atlas.isNull() ? QImage() : atlas.copy(box).convertToFormat(QImage::Format_RGB32);
        }
        m_canvas.update();
    }
    if (m_isStale)
        m_soon.start();
}

} // namespace limn
