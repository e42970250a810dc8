#include "ui/code/ShaderTab.h"

#include "core/base/Files.h"

#include <QFileInfo>

namespace limn {

ShaderTab::ShaderTab(Workspace& workspace, const QString& path, ShaderFile file)
    : m_workspace(workspace), m_file(std::move(file)) {
    constexpr int pauseMilliseconds = 250; // long enough that a half-typed word seldom shows as an error
    setPlainText(m_file.text);
    setReadOnly(isBuiltIn(path));
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(document(), &QTextDocument::contentsChange, &m_pause, qOverload<>(&QTimer::start));
    connect(this, &QPlainTextEdit::textChanged, this, &ShaderTab::stateChanged);
    connect(&m_pause, &QTimer::timeout, this, &ShaderTab::publish);
    connect(&workspace, &Workspace::problemsChanged, this, &ShaderTab::markErrors);
    connect(
        &workspace, &Workspace::filesChanged, this,
        [this](const QStringList& files) {
            if (files.contains(m_path))
                followDisk();
        },
        Qt::QueuedConnection);
    attach(path);
}

void ShaderTab::attach(const QString& path) {
    m_path = path;
    m_basis = m_onDisk = fileDigest(path);
    setAccessibleName(tr("Code of %1").arg(QFileInfo(path).fileName()));
    if (!isReadOnly())
        m_workspace.watchAlso(path);
    markErrors();
}

void ShaderTab::restore(const UnsavedShader& shader) {
    replaceText(shader.text);
    if (isModified())
        m_basis = shader.basis;
    publish();
    emit stateChanged();
}

void ShaderTab::commit() {
    if (m_pause.isActive())
        publish();
}

void ShaderTab::publish() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, isModified() ? std::optional(text()) : std::nullopt);
}

void ShaderTab::withdraw() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, std::nullopt);
}

bool ShaderTab::write(const QString& path, Diagnostics& problems) {
    ShaderFile file = m_file;
    file.text = path == m_path ? text() : withIncludesMoved(text(), folderOf(m_path), folderOf(path));
    if (!file.write(path, problems)) {
        commit();
        return false;
    }
    m_file = file;
    if (isModified())
        replaceText(file.text);
    withdraw();
    if (path != m_path)
        m_workspace.assets().reload({path});
    attach(path);
    emit stateChanged();
    return true;
}

void ShaderTab::followDisk() {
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

bool ShaderTab::loadFromDisk(Diagnostics& problems) {
    const auto file = ShaderFile::read(m_path, problems);
    if (!file)
        return false;
    m_file = *file;
    m_basis = m_onDisk = fileDigest(m_path);
    replaceText(m_file.text);
    publish();
    return true;
}

void ShaderTab::keepEdits() {
    m_basis = m_onDisk;
    emit stateChanged();
}

void ShaderTab::markErrors() {
    QMap<int, QString> errors;
    const Diagnostics problems = m_workspace.problems();
    for (const Diagnostic& problem : problems.items())
        if (problem.file == m_path && !errors.contains(problem.line))
            errors[problem.line] = problem.text;
    setErrors(errors);
}

} // namespace limn
