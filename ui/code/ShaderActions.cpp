#include "ui/code/ShaderActions.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/editing/EffectEdits.h"
#include "core/stage/NamedFiles.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QMenu>

namespace limn {
namespace {

/// The commands are grayed out while there is none.
std::pair<QString, QJsonObject> shaderOf(const ShaderActions::Subject& subject) {
    return subject.get().value_or(std::pair<QString, QJsonObject>());
}

} // namespace

QAction* ShaderActions::addTo(QMenu* menu, const Subject& subject) {
    const auto pathOf = [subject] { return effectPath(shaderOf(subject).first); };
    // A button or a key can ask while the menu is closed, and so was never updated.
    const auto add = [&](const QString& text, const QString& iconName, const std::function<void()>& run) {
        return addCommand(menu, text, iconName, {}, [=] { pathOf().isEmpty() ? void() : run(); });
    };
    QAction* edit = add(tr("Edit &Code"), "code", [=, this] { m_code.open(pathOf()); });
    QAction* nodes = add(tr("Edit as Nod&es"), "nodes", [=, this] { emit nodesWanted(subject); });
    QAction* copy = add(tr("Edit a C&opy"), {}, [=, this] { editCopy(subject); });
    QAction* defaults = add(tr("Save Values as De&faults"), {}, [=, this] { saveDefaults(subject); });
    menu->addSeparator();
    QAction* copyValues = add(tr("Cop&y Values"), {}, [=, this] {
        QJsonObject values;
        const auto effect = m_workspace.assets().effect(pathOf()).effect;
        const QJsonObject written = shaderOf(subject).second;
        for (const Parameter& parameter : effect ? effect->parameters : std::vector<Parameter>())
            values[parameter.name] =
                written.contains(parameter.name) ? written[parameter.name] : encodeValue(parameter, parameter.initial);
        QGuiApplication::clipboard()->setText(QJsonDocument(values).toJson());
    });
    QAction* paste = add(tr("Paste &Values"), {}, [=, this] { pasteValues(subject); });
    connect(menu, &QMenu::aboutToShow, this, [=] {
        for (QAction* action : {edit, nodes, copyValues, paste})
            setAvailable(action, subject.get().has_value(), subject.reasonIfNone);
        setAvailable(copy, isBuiltIn(pathOf()), tr("This is for a built-in shader"));
        setAvailable(defaults, !pathOf().isEmpty() && !isBuiltIn(pathOf()),
                     tr("This is for a shader file of your own"));
    });
    return edit;
}

QString ShaderActions::copyTo(const QString& source, bool alwaysAsk) {
    const QString& project = m_workspace.document().path();
    const QFileInfo file(source);
    QString path =
        project.isEmpty() ? file.fileName() : unusedPath(folderOf(project), file.completeBaseName(), file.suffix());
    if (alwaysAsk || project.isEmpty())
        path = askFileToSave(m_code.window(), tr("Save the Shader As"), tr("Shaders") + " (*.glsl *.shader)", path);
    Diagnostics problems;
    const auto bytes = path.isEmpty() ? std::nullopt : readFile(source, limits::shaderBytes, problems);
    if (!bytes || !checkIsNoSource(path, inputsOf(m_workspace.project(), m_workspace.stage()), problems) ||
        !writeFile(path, *bytes, problems)) {
        showProblems(m_code.window(), tr("The shader was not created."), problems);
        return {};
    }
    m_workspace.assets().reload({path});
    m_workspace.finishReloading();
    m_code.open(path);
    return path;
}

QString ShaderActions::createFromTemplate(const QString& name) {
    return copyTo(":/shaders/templates/" + name, true);
}

void ShaderActions::editCopy(const Subject& subject) {
    const auto [effect, values] = shaderOf(subject);
    if (const QString path = copyTo(effectPath(effect), false); !path.isEmpty())
        subject.set(tr("Edit a copy"), path, values);
}

void ShaderActions::saveDefaults(const Subject& subject) {
    Diagnostics problems;
    const QString file = m_workspace.editableFile(effectPath(shaderOf(subject).first), problems);
    if (file.isEmpty())
        return showProblems(m_code.window(), tr("The shader cannot be edited."), problems);
    m_workspace.finishReloading();
    if (!m_code.save(QStringList(m_workspace.assets().effect(file).files)))
        return;
    auto [effect, values] = shaderOf(subject); // only now, since it may have been saved as another file
    for (const QString& name : saveValuesAsDefaults(effect, values, problems))
        values.remove(name);
    m_workspace.assets().reload(QStringList(m_workspace.assets().effect(effect).files));
    m_workspace.finishReloading(); // or the old defaults would show for a moment
    subject.set(tr("Save values as defaults"), effect, values);
    showProblems(m_code.window(), tr("Not every default was saved."), problems);
}

void ShaderActions::pasteValues(const Subject& subject) {
    auto [reference, values] = shaderOf(subject);
    const auto effect = m_workspace.assets().effectNamed(reference);
    if (!effect)
        return;
    const QJsonObject pasted =
        valuesFor(*effect, QJsonDocument::fromJson(QGuiApplication::clipboard()->text().toUtf8()).object());
    for (const Parameter& parameter : effect->parameters)
        if (pasted.contains(parameter.name))
            values.insert(parameter.name, pasted[parameter.name] == encodeValue(parameter, parameter.initial)
                                              ? QJsonValue(QJsonValue::Undefined)
                                              : pasted[parameter.name]);
    subject.set(tr("Paste values"), reference, values);
}

} // namespace limn
