#include "ui/files/ProjectConflictBar.h"

#include "ui/common/ConflictBar.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>

namespace limn {

ProjectConflictBar::ProjectConflictBar(Workspace& workspace, ProjectFiles& files)
    : m_workspace(workspace), m_files(files) {
    Document& document = workspace.document();
    m_bar =
        new ConflictBar({addCommand(this, limn::tr("Load the Project from Disk"), {}, {},
                                    [this] {
                                        if (Diagnostics problems; !load(problems))
                                            showProblems(window(), limn::tr("The project was not loaded."), problems);
                                    }),
                         addCommand(this, limn::tr("Keep My Project"), {}, {}, [this, &document] {
                             document.keepOverDisk();
                             hide();
                         })});
    column(this)->addWidget(m_bar);
    hide();
    for (const auto signal : {&Document::wasReset, &Document::saved})
        connect(&document, signal, this, &QWidget::hide);
    connect(&workspace, &Workspace::filesChanged, this, [this, &document](const QStringList& changed) {
        if (changed.contains(document.path()))
            followDisk();
    });
}

void ProjectConflictBar::followDisk() {
    const Document& document = m_workspace.document();
    // Beneath a dialog or a drag, the project must not change by itself.
    const bool isIdle = !QApplication::activeModalWidget() && !QApplication::activePopupWidget() &&
                        QApplication::mouseButtons() == Qt::NoButton;
    if (Diagnostics shownOnRequest;
        !document.changedOnDisk() || (isIdle && !document.isModified() && load(shownOnRequest)))
        return hide();
    m_bar->showFor(document.path());
    show();
}

bool ProjectConflictBar::load(Diagnostics& problems) {
    if (!m_workspace.reloadProject(problems))
        return false;
    hide();
    emit m_files.said(limn::tr("Loaded %1 again, since it changed on disk.")
                          .arg(QFileInfo(m_workspace.document().path()).fileName()));
    return true;
}

} // namespace limn
