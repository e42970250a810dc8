#pragma once

#include "ui/nodes/NodeCanvas.h"

#include <QOffscreenSurface>
#include <QThread>
#include <QTimer>

namespace limn {

/// Draws the previews of the nodes that are in sight. It compiles and draws on a thread of its own, so the window never
/// waits for it, and all previews of a graph are one program.
class NodePreviews : public QObject {
    Q_OBJECT

public:
    explicit NodePreviews(NodeCanvas& canvas);
    ~NodePreviews() override;

    /// Whether every preview in sight is up to date.
    bool isIdle() const { return !m_isBusy && !m_isStale; }

private:
    class Worker;
    struct Job;

    void ask(bool isOutdated);
    void send();
    void receive(const Job& job, const QImage& atlas);

    NodeCanvas& m_canvas;
    NodeSession& m_session;
    QOffscreenSurface m_surface;
    QThread m_thread;
    Worker* m_worker = nullptr; ///< Lives on the thread.
    QTimer m_soon;
    QSet<int> m_upToDate; ///< Nodes.
    bool m_isBusy = false;
    bool m_isStale = false;
};

} // namespace limn
