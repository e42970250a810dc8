#pragma once

#include "ui/probe/CodeProbe.h"

class QLabel;
class QListWidget;
class QMenu;
class QSpinBox;

namespace limn {

class NumberField;

/// A pixel's history, the watches, and the settings of an expression's picture. It brings the rest of the probe.
class ProbePanel : public QWidget {
    Q_OBJECT

public:
    ProbePanel(Workspace& workspace, Viewport& viewport, CodePanel& code);

    ProbeSession& session() { return m_session; }
    QMenu* menu() const { return m_menu; }

private:
    QWidget* makeLoopRow();
    QWidget* makePictureRows();
    QWidget* makeWatchRow();
    void open(int visit);
    void refresh();
    void showSummary();
    void showHistory();
    void showWatches();
    void showControls();

    ProbeSession& m_session;
    CodePanel& m_code;
    CodeProbe* m_codeProbe;
    QMenu* m_menu;
    QAction* m_nonFinite = nullptr;
    QLabel* m_summary;
    QLabel* m_problems;
    QListWidget* m_history;
    QListWidget* m_watches;
    QWidget* m_loopRow = nullptr;
    QSpinBox* m_iteration = nullptr;
    QWidget* m_pictureRows = nullptr;
    QLabel* m_pictured = nullptr;
    std::array<NumberField*, 2> m_range{};
};

} // namespace limn
