#pragma once

#include "core/frame/Rehearsal.h"
#include "ui/viewport/FrameQuality.h"
#include "ui/viewport/Overlay.h"
#include "ui/viewport/Refiner.h"
#include "ui/viewport/ViewSettings.h"
#include "ui/viewport/WindowRenderer.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>

namespace limn {

struct FrameReport {
    double milliseconds = 0;
    qint64 triangles = 0;
    // Only while passes are timed:
    std::shared_ptr<const Graph> graph;
    std::vector<const GraphPass*> steps; ///< Those of the graph's passes that the frame has.
    std::vector<double> stepMilliseconds;
};

/// Shows the workspace. It draws only when something has changed.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    struct Hit {
        int node = -1;
        glm::vec3 place{0};
    };

    explicit Viewport(Workspace& workspace);

    const ViewSettings& settings() const { return m_settings; }
    void changeSettings(const std::function<void(ViewSettings&)>& change);
    Overlay& overlay() { return *m_overlay; }

    /// What the viewport looks through now. A shot camera is widened, so that the export's frame fits.
    Camera camera() const;
    /// The same at another time.
    Camera cameraAt(double seconds) const;
    /// Moves the working view, and goes back to it. It never changes a shot camera, or one that has keys.
    void setCamera(const Camera& camera);
    /// The working view, with its keys if it has any.
    Camera workingCamera() const;
    /// A camera that sees what is inside the export's frame now.
    Camera framedCamera() const;
    /// Where the export's frame is.
    QRectF frame() const;
    Projector projector() const;
    /// In the pixels of the screen.
    glm::ivec2 deviceSize() const { return m_renderer.size(); }
    /// The whole scene if nothing is selected.
    void frameSelection();
    /// Those that are in a group, or if none of them shows, all.
    void frameNodes(std::vector<int> groups);
    /// Steps the working view back, if part of the selection lies outside it.
    void revealSelection();
    void lookFrom(const glm::dvec3& direction);

    Hit pick(const QPointF& point);
    /// The nearest of the node's slots there.
    const Part& pickSlot(const QPointF& point, int node);
    /// The nodes that show in the box.
    std::vector<int> pick(const QRectF& box);
    /// The shown buffer's value there; empty while the picture is shown.
    QString readout(const QPointF& point);

    WindowRenderer& renderer() { return m_renderer; }
    const Refiner& refiner() const { return m_refiner; }
    /// What a frame of this stage is planned for.
    View viewAt(const Stage& stage, FrameQuality::Level level = FrameQuality::Full) const;
    /// Replaces `planFrame` in the frames that show the picture, until an empty one is set.
    using Planner = std::function<FramePlan(const Stage&, double seconds, const View&, const PlanOptions&)>;
    void setPlanner(Planner planner);
    /// Whether the picture on the screen is up to date and at full quality.
    bool isSettled() const { return m_settled; }
    /// Whether all is ready that orbiting, selecting, dragging a slider or playing could need.
    bool isRehearsed() const {
        return m_rehearsed >= (rehearsalCount + int(m_moments.size())) * FrameQuality::levelCount;
    }

signals:
    /// The renderer exists.
    void ready();
    void settingsChanged();
    void frameDrawn(const FrameReport& report);

protected:
    void initializeGL() override;
    void resizeGL(int width, int height) override;
    void paintGL() override;

private:
    /// Null while the working view is shown.
    const Camera* shotCamera() const;
    glm::ivec2 toDevice(const QPointF& point) const;
    Picked pickRegion(const Region& region, View& view);
    PlanOptions planOptions(const Stage& stage);
    RenderOptions renderOptions() const;
    void redraw();
    void updateGrips();
    void rehearseNext();
    void startRefining();
    /// False if it had to prepare programs or buffers first.
    bool drawRefined(const RefinedFrame& frame);
    FrameReport drawStage(const Stage& wanted, FrameQuality::Level level, std::optional<int> columnLimit,
                          Diagnostics& problems);

    Workspace& m_workspace;
    ViewSettings m_settings;
    Overlay* m_overlay;
    WindowRenderer m_renderer;
    GraphCache m_graphs;
    Planner m_planner;
    FrameQuality m_quality;
    Refiner m_refiner;
    QTimer m_rest; ///< Runs after each frame. One that follows within it is part of a movement.
    bool m_settled = false;
    QTimer m_rehearsal; ///< Prepares one step at a time while the view rests.
    int m_rehearsed = 0;
    std::vector<double> m_moments;    ///< Rehearsed after the usual moves.
    std::optional<Camera> m_freeView; ///< Replaces a working view that has keys, until the playhead moves.
};

} // namespace limn
