#include "ui/common/Dialogs.h"

#include "core/base/Paths.h"
#include "ui/common/Widgets.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTreeView>

namespace limn {
namespace {

/// Qt's own dialog, which serves where the desktop has none, starts too narrow for its columns.
void fitColumns(QFileDialog& dialog) {
    auto* files = dialog.findChild<QTreeView*>();
    if (!files)
        return;
    const int letter = dialog.fontMetrics().averageCharWidth();
    dialog.resize(120 * letter, 34 * dialog.fontMetrics().height());
    files->header()->setStretchLastSection(false);
    files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    if (auto* halves = dialog.findChild<QSplitter*>())
        halves->setSizes({20 * letter, 100 * letter});
}

QStringList runFileDialog(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                          const QString& suggestion = {}) {
    QSettings settings;
    const QFileInfo suggested(suggestion);
    const QString ofKind = "lastFolders/" + filter.section(" (", 0, 0).toUtf8().toPercentEncoding() + '.';
    const QVariant last = settings.value(ofKind, settings.value("lastFolder", QDir::currentPath()));
    QFileDialog dialog(parent, title, suggested.isAbsolute() ? suggested.path() : last.toString(), filter);
    dialog.setFileMode(mode);
    if (mode == QFileDialog::AnyFile) {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(suggested.suffix());
    }
    if (mode != QFileDialog::Directory)
        dialog.selectFile(suggested.fileName());
    fitColumns(dialog);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    for (const QString& key : {ofKind, QString("lastFolder")})
        settings.setValue(key, QFileInfo(dialog.selectedFiles().value(0)).path());
    allowServerOf(dialog.selectedFiles().value(0));
    return dialog.selectedFiles();
}

} // namespace

QString briefly(const Diagnostics& diagnostics) {
    constexpr qsizetype mostLines = 8;
    const QStringList lines = diagnostics.toString().split('\n');
    if (lines.size() <= mostLines)
        return lines.join('\n');
    return lines.first(mostLines).join('\n') + '\n' + tr("and %1 more").arg(lines.size() - mostLines);
}

void showProblems(QWidget* parent, const QString& what, const Diagnostics& diagnostics) {
    if (diagnostics.empty())
        return;
    QMessageBox box(QMessageBox::NoIcon, "Limn", what, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(what + "\n\n" + briefly(diagnostics));
    box.exec();
}

void showInDialog(QWidget* window, const QString& title, QWidget* content) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    content->setAccessibleName(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QVBoxLayout* layout = column(dialog);
    layout->addWidget(content);
    layout->addLayout(row({buttons}, 8));
    dialog->resize(640, 540);
    dialog->show();
}

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers) {
    QMessageBox box(QMessageBox::NoIcon, "Limn", {}, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(detail.isEmpty() ? question : question + "\n\n" + detail);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(qobject_cast<QPushButton*>(buttons.first()));
    box.setEscapeButton(buttons.last());
    box.exec();
    return int(buttons.contains(box.clickedButton()) ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

NewerFile askAboutNewerFile(QWidget* parent, const QString& path) {
    const QFileInfo file(path);
    return NewerFile(
        ask(parent, tr("%1 has changed on disk since you opened it.").arg(file.fileName()),
            tr("It was written on %1. Overwriting it loses those changes.").arg(dateText(file.lastModified())),
            {tr("Save As..."), tr("Overwrite"), tr("Cancel")}));
}

QString dateText(const QDateTime& moment) {
    return QLocale().toString(moment, QLocale::ShortFormat);
}

QString askName(QWidget* parent, const QString& title, const QString& initial) {
    return QInputDialog::getText(parent, title, tr("Name"), QLineEdit::Normal, initial).trimmed();
}

QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter) {
    return runFileDialog(parent, title, filter, QFileDialog::ExistingFiles);
}

QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion) {
    return runFileDialog(parent, title, filter, QFileDialog::ExistingFile, suggestion).value(0);
}

QString askFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion) {
    return runFileDialog(parent, title, filter, QFileDialog::AnyFile, suggestion).value(0);
}

QString askFolder(QWidget* parent, const QString& title, const QString& suggestion) {
    return runFileDialog(parent, title, {}, QFileDialog::Directory, suggestion.isEmpty() ? QString() : suggestion + '/')
        .value(0);
}

QString imageFilter() {
    return tr("Images") + " (*.png *.jpg *.jpeg *.tga *.webp *.hdr *.exr *.bmp *.tif *.tiff *.psd)";
}

QString effectFilter() {
    return tr("Effects") + " (*.glsl *.shader *.shadergraph *.gdshader *.tres)";
}

} // namespace limn
