#pragma once

#include "core/project/Project.h"

#include <QDateTime>
#include <QLockFile>
#include <QMap>

namespace limn {

// A basis is the digest of the file that the work started from. If it is empty, any file there may be newer.

struct UnsavedShader {
    QString text;
    QByteArray basis;
};

/// What an editor would lose if it were killed now.
struct UnsavedWork {
    QString projectPath;
    std::optional<Project> project; ///< Set if it is modified.
    QByteArray projectBasis;
    QMap<QString, UnsavedShader> shaders; ///< By path.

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
    QDateTime storedAt() const;
    void discard();

private:
    explicit Recovery(const QString& path);

    QString m_path;
    QLockFile m_lock;
};

} // namespace limn
