#pragma once

#include "ui/files/ProjectFiles.h"

#include <QWidget>

namespace limn {

class ConflictBar;

/// Follows another program's changes to the project's file: at once if nothing here is unsaved, or else on request.
class ProjectConflictBar : public QWidget {
public:
    ProjectConflictBar(Workspace& workspace, ProjectFiles& files);

private:
    void followDisk();
    bool load(Diagnostics& problems);

    Workspace& m_workspace;
    ProjectFiles& m_files;
    ConflictBar* m_bar = nullptr;
};

} // namespace limn
