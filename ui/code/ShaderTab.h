#pragma once

#include "core/editing/OpenShader.h"
#include "ui/code/CodeEditor.h"
#include "ui/common/OpenEditor.h"

namespace limn {

/// An open shader as text. It holds only a cursor and a scroll position of its own.
class ShaderTab : public CodeEditor, public OpenEditor {
    Q_OBJECT

public:
    explicit ShaderTab(OpenShader& shader);

    OpenShader& shader() const { return m_shader; }
    const QString& path() const { return m_shader.path(); }
    void commit() override { m_shader.commit(); }

private:
    void keepPlaceWhenReplaced();

    OpenShader& m_shader;
};

} // namespace limn
