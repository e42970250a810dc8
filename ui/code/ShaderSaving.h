#pragma once

#include "ui/code/ShaderTab.h"

namespace limn {

/// Saves the text of open shaders. Each way asks what it must, says why if it fails, and returns whether the text is in
/// a file.
struct ShaderSaving {
    /// Asks before it replaces another program's change, and offers another file if this one cannot be written.
    bool save(ShaderTab& tab) const;
    /// The project's entries follow the shader to its new file.
    bool saveAs(ShaderTab& tab) const;

    QWidget* parent;
    Workspace& workspace;
    /// Null if that file is not open.
    std::function<ShaderTab*(const QString& path)> tabOf;
    /// Closes a tab whose file was replaced.
    std::function<void(ShaderTab*)> discard;
};

} // namespace limn
