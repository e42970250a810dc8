#include "ui/panels/MeshReportDialog.h"

#include "core/base/Background.h"
#include "core/scene/MeshReport.h"
#include "ui/common/Dialogs.h"

#include <QPlainTextEdit>

namespace limn {

void showMeshReport(QWidget* window, const Workspace& workspace) {
    auto* text = new QPlainTextEdit(tr("Examining the meshes..."));
    text->setReadOnly(true);
    text->document()->setDocumentMargin(12);
    const auto report = std::make_shared<QString>();
    inBackground(
        text,
        [report, scene = workspace.stage().scene, pose = workspace.stage().poseAt(0)] {
            *report = formatReport(meshReport(*scene, *pose));
        },
        [=] { text->setPlainText(*report); });
    showInDialog(window, tr("Mesh Report"), text);
}

} // namespace limn
