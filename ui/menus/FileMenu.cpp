#include "core/base/Names.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/files/ExportDialog.h"
#include "ui/files/GameExport.h"
#include "ui/menus/Menus.h"

#include <QApplication>
#include <QDir>
#include <QToolBar>

namespace limn {

void fillFileMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts) {
    ProjectFiles& files = parts.files;
    addCommand(menu, tr("&New"), {}, QKeySequence::New, [&files] { files.startNew(); });
    tools->addAction(addCommand(menu, tr("&Open..."), "open", QKeySequence::Open, [parts] {
        const QString filter = tr("Projects, models, presets and shaders") + " (*.limn " + modelPatterns() +
                               " *.limnpreset *.glsl *.shader *.mat *.shadergraph *.gdshader *.tres);;" +
                               imageFilter() + ";;" + tr("All files") + " (*)";
        parts.files.open(askFilesToOpen(parts.window, tr("Open"), filter), false);
    }));
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    QObject::connect(menu, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : ProjectFiles::recentFiles())
            QObject::connect(recent->addAction(plainCaption(path)), &QAction::triggered, &files,
                             [&files, path] { files.open({path}, false); });
        setAvailable(recent->menuAction(), !recent->isEmpty(), tr("No file has been opened yet"));
    });
    QMenu* examples = menu->addMenu(tr("&Examples"));
    for (const QFileInfo& file : QDir(":/resources/examples").entryInfoList({"*.limn"}))
        addCommand(examples, asLabel(file.completeBaseName()), {}, {},
                   [&files, path = file.filePath()] { files.openExample(path); });

    menu->addSeparator();
    tools->addAction(addCommand(menu, tr("&Save"), "save", QKeySequence::Save, [parts] {
        // Someone who saves a shader is not asking to name an untitled project.
        const bool inCode = parts.code.isAncestorOf(QApplication::focusWidget());
        parts.code.saveAll();
        if (!inCode || !parts.workspace.document().path().isEmpty())
            parts.files.save();
    }));
    addCommand(menu, tr("Save &As..."), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_S, [parts] {
        parts.code.saveAll();
        parts.files.saveAs();
    });
    menu->addAction(parts.code.saveAsCommand());
    addCommand(menu, tr("&Pack Project..."), {}, {}, [&files] { files.pack(); });

    menu->addSeparator();
    auto* games = new GameExport(parts.workspace, parts.viewport, menu->addMenu(tr("Expor&t")), parts.window);
    QObject::connect(games, &GameExport::said, &files, &ProjectFiles::said);
    QObject::connect(&files, &ProjectFiles::onlyShadersSaved, games, &GameExport::exportAfterSave);
    QObject::connect(&files, &ProjectFiles::closing, games, &GameExport::finish);
    auto* exporter = new ExportDialog(parts.workspace, parts.viewport, parts.window);
    QObject::connect(exporter, &ExportDialog::said, &files, &ProjectFiles::said);
    tools->addAction(
        addCommand(menu, tr("E&xport Image or Video..."), "export", Qt::CTRL | Qt::Key_E, [exporter, parts] {
            parts.playback.setPlaying(false);
            exporter->open();
        }));
    addCommand(menu, tr("&Copy Image"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_C,
               [exporter] { exporter->copyViewToClipboard(); });
    fillUnityMenu(menu->addMenu(tr("&Unity")), parts);
    menu->addSeparator();
    addCommand(menu, tr("&Quit"), {}, Qt::CTRL | Qt::Key_Q, [window = parts.window] { window->close(); });
}

} // namespace limn
