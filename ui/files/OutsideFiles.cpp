#include "ui/files/OutsideFiles.h"

#include "core/editing/CarriedFiles.h"
#include "core/editing/PresetFiles.h"
#include "ui/common/Widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>

namespace limn {
namespace {

bool agreesTo(QWidget* parent, const QString& whatTheyAre, const QStringList& files, const QString& action) {
    if (files.isEmpty())
        return true;
    QDialog dialog(parent);
    dialog.setWindowTitle(tr("Files Outside the Project"));
    QLabel* label = plainLabel(whatTheyAre + ' ' + tr("Anyone you send the result to can read them."));
    label->setWordWrap(true);
    auto* list = new QListWidget;
    list->setAccessibleName(dialog.windowTitle());
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setTextElideMode(Qt::ElideNone);
    list->addItems(files);
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(action, QDialogButtonBox::AcceptRole)->setAutoDefault(false);
    // A second Enter after the file dialog must not agree unseen.
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* widget : std::initializer_list<QWidget*>{label, list, buttons})
        layout->addWidget(widget);
    dialog.resize(620, 300);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace

bool mayTakeFiles(QWidget* parent, Workspace& workspace, const QStringList& files, const QString& action) {
    // The settings keep the answer, since a project could otherwise give it for the user.
    const QString project = workspace.document().path();
    const QString key = "outsideFiles/" + project.toUtf8().toPercentEncoding();
    QStringList allowed = workspace.allowedFiles() + QSettings().value(key).toStringList();
    QStringList unasked = filesOutside(files, project);
    unasked.removeIf([&](const QString& file) { return allowed.contains(file); });
    if (!agreesTo(parent,
                  project.isEmpty()
                      ? tr("This copies the files below. The project is not saved yet, so all its files are listed.")
                      : tr("This copies files from outside the project's folder."),
                  unasked, action))
        return false;
    allowed += unasked;
    allowed.removeDuplicates();
    workspace.allowedFiles() = allowed;
    if (!project.isEmpty() && !allowed.isEmpty())
        QSettings().setValue(key, allowed);
    return true;
}

bool mayTakePresetsFiles(QWidget* parent, Assets& assets, const QString& preset, const QString& action) {
    Diagnostics reportedWhenCopied;
    const QStringList files =
        filesToCarry(namedFiles(loadPreset(preset, reportedWhenCopied).value_or(Preset())), assets);
    return agreesTo(parent, tr("%1 uses files from outside its own folder.").arg(QFileInfo(preset).fileName()),
                    filesOutside(files, preset), action);
}

} // namespace limn
