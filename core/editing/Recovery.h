#pragma once

#include "core/project/Project.h"

#include <QLockFile>
#include <QMap>

namespace limn {

/// What an editor would lose if it were killed now.
struct UnsavedWork {
    QString projectPath;
    std::optional<Project> project; ///< Set if it is modified.
    QMap<QString, QString> shaders; ///< Unsaved text by path.

    bool empty() const { return !project && shaders.isEmpty(); }
};

/// One editor's recovery file, which a lock marks as in use for as long as that editor lives.
class Recovery {
public:
    Recovery();
    /// Takes over the latest file of an editor that is gone. Null if there is none.
    static std::unique_ptr<Recovery> adoptOrphan();

    /// Without any work, removes the file.
    bool store(const UnsavedWork& work, Diagnostics& diagnostics);
    std::optional<UnsavedWork> load(Diagnostics& diagnostics) const;
    void discard();

private:
    explicit Recovery(const QString& path);

    QString m_path;
    QLockFile m_lock;
};

} // namespace limn
