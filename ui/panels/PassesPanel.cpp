#include "ui/panels/PassesPanel.h"

#include "ui/common/Theme.h"

#include <QHeaderView>

#include <numeric>

namespace limn {

PassesPanel::PassesPanel(Viewport& viewport) : m_viewport(viewport) {
    setAccessibleName(tr("Passes"));
    setRootIsDecorated(false);
    setHeaderLabels({tr("Pass (choose one to stop the frame after it)"), tr("Milliseconds")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(&viewport, &Viewport::frameDrawn, this, &PassesPanel::showFrame);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        const int step = indexOfTopLevelItem(item) - 1;
        m_viewport.changeSettings(
            [&](ViewSettings& settings) { settings.lastStep = step < 0 ? std::nullopt : std::optional<size_t>(step); });
    });
}

void PassesPanel::setActive(bool active) {
    if (active == m_viewport.settings().timePasses)
        return;
    setCurrentItem(nullptr);
    m_viewport.changeSettings([&](ViewSettings& settings) { settings.timePasses = active; });
}

void PassesPanel::showFrame(const FrameReport& report) {
    if (report.stepMilliseconds.empty())
        return;
    const std::vector<double>& times = report.stepMilliseconds;
    while (topLevelItemCount() > report.steps.size() + 1)
        delete topLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row <= report.steps.size(); ++row) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        const bool ran = size_t(row) < times.size();
        item->setText(0, row == 0 ? tr("Whole frame") : "    " + report.steps[row - 1]);
        item->setText(1,
                      ran ? QString::number(row == 0 ? std::reduce(times.begin(), times.end()) : times[row - 1], 'f', 2)
                          : QString());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(0, ran ? theme::text : theme::faintText);
    }
}

} // namespace limn
