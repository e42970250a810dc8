#include "core/editing/OpenShaders.h"

#include "core/editing/Workspace.h"
#include "core/project/ProjectFile.h"

#include <QFileInfo>

namespace limn {

OpenShaders::OpenShaders(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::filesChanged, this, [this](const QStringList& files) {
        for (const QString& file : files)
            if (OpenShader* shader = find(file))
                shader->followDisk();
    });
}

OpenShader* OpenShaders::find(const QString& path) const {
    const auto found = std::ranges::find(m_shaders, path, &OpenShader::path);
    return found == m_shaders.end() ? nullptr : *found;
}

OpenShader* OpenShaders::add(const QString& path, const ShaderFile& file) {
    auto* shader = new OpenShader(m_workspace, path, file);
    shader->setParent(this);
    m_shaders << shader;
    emit opened(shader);
    return shader;
}

OpenShader* OpenShaders::open(const QString& path, Diagnostics& problems) {
    if (OpenShader* shader = find(path))
        return shader;
    const auto file = QFileInfo::exists(path) ? ShaderFile::read(path, problems) : ShaderFile();
    return file ? add(path, *file) : nullptr;
}

void OpenShaders::restore(const QString& path, const UnsavedShader& shader) {
    Diagnostics reportedByTheEffect;
    OpenShader* readable = open(path, reportedByTheEffect);
    (readable ? readable : add(path, {}))->restore(shader);
}

QMap<QString, UnsavedShader> OpenShaders::unsaved() const {
    QMap<QString, UnsavedShader> shaders;
    for (const OpenShader* shader : m_shaders)
        if (shader->isModified())
            shaders[shader->path()] = shader->unsaved();
    return shaders;
}

bool OpenShaders::saveAs(OpenShader& shader, const QString& path, Diagnostics& problems) {
    const QString old = shader.path();
    if (path == old)
        return shader.save(problems);
    OpenShader* other = find(path);
    if (other && other->isModified()) {
        problems.error(path, 0, limn::tr("the file has unsaved edits in another tab"));
        return false;
    }
    if (!shader.write(path, problems))
        return false;
    if (other)
        close(*other);
    m_workspace.document().apply(limn::tr("Use %1").arg(QFileInfo(path).fileName()), [&](Project& project) {
        changePaths(project, [&](const QString& file) { return file == old ? path : file; });
    });
    return true;
}

void OpenShaders::close(OpenShader& shader) {
    m_shaders.removeOne(&shader);
    shader.withdraw();
    emit closed(&shader);
    shader.deleteLater();
}

void OpenShaders::closeAll() {
    while (!m_shaders.isEmpty())
        close(*m_shaders.first());
}

void OpenShaders::commit() {
    for (OpenShader* shader : m_shaders)
        shader->commit();
}

} // namespace limn
