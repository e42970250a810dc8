#pragma once

#include "core/editing/OpenShader.h"
#include "ui/code/CodeEditor.h"
#include "ui/common/OpenEditor.h"

namespace limn {

class CompletionList;
struct CodeContext;

/// An open shader as text, with help while writing. It holds only a cursor and a scroll position of its own.
class ShaderTab : public CodeEditor, public OpenEditor {
    Q_OBJECT

public:
    explicit ShaderTab(OpenShader& shader);

    OpenShader& shader() const { return m_shader; }
    const QString& path() const { return m_shader.path(); }
    void commit() override { m_shader.commit(); }
    CodeContext context() const;

    /// These are about the name at the cursor.
    void goToDefinition();
    void rename();

signals:
    /// The offset counts characters.
    void definitionFound(const QString& file, int offset);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void showHelpAt(const QPoint& point);
    void keepPlaceWhenReplaced();

    OpenShader& m_shader;
    CompletionList* m_completions;
};

} // namespace limn
