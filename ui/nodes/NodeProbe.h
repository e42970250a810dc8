#pragma once

#include "ui/nodes/NodeCanvas.h"
#include "ui/probe/ProbeSession.h"

namespace limn {

/// Puts a probed pixel's values on the wires, and shows one node's value on the model.
class NodeProbe : public QObject {
    Q_OBJECT

public:
    NodeProbe(NodeCanvas& canvas, ProbeSession& probe);

    /// The same node again, or -1, brings the picture back. Returns why it cannot be shown, if so.
    QString showOnModel(int node);
    void setActive(bool active);

private:
    std::optional<Watch> watchOf(int node) const;
    void follow();
    void showValues();

    NodeCanvas& m_canvas;
    NodeSession& m_session;
    ProbeSession& m_probe;
    std::vector<int> m_watched;
    std::optional<Watch> m_onModel;
    bool m_isActive = false;
};

} // namespace limn
