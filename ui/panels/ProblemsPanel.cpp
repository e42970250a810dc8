#include "ui/panels/ProblemsPanel.h"

#include "core/base/Files.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/Pack.h"
#include "core/formats/ModelLoader.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDir>
#include <QKeyEvent>
#include <QPushButton>
#include <QTextLayout>
#include <algorithm>

namespace limn {
namespace {

QString summary(const Diagnostic& problem) {
    const QString name = QFileInfo(problem.file).fileName();
    const QString place = problem.line > 0 ? name + ':' + QString::number(problem.line) : name;
    return (place.isEmpty() ? place : place + "   ") + problem.text +
           (problem.missingFile.isEmpty() ? QString() : ". " + tr("Click to locate it.")) +
           (problem.strayValue.isEmpty() ? QString() : ' ' + tr("Click to remove the value."));
}

/// For a button, which does not wrap its text. The Problems panel has the rest of a very long one.
QString wrapped(const QString& text, const QFont& font, int width) {
    constexpr int mostLines = 6;
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line; lines.size() < mostLines && (line = layout.createLine()).isValid();) {
        line.setLineWidth(width);
        lines << (lines.size() + 1 < mostLines
                      ? text.mid(line.textStart(), line.textLength())
                      : QFontMetrics(font).elidedText(text.mid(line.textStart()), Qt::ElideRight, width));
    }
    return lines.join('\n');
}

/// An include may have any suffix, so this rules out the other files in which a line can be at fault.
bool holdsCode(const QString& path) {
    const FileKind kind = fileKind(path);
    const QString others = modelPatterns() + " *.mtl *.meta *.json";
    return kind == FileKind::Effect || (kind == FileKind::Model && !QDir::match(others, QFileInfo(path).fileName()));
}

} // namespace

ProblemsPanel::ProblemsPanel(Workspace& workspace, QWidget* viewport)
    : m_workspace(workspace), m_banner(new QPushButton(viewport)) {
    setAccessibleName(tr("Problems"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(Adjust);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setEmptyHint(this, tr("No problems. Errors in shaders, and missing files, are listed here."));
    m_banner->setProperty("role", "banner");
    m_banner->setAccessibleName(tr("First error"));
    m_banner->setIcon(icon("error"));
    viewport->installEventFilter(this);
    connect(m_banner, &QPushButton::clicked, this, [this] {
        if (!follow(0))
            emit listWanted();
    });
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { follow(index.row()); });
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemsPanel::refresh);
    refresh();
}

void ProblemsPanel::refresh() {
    m_problems = m_workspace.problems().items();
    std::ranges::stable_partition(m_problems, [](const Diagnostic& problem) { return problem.isError(); });
    clear();
    for (const Diagnostic& problem : m_problems)
        (new QListWidgetItem(icon(problem.isError() ? "error" : "warning"), summary(problem), this))
            ->setToolTip(plainTooltip(problem.toString()));
    placeBanner();
    emit countChanged(count());
}

void ProblemsPanel::placeBanner() {
    constexpr int margin = 10;
    constexpr int roomForAxes = 110;
    constexpr int roomForIcon = 50;
    m_banner->setVisible(!m_problems.empty() && m_problems[0].isError());
    if (m_problems.empty())
        return;
    const int widest = m_banner->parentWidget()->width() - margin - roomForAxes;
    const QString more = m_problems.size() > 1 ? "   " + tr("(%1 more)").arg(m_problems.size() - 1) : QString();
    m_banner->setText(plainCaption(wrapped(summary(m_problems[0]) + more, font(), widest - roomForIcon)));
    m_banner->setGeometry({QPoint(margin, margin), m_banner->sizeHint()});
}

bool ProblemsPanel::follow(int row) {
    const Diagnostic problem = m_problems[row];
    if (!problem.missingFile.isEmpty()) {
        const QFileInfo missing(problem.missingFile);
        const QString found = askFileToOpen(window(), tr("Find %1").arg(missing.fileName()), tr("All files") + " (*)");
        if (!found.isEmpty())
            m_workspace.document().apply(tr("Relink %1").arg(missing.fileName()),
                                         [&](Project& project) { relink(project, problem.missingFile, found); });
        return true;
    }
    if (!problem.strayValue.isEmpty()) {
        m_workspace.document().apply(tr("Remove the value %1").arg(problem.strayValue), [&](Project& project) {
            dropStrayValue(project, m_workspace.assets(), problem.strayValue);
        });
        return true;
    }
    const bool isShader = problem.line > 0 && holdsCode(problem.file) && QFileInfo::exists(problem.file);
    if (isShader)
        emit shaderWanted(problem.file, problem.line);
    return isShader;
}

void ProblemsPanel::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0)
        follow(currentRow());
    else
        QListWidget::keyPressEvent(event);
}

bool ProblemsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize && watched == m_banner->parent())
        placeBanner();
    return QListWidget::eventFilter(watched, event);
}

} // namespace limn
