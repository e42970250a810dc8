#include "core/editing/OpenShaders.h"

#include "core/editing/Workspace.h"
#include "core/editing/help/Renaming.h"
#include "core/project/ProjectFile.h"
#include "core/stage/EffectCache.h"
#include "core/stage/NamedFiles.h"

#include <QFileInfo>

namespace limn {

OpenShaders::OpenShaders(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::filesChanged, this, [this](const QStringList& files) {
        for (const QString& file : files)
            if (OpenShader* shader = find(file))
                shader->followDisk();
    });
    connect(&workspace.assets().effects(), &EffectCache::reloaded, this, &OpenShaders::carryRenamedValues);
    connect(&workspace.document(), &Document::wasReset, this, [this] { m_renames.clear(); });
    connect(&workspace, &Workspace::filesCopied, this, &OpenShaders::followCopies);
}

OpenShaders::~OpenShaders() = default;

QHash<QString, QString> OpenShaders::texts() const {
    QHash<QString, QString> all;
    for (const OpenShader* shader : m_shaders)
        all[shader->path()] = shader->text();
    return all;
}

void OpenShaders::followRename(const ParameterRename& rename) {
    // After a to b and b to c, dropping the edits leads from c straight back to a.
    for (const ParameterRename& earlier : std::vector(m_renames))
        if (earlier.effect == rename.effect && earlier.to == rename.from && earlier.from != rename.to)
            m_renames.push_back({rename.effect, earlier.from, rename.to});
    m_renames.push_back(rename);
}

void OpenShaders::carryRenamedValues() {
    if (m_renames.empty())
        return;
    m_workspace.document().apply(limn::tr("Rename a parameter"), [&](Project& project) {
        for (const ParameterRename& rename : m_renames)
            if (const auto effect = m_workspace.assets().effect(rename.effect).effect)
                carryValues(project, rename, *effect);
    });
}

void OpenShaders::followCopies(const OwnCopies& copyOf) {
    for (ParameterRename& rename : m_renames)
        rename.effect = copyOf(rename.effect);
    for (OpenShader* shader : QList<OpenShader*>(m_shaders)) { // one that is closed on the way lives on for now
        const QString copy = copyOf(shader->path());
        OpenShader* other = find(copy);
        if (other == shader || !m_shaders.contains(shader) || (other && other->isModified()))
            continue;
        if (other)
            close(*other);
        shader->moveTo(copy);
    }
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
    const QString own = m_workspace.editableFile(path, problems);
    if (own.isEmpty())
        return nullptr;
    if (OpenShader* shader = find(own))
        return shader;
    const auto file = QFileInfo::exists(own) ? ShaderFile::read(own, problems) : ShaderFile();
    return file ? add(own, *file) : nullptr;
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
    redirectIncluders(old, path, problems);
    return true;
}

void OpenShaders::redirectIncluders(const QString& from, const QString& to, Diagnostics& problems) {
    QStringList files;
    for (const QString& named : namedFiles(m_workspace.project()).keys())
        if (const auto effect =
                fileKind(named) == FileKind::Effect ? m_workspace.assets().effect(named).effect : nullptr;
            effect && effect->files.contains(from))
            files += effect->files;
    files.removeDuplicates();
    files.removeIf([&](const QString& file) { return file == from || file == to || isBuiltIn(file); });
    for (const QString& file : files) {
        const QString text =
            find(file) ? find(file)->text() : ShaderFile::read(file, problems).value_or(ShaderFile()).text;
        if (redirectIncludes(text, folderOf(file), from, to).empty())
            continue;
        if (OpenShader* includer = open(file, problems))
            includer->apply(redirectIncludes(includer->text(), folderOf(includer->path()), from, to));
    }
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
