#include "ui/code/ShaderTab.h"

#include "core/base/Files.h"
#include "ui/common/Dialogs.h"

#include <QFileInfo>

namespace limn {

ShaderTab::ShaderTab(Workspace& workspace, QString path, ShaderFile file)
    : m_workspace(workspace), m_path(std::move(path)), m_file(std::move(file)) {
    constexpr int pauseMilliseconds = 250; // long enough that a half-typed word seldom shows as an error
    setAccessibleName(tr("Code of %1").arg(QFileInfo(m_path).fileName()));
    setPlainText(m_file.text);
    setReadOnly(isBuiltIn(m_path));
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(document(), &QTextDocument::contentsChange, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &ShaderTab::publish);
    connect(&workspace, &Workspace::problemsChanged, this, &ShaderTab::markErrors);
    connect(
        &workspace, &Workspace::filesChanged, this,
        [this](const QStringList& files) {
            if (files.contains(m_path))
                followDisk();
        },
        Qt::QueuedConnection);
    if (!isReadOnly())
        workspace.watchAlso(m_path);
    markErrors();
}

void ShaderTab::publish() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, isModified() ? std::optional(text()) : std::nullopt);
}

void ShaderTab::withdraw() {
    m_pause.stop();
    m_workspace.assets().setUnsavedText(m_path, std::nullopt);
}

bool ShaderTab::save() {
    ShaderFile file = m_file;
    file.text = text();
    Diagnostics problems;
    if (!file.write(m_path, problems)) {
        showProblems(this, tr("The shader was not saved."), problems);
        return false;
    }
    m_file = file;
    m_workspace.assets().setUnsavedText(m_path, std::nullopt);
    emit textChanged();
    return true;
}

void ShaderTab::followDisk() {
    const auto onDisk = [this] {
        Diagnostics reportedByTheEffect;
        return ShaderFile::read(m_path, reportedByTheEffect).value_or(m_file);
    };
    if (m_asking || onDisk().text == m_file.text)
        return;
    m_asking = true;
    const bool reloads =
        !isModified() || onDisk().text == text() ||
        ask(this, tr("%1 has changed on disk.").arg(QFileInfo(m_path).fileName()),
            tr("You have unsaved edits to it here."), {tr("Load from Disk"), tr("Keep My Edits")}) == 0;
    m_asking = false;
    m_file = onDisk();
    if (reloads)
        replaceText(m_file.text);
    publish();
    emit textChanged();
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
