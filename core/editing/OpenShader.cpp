#include "core/editing/OpenShader.h"

#include "core/base/Files.h"
#include "core/editing/Workspace.h"

#include <QTextCursor>
#include <ranges>

namespace limn {
namespace {

/// `toPlainText` would also turn no-break spaces into plain ones.
QString textOf(const QTextDocument& document) {
    return document.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

} // namespace

OpenShader::OpenShader(Workspace& workspace, const QString& path, ShaderFile file)
    : m_workspace(workspace), m_file(std::move(file)) {
    constexpr int pauseMilliseconds = 250; // long enough that a half-typed word seldom shows as an error
    m_document.setPlainText(m_file.text);
    m_text = textOf(m_document);
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, &OpenShader::publish);
    connect(&m_document, &QTextDocument::contentsChanged, this, &OpenShader::followDocument);
    connect(&workspace, &Workspace::problemsChanged, this, &OpenShader::errorsChanged);
    attach(path);
}

void OpenShader::attach(const QString& path) {
    m_path = path;
    m_basis = m_onDisk = fileDigest(path);
    if (!isReadOnly())
        m_workspace.watchAlso(path);
    emit errorsChanged();
}

bool OpenShader::isReadOnly() const {
    return isBuiltIn(m_path);
}

QMap<int, QString> OpenShader::errors() const {
    QMap<int, QString> errors;
    const Diagnostics problems = m_workspace.problems();
    for (const Diagnostic& problem : problems.items())
        if (problem.file == m_path && !errors.contains(problem.line))
            errors[problem.line] = problem.text;
    return errors;
}

void OpenShader::followDocument() {
    QString text = textOf(m_document);
    if (text == m_text) // a view has only colored it
        return;
    m_text = std::move(text);
    m_pause.start();
    emit textChanged();
    emit stateChanged();
}

bool OpenShader::apply(std::vector<TextEdit> edits) {
    sortEdits(edits);
    qsizetype end = 0;
    for (const TextEdit& edit : edits) {
        if (edit.start < end || edit.length < 0)
            return false;
        end = qsizetype(edit.start) + edit.length;
    }
    if (end > m_text.size() || isReadOnly())
        return false;
    editAsOneStep(edits);
    commit();
    return true;
}

/// The edits are in the order of the text.
void OpenShader::editAsOneStep(const std::vector<TextEdit>& edits) {
    // A document joins neighboring insertions into one undo step, but never across its unmodified state.
    m_document.setModified(false);
    QTextCursor cursor(&m_document);
    cursor.beginEditBlock();
    for (const auto& edit : std::views::reverse(edits)) {
        cursor.setPosition(edit.start);
        cursor.setPosition(edit.start + edit.length, QTextCursor::KeepAnchor);
        cursor.insertText(edit.text);
    }
    cursor.endEditBlock();
    m_document.setModified(false);
}

void OpenShader::replaceText(const QString& text) {
    if (text == m_text)
        return;
    emit aboutToBeReplaced();
    editAsOneStep({{0, int(m_text.size()), text}});
    emit replaced();
}

void OpenShader::undo() {
    m_document.undo();
    commit();
}

void OpenShader::redo() {
    m_document.redo();
    commit();
}

void OpenShader::restore(const UnsavedShader& shader) {
    replaceText(shader.text);
    if (isModified())
        m_basis = shader.basis;
    publish();
    emit stateChanged();
}

void OpenShader::commit() {
    if (m_pause.isActive())
        publish();
}

void OpenShader::publish() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, isModified() ? std::optional(m_text) : std::nullopt);
}

void OpenShader::withdraw() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, std::nullopt);
}

void OpenShader::moveTo(const QString& copy) {
    withdraw();
    m_path = copy;
    m_workspace.watchAlso(copy);
    publish();
    emit errorsChanged();
    emit stateChanged();
}

bool OpenShader::write(const QString& path, Diagnostics& problems) {
    ShaderFile file = m_file;
    file.text = path == m_path ? m_text : withIncludesMoved(m_text, folderOf(m_path), folderOf(path));
    if (!file.write(path, problems)) {
        commit();
        return false;
    }
    m_file = file;
    replaceText(file.text);
    withdraw();
    m_workspace.assets().reload({path}); // the file is known to be whole, so there is no need to wait for the watcher
    attach(path);
    emit stateChanged();
    return true;
}

void OpenShader::followDisk() {
    const QByteArray digest = fileDigest(m_path);
    if (digest == m_onDisk)
        return;
    Diagnostics reportedByTheEffect;
    const auto file = ShaderFile::read(m_path, reportedByTheEffect);
    const bool sameText = file && file->text == m_file.text && m_basis == m_onDisk;
    if (file && !sameText && !isModified())
        replaceText(file->text);
    m_file = file.value_or(m_file);
    m_onDisk = digest;
    if (file && (sameText || !isModified()))
        m_basis = digest;
    publish();
    emit stateChanged();
}

bool OpenShader::loadFromDisk(Diagnostics& problems) {
    const auto file = ShaderFile::read(m_path, problems);
    if (!file)
        return false;
    m_file = *file;
    m_basis = m_onDisk = fileDigest(m_path);
    replaceText(m_file.text);
    publish();
    emit stateChanged();
    return true;
}

void OpenShader::keepEdits() {
    m_basis = m_onDisk;
    emit stateChanged();
}

} // namespace limn
