#include "ui/code/ShaderTab.h"

#include <QFileInfo>
#include <QScrollBar>

namespace limn {

ShaderTab::ShaderTab(OpenShader& shader) : CodeEditor(shader.document()), m_shader(shader) {
    const auto nameAfterFile = [this] { setAccessibleName(tr("Code of %1").arg(QFileInfo(path()).fileName())); };
    const auto markErrors = [this] { setErrors(m_shader.errors()); };
    setReadOnly(shader.isReadOnly());
    connect(&shader, &OpenShader::stateChanged, this, nameAfterFile);
    connect(&shader, &OpenShader::errorsChanged, this, markErrors);
    nameAfterFile();
    markErrors();
    keepPlaceWhenReplaced();
}

void ShaderTab::keepPlaceWhenReplaced() {
    connect(&m_shader, &OpenShader::aboutToBeReplaced, this, [this] {
        const auto goBack = [this, position = textCursor().position(), scrolled = verticalScrollBar()->value()] {
            QTextCursor cursor(document());
            cursor.setPosition(std::min(position, document()->characterCount() - 1));
            setTextCursor(cursor);
            verticalScrollBar()->setValue(scrolled);
        };
        connect(&m_shader, &OpenShader::replaced, this, goBack, Qt::SingleShotConnection);
    });
}

} // namespace limn
