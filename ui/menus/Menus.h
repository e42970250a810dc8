#pragma once

#include "core/editing/Playback.h"
#include "ui/code/ShaderActions.h"
#include "ui/files/ProjectFiles.h"
#include "ui/viewport/Viewport.h"

#include <QMenu>

class QToolBar;

// Each function fills one menu. Those that take the tool bar also put their most used commands on it.

namespace limn {

class EffectStack;
class MaterialPanel;
class Outliner;

/// The parts of the window that commands act on.
struct EditorParts {
    QWidget* window;
    Workspace& workspace;
    Playback& playback;
    Viewport& viewport;
    ProjectFiles& files;
    CodePanel& code;
    ShaderActions& shaders;
    Outliner& outliner;
    EffectStack& stack;
    MaterialPanel& material;
};

void fillFileMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts);
void fillEditMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts);
void fillAddMenu(QMenu* menu, const EditorParts& parts);
void fillObjectMenu(QMenu* menu, const EditorParts& parts);
void fillViewMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts);
void fillSnapshotsMenu(QMenu* menu, const EditorParts& parts);
void fillUnityMenu(QMenu* menu, const EditorParts& parts);
void fillHelpMenu(QMenu* menu, QWidget* window);

struct EffectCommands {
    QList<QAction*> forTheStack;
    QAction* pin = nullptr;
};
EffectCommands fillEffectsMenu(QMenu* menu, const EditorParts& parts);

} // namespace limn
