#include "ui/panels/StatusBar.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QFileInfo>
#include <QProgressBar>

namespace limn {
namespace {

QString hintFor(Tool tool) {
    return tool == Tool::Probe
               ? tr("Click to probe a pixel, and move it with the arrows. Escape stops probing, and Q selects again.")
               : tr("Click to select. Right drag to orbit, Shift to pan, wheel to zoom. Ctrl+P finds any command.");
}

} // namespace

StatusBar::StatusBar(Workspace& workspace, Viewport& viewport, QAction* showProblems)
    : m_workspace(workspace), m_readout(plainLabel()), m_problems(showProblems), m_loading(new QWidget),
      m_loadingName(plainLabel()), m_progress(new QProgressBar) {
    constexpr int pollMilliseconds = 100;
    setSizeGripEnabled(false);
    // A message covers it for a while. Its width must not hold the window open.
    QLabel* hint = plainLabel(hintFor(viewport.settings().tool));
    connect(&viewport, &Viewport::settingsChanged, hint,
            [hint, &viewport] { hint->setText(hintFor(viewport.settings().tool)); });
    hint->setAccessibleName(tr("Hint"));
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(hint, 1);
    m_readout->setAccessibleName(tr("Value under the cursor"));
    m_progress->setAccessibleName(tr("Loading"));
    m_progress->setFixedSize(140, 8);
    m_progress->setTextVisible(false);
    m_loading->setLayout(
        row({m_loadingName, m_progress, toolButton(addCommand(this, tr("Cancel Loading"), "close", {}, [this] {
                 m_workspace.assets().cancelLoading();
             }))}));
    QToolButton* problems = toolButton(showProblems);
    problems->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QLabel* frame = plainLabel();
    frame->setAccessibleName(tr("Frame time"));
    frame->setMinimumWidth(fontMetrics().horizontalAdvance("000.0 ms    000,000 triangles"));
    frame->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QLabel* refinement = plainLabel();
    refinement->setAccessibleName(tr("Refinement"));
    connect(&viewport.refiner(), &Refiner::progressed, refinement, [refinement](int done, int total) {
        refinement->setText(done < total ? tr("Refining: %1 of %2 samples").arg(done).arg(total) : QString());
    });
    for (QWidget* widget : std::initializer_list<QWidget*>{m_readout, refinement, m_loading, problems, frame})
        addPermanentWidget(widget);
    m_loading->hide();
    setProblemCount(0);

    connect(&viewport, &Viewport::frameDrawn, frame, [frame](const FrameReport& report) {
        frame->setText(tr("%1 ms    %2 triangles")
                           .arg(QString::number(report.milliseconds, 'f', 1), QLocale().toString(report.triangles)) +
                       ' ');
    });
    m_poll.setInterval(pollMilliseconds);
    connect(&workspace.assets(), &Assets::loadingStarted, &m_poll, qOverload<>(&QTimer::start));
    connect(&m_poll, &QTimer::timeout, this, &StatusBar::showLoading);
}

bool StatusBar::hasRoomFor(const QString& message) const {
    return fontMetrics().horizontalAdvance(message) < m_readout->x();
}

void StatusBar::setReadout(const QString& value) {
    m_readout->setText(value);
}

void StatusBar::setProblemCount(int count) {
    m_problems->setText(count == 0 ? tr("No problems") : count == 1 ? tr("1 problem") : tr("%1 problems").arg(count));
    m_problems->setIcon(icon(count == 0 ? "" : m_workspace.problems().hasErrors() ? "error" : "warning"));
}

void StatusBar::showLoading() {
    const std::vector<Assets::Progress> loads = m_workspace.assets().loading();
    m_loading->setVisible(!loads.empty());
    if (loads.empty())
        return m_poll.stop();
    m_loadingName->setText(tr("Loading %1").arg(QFileInfo(loads[0].path).fileName()));
    m_progress->setValue(loads[0].percent);
}

} // namespace limn
