#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/editing/EffectEdits.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/files/Converting.h"
#include "ui/menus/Menus.h"
#include "ui/panels/EffectStack.h"

#include <QDir>

namespace limn {
namespace {

void addEffect(Workspace& workspace, const QString& reference) {
    const int end = int(workspace.project().effects.size());
    const EffectEntry entry = workspace.newEffect(reference);
    workspace.document().apply(tr("Add effect"), [&](Project& project) { insertEffect(project, end, entry); });
    workspace.setCurrentEffect(end);
}

QAction* addAddMenu(QMenu* menu, const EditorParts& parts) {
    QMenu* add = menu->addMenu(icon("add"), tr("&Add Effect"));
    add->setToolTipsVisible(true);
    for (const QString& id : builtInEffects())
        addCommand(add, asLabel(id), {}, {}, [parts, id] { addEffect(parts.workspace, id); })->setData(id);
    QObject::connect(add, &QMenu::hovered, add, [parts](QAction* action) {
        if (action->data().isValid())
            action->setToolTip(
                plainTooltip(parts.workspace.assets().effectNamed(action->data().toString())->description));
    });
    add->addSeparator();
    addCommand(add, tr("From a &File..."), "open", {}, [parts] {
        for (const QString& path : askFilesToOpen(parts.window, tr("Add an Effect"), effectFilter()))
            if (const QString file = convertedIfNeeded(path, parts.workspace, parts.window); !file.isEmpty())
                addEffect(parts.workspace, file);
    });

    QMenu* fresh = menu->addMenu(tr("&New Effect"));
    for (const QString& name : QDir(":/shaders/templates").entryList())
        addCommand(fresh, asLabel(QFileInfo(name).completeBaseName()) + "...", {}, {}, [parts, name] {
            if (const QString path = parts.shaders.createFromTemplate(name); !path.isEmpty())
                parts.files.open({path}, true);
        });
    add->addMenu(fresh);
    return add->menuAction();
}

} // namespace

EffectCommands fillEffectsMenu(QMenu* menu, const EditorParts& parts) {
    Workspace& workspace = parts.workspace;
    QAction* add = addAddMenu(menu, parts);
    menu->addSeparator();
    const qsizetype firstOnCurrent = menu->actions().size();

    // An edit returns the index that is current after it.
    const auto addEdit = [&](const QString& text, const QString& iconName, const QKeySequence& key,
                             const std::function<int(Project&, int)>& edit) {
        return addCommand(menu, text, iconName, key, [=, &workspace] {
            int current = workspace.currentEffect();
            workspace.document().apply(QString(text).remove('&'),
                                       [&](Project& project) { current = edit(project, current); });
            workspace.setCurrentEffect(current);
        });
    };
    const auto moveBy = [](int step) {
        return [step](Project& project, int index) {
            moveEffect(project, index, index + step);
            return std::clamp(index + step, 0, int(project.effects.size()) - 1);
        };
    };
    QAction* duplicate =
        addEdit(tr("&Duplicate Effect"), "duplicate", Qt::CTRL | Qt::Key_D, [](Project& project, int index) {
            insertEffect(project, index + 1, project.effects[index]);
            return index + 1;
        });
    QAction* remove = addEdit(tr("Re&move Effect"), "remove", Qt::Key_Delete, [](Project& project, int index) {
        project.effects.erase(project.effects.begin() + index);
        return std::max(index - 1, 0);
    });
    QAction* rename =
        addCommand(menu, tr("&Rename Effect"), {}, Qt::Key_F2, [&stack = parts.stack] { stack.rename(); });
    for (QAction* action : {duplicate, remove, rename, addEdit(tr("Move &Up"), {}, Qt::CTRL | Qt::Key_Up, moveBy(-1)),
                            addEdit(tr("Move Do&wn"), {}, Qt::CTRL | Qt::Key_Down, moveBy(1))})
        limitShortcut(action, {&parts.stack});
    addEdit(tr("&Switch On or Off"), {}, {}, [&workspace](Project& project, int index) {
        setEnabled(project.effects[index], !workspace.stage().effects[index].enabled, workspace.keying());
        return index;
    });
    QAction* pin = addEdit(tr("&Pin the Selection as Targets"), "pin", Qt::Key_P, [](Project& project, int index) {
        project.effects[index].targets = {Targets::Kind::Listed, project.selection};
        project.effects[index].exclude.clear();
        return index;
    });
    menu->addSeparator();
    QAction* code = parts.shaders.addTo(
        menu, {[&workspace] {
                   const int index = workspace.currentEffect();
                   return index < 0 ? std::nullopt
                                    : std::optional(std::pair(workspace.project().effects[index].effect,
                                                              workspace.project().effects[index].values));
               },
               [&workspace](const QString& description, const QString& effect, const QJsonObject& values) {
                   workspace.document().apply(description, [&](Project& project) {
                       project.effects[workspace.currentEffect()].effect = effect;
                       project.effects[workspace.currentEffect()].values = values;
                   });
               },
               tr("Add an effect first"),
               [&workspace] {
                   const int index = workspace.currentEffect();
                   return index < 0 ? Look() : workspace.stage().effects[index].look;
               },
               [&workspace](const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
                   const auto change = [&](Project& project) {
                       setValue(project.effects[workspace.currentEffect()].values, parameter.name, value,
                                workspace.keying());
                   };
                   workspace.document().apply(tr("Change %1").arg(parameter.label), change, gesture);
               }});

    const auto refresh = [=, &workspace] {
        for (QAction* action : menu->actions().mid(firstOnCurrent))
            setAvailable(action, workspace.currentEffect() >= 0, tr("Add an effect first"));
        setAvailable(pin, pin->isEnabled() && !workspace.project().selection.isEmpty(),
                     tr("This needs an effect and a selection"));
    };
    QObject::connect(&workspace, &Workspace::stageChanged, menu, refresh);
    refresh();
    return {{add, duplicate, remove, code}, pin};
}

} // namespace limn
