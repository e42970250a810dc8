#pragma once

#include "core/editing/OpenShaders.h"

class QWidget;

namespace limn {

// Each way of saving an open shader asks what it must, says why if it fails, and returns whether the text is in a file.

/// Asks before it replaces another program's change, and offers another file if this one cannot be written.
bool saveShader(QWidget* parent, Workspace& workspace, OpenShader& shader);
bool saveShaderAs(QWidget* parent, Workspace& workspace, OpenShader& shader);

} // namespace limn
