#include "ui/code/ShaderTab.h"

#include "core/base/Files.h"
#include "core/editing/help/Renaming.h"
#include "core/effect/FunctionHelp.h"
#include "core/effect/Hints.h"
#include "ui/code/CompletionList.h"
#include "ui/common/Dialogs.h"

#include <QFileInfo>
#include <QScrollBar>
#include <QToolTip>
#include <QtConcurrent>

namespace limn {
namespace {

QString helpAbout(const Declaration& declaration) {
    const FunctionHelp help = helpFrom(declaration.documentation);
    QString html = "<p style='white-space: pre'><code>" + declaration.signature.toHtmlEscaped() + "</code></p>";
    if (!help.description.isEmpty())
        html += "<p>" + help.description.toHtmlEscaped() + "</p>";
    for (auto argument = help.arguments.begin(); argument != help.arguments.end(); ++argument)
        html += "<div><code>" + argument.key().toHtmlEscaped() +
                "</code>: " + withoutHints(argument->comment).toHtmlEscaped() + "</div>";
    return html;
}

} // namespace

ShaderTab::ShaderTab(OpenShader& shader)
    : CodeEditor(shader.document()), m_shader(shader), m_completions(new CompletionList(*this)) {
    const auto nameAfterFile = [this] { setAccessibleName(tr("Code of %1").arg(QFileInfo(path()).fileName())); };
    const auto markErrors = [this] { setErrors(m_shader.errors()); };
    setReadOnly(shader.isReadOnly());
    connect(&shader, &OpenShader::stateChanged, this, nameAfterFile);
    connect(&shader, &OpenShader::errorsChanged, this, markErrors);
    nameAfterFile();
    markErrors();
    keepPlaceWhenReplaced();
}

CodeContext ShaderTab::context() const {
    return CodeContext::of(m_shader.workspace(), path());
}

void ShaderTab::keyPressEvent(QKeyEvent* event) {
    if (m_completions->takes(*event))
        return;
    CodeEditor::keyPressEvent(event);
    if (!isReadOnly())
        m_completions->follow(*event);
}

void ShaderTab::mouseReleaseEvent(QMouseEvent* event) {
    CodeEditor::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::ControlModifier && !textCursor().hasSelection())
        goToDefinition();
}

bool ShaderTab::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return CodeEditor::viewportEvent(event);
    showHelpAt(static_cast<QHelpEvent*>(event)->pos());
    return true;
}

void ShaderTab::showHelpAt(const QPoint& point) {
    const QTextCursor nearest = cursorForPosition(point);
    const QRect place = cursorRect(nearest);
    const int letter = fontMetrics().horizontalAdvance(' ');
    if (!place.adjusted(-letter, 0, letter, 0).contains(point))
        return QToolTip::hideText();
    QtConcurrent::run(declarationAt, context(), nearest.position())
        .then(this, [=, this](const std::optional<Declaration>& found) {
            QToolTip::showText(viewport()->mapToGlobal(point), found ? helpAbout(*found) : QString(), viewport(),
                               place.adjusted(-4 * letter, 0, 4 * letter, 0));
        });
}

void ShaderTab::goToDefinition() {
    if (const auto found = declarationAt(context(), textCursor().position()); found && !found->file.isEmpty())
        emit definitionFound(found->file, found->offset);
}

void ShaderTab::rename() {
    const int offset = textCursor().position();
    const std::optional<Declaration> found = declarationAt(context(), offset);
    const bool isOwn = found && !found->file.isEmpty() && !isBuiltIn(found->file);
    const QString name = isOwn ? askName(this, tr("Rename '%1'").arg(found->name), found->name) : QString();
    if (isOwn && name.isEmpty())
        return;
    const Renaming renaming = planRenaming(context(), offset, name);
    Diagnostics problems;
    if (!renaming.refusal.isEmpty())
        ask(this, tr("It was not renamed."), renaming.refusal, {tr("OK")});
    else if (!applyRenaming(renaming, m_shader.workspace(), problems))
        showProblems(this, tr("It was not renamed."), problems);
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
