#pragma once

#include "core/editing/Workspace.h"

#include <QListWidget>

class QPushButton;

namespace limn {

/// Lists what is wrong, and shows the first error over the viewport. A click leads to the cause.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    ProblemsPanel(Workspace& workspace, QWidget* viewport);

signals:
    void shaderWanted(const QString& path, int line);
    void listWanted();
    void countChanged(int count);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void placeBanner();
    /// False if there is nothing to open or relink.
    bool follow(int row);

    Workspace& m_workspace;
    std::vector<Diagnostic> m_problems; ///< Errors first.
    QPushButton* m_banner;
};

} // namespace limn
