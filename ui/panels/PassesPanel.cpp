#include "ui/panels/PassesPanel.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QHeaderView>

namespace limn {
namespace {

enum Column { Name, Reads, Writes, Time };

/// `step` is its place in the frame, or -1.
void fillRow(QTreeWidgetItem& item, const QString& name, int step, double milliseconds) {
    item.setText(Name, name);
    item.setData(Name, Qt::UserRole, step);
    item.setText(Time, milliseconds < 0 ? QString() : QString::number(milliseconds, 'f', 2));
    item.setTextAlignment(Time, Qt::AlignRight | Qt::AlignVCenter);
    item.setForeground(Name, milliseconds < 0 ? theme::faintText : theme::text);
}

void listResources(QTreeWidgetItem& item, const Graph& graph, const GraphPass& pass) {
    const auto show = [&](Column column, const std::vector<int>& resources) {
        QStringList names;
        for (const int resource : resources)
            if (resource != noResource)
                names << graph.resources[resource].name.section(": ", -1);
        item.setText(column, names.join(", "));
        item.setToolTip(column, plainTooltip(names.join('\n')));
        item.setForeground(column, theme::faintText);
    };
    std::vector<int> read;
    read.reserve(pass.reads.size());
    for (const Binding& binding : pass.reads)
        read.push_back(binding.resource);
    show(Reads, read);
    const auto& [color, ids, normals, depth] = pass.writes;
    show(Writes, {color.resource, ids.resource, normals.resource, depth.resource});
}

} // namespace

PassesPanel::PassesPanel(Viewport& viewport) : m_viewport(viewport) {
    setAccessibleName(tr("Passes"));
    setRootIsDecorated(false);
    setHeaderLabels(
        {tr("Pass (choose one to stop the frame after it)"), tr("Reads"), tr("Writes"), tr("Milliseconds")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(Time, QHeaderView::ResizeToContents);
    connect(&viewport, &Viewport::frameDrawn, this, &PassesPanel::showFrame);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        const int step = item ? item->data(Name, Qt::UserRole).toInt() : -1;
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
    if (!report.graph)
        return;
    const std::vector<GraphPass>& passes = report.graph->passes;
    while (topLevelItemCount() > int(passes.size()) + 1)
        delete topLevelItem(topLevelItemCount() - 1);
    while (topLevelItemCount() < int(passes.size()) + 1)
        addTopLevelItem(new QTreeWidgetItem);
    double total = 0;
    for (size_t index = 0; index < passes.size(); ++index) {
        QTreeWidgetItem& item = *topLevelItem(int(index) + 1);
        int lastStep = -1; // a pass runs once for each layer of glass
        double milliseconds = -1;
        for (int step = 0; step < int(report.steps.size()); ++step) {
            if (report.steps[step] == &passes[index]) {
                lastStep = step;
                milliseconds = std::max(milliseconds, 0.0) + report.stepMilliseconds[step];
            }
        }
        const bool isInFrame = lastStep >= 0;
        fillRow(item, "    " + report.graph->labelOf(passes[index]), lastStep, milliseconds);
        listResources(item, *report.graph, passes[index]);
        item.setDisabled(!isInFrame);
        item.setToolTip(Name, isInFrame ? QString() : tr("This frame does not need it"));
        total += std::max(milliseconds, 0.0);
    }
    fillRow(*topLevelItem(0), tr("Whole frame"), -1, total);
}

} // namespace limn
