#include "ui/files/ExportSummary.h"

#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QUrl>
#include <QVBoxLayout>

namespace limn {
namespace {

/// Those that a user would look for: not the runtime, nor an engine's notes on importing.
QStringList namesIn(const ExportFiles& files, const QString& path) {
    QStringList names;
    for (const ExportFile& file : files)
        if (!file.isCommon && !file.name.endsWith(".meta") && !file.name.endsWith(".import") &&
            !file.name.endsWith(".gdshaderinc"))
            names << (file.name.isEmpty() ? QFileInfo(path).fileName() : file.name);
    return names;
}

void addSection(QVBoxLayout* layout, const QString& title, const char* name, const QString& text) {
    constexpr int mostLines = 9;
    constexpr int columns = 84;
    if (text.isEmpty())
        return;
    auto* box = new QPlainTextEdit(text);
    box->setObjectName(name);
    box->setReadOnly(true);
    box->setFont(codeFont());
    box->setMinimumWidth(box->fontMetrics().averageCharWidth() * columns);
    box->setFixedHeight(box->fontMetrics().lineSpacing() *
                        int(std::min<qsizetype>(text.count('\n') + 3, mostLines + 1)));
    layout->addWidget(new QLabel(title));
    layout->addWidget(box);
}

} // namespace

void showExportSummary(QWidget* window, ExportTarget target, const QString& path, const ExportFiles& files,
                       const Diagnostics& warnings) {
    if (const auto* earlier = window->findChild<QWidget*>("exportSummary"))
        earlier->window()->close();
    auto* content = new QWidget;
    content->setObjectName("exportSummary");
    auto* layout = new QVBoxLayout(content);
    QStringList lines;
    for (const ExportFile& file : files)
        lines << file.usage;
    lines.removeAll({});
    addSection(layout, tr("Written"), "exportedFiles", namesIn(files, path).join('\n'));
    addSection(layout, tr("In your game"), "exportedUsage", lines.join("\n\n"));
    addSection(layout, tr("Warnings"), "exportWarnings", warnings.toString().trimmed());
    auto* open = new QPushButton(tr("&Open Folder"));
    const QUrl folder = QUrl::fromLocalFile(target == ExportTarget::Gltf ? QFileInfo(path).absolutePath() : path);
    QObject::connect(open, &QPushButton::clicked, [folder] { QDesktopServices::openUrl(folder); });
    layout->addWidget(open, 0, Qt::AlignLeft);
    layout->addStretch();
    showInDialog(window, tr("Exported"), content);
    content->window()->adjustSize();
}

} // namespace limn
