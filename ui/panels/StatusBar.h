#pragma once

#include "ui/viewport/Viewport.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;

namespace limn {

/// A hint, frame time and triangles, the value under the cursor, the count of problems, and the progress of loading.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Workspace& workspace, Viewport& viewport, QAction* showProblems);

    /// Whether a message would show whole.
    bool hasRoomFor(const QString& message) const;
    void setReadout(const QString& value);
    void setProblemCount(int count);

private:
    void showLoading();

    Workspace& m_workspace;
    QLabel* m_readout;
    QAction* m_problems;
    QWidget* m_loading;
    QLabel* m_loadingName;
    QProgressBar* m_progress;
    QTimer m_poll;
};

} // namespace limn
