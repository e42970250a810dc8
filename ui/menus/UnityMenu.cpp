#include "core/base/Library.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/SceneEdits.h"
#include "core/formats/gltf/Bake.h"
#include "core/formats/unity/MaterialFile.h"
#include "core/stage/NamedFiles.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/files/OutsideFiles.h"
#include "ui/menus/Menus.h"
#include "ui/panels/MaterialPanel.h"

namespace limn {
namespace {

QString materialFilter() {
    return tr("Unity materials") + " (*.mat)";
}

/// The first selected object that has a mesh, or the scene's only one.
const SceneSeed* modelToBake(const Workspace& workspace) {
    const Scene& scene = workspace.scene();
    for (const int object : scene.seeds.size() == 1 ? std::vector{0} : selectedObjects(workspace.project(), scene))
        if (scene.seeds[object].model)
            return &scene.seeds[object];
    return nullptr;
}

void reportWriting(const EditorParts& parts, const QString& path, bool written, const Diagnostics& problems) {
    showProblems(parts.window, written ? tr("Not everything could be written.") : tr("The file was not written."),
                 problems);
    if (written)
        emit parts.files.said(tr("Wrote %1").arg(path));
}

void writeModel(const EditorParts& parts,
                const std::function<bool(const Model&, const QString&, Diagnostics&)>& write) {
    const SceneSeed* chosen = modelToBake(parts.workspace);
    const SceneSeed seed = *chosen;
    const QString file =
        objectsInOrder(parts.workspace.project())[chosen - parts.workspace.scene().seeds.data()]->model;
    const QStringList files = file.isEmpty() ? QStringList() : parts.workspace.assets().model(file).soundFiles;
    const QString path = askFileToSave(parts.window, tr("Save the Baked Model"), "glTF (*.glb)",
                                       nodeName(seed.name, "model") + "-baked.glb");
    if (path.isEmpty() || !mayTakeFiles(parts.window, parts.workspace, files, tr("Bake")))
        return;
    Diagnostics problems;
    bool written = false;
    try {
        written = write(*seed.model, path, problems);
    } catch (const std::bad_alloc&) {
        problems.error(path, 0, tr("there is not enough memory"));
    }
    reportWriting(parts, path, written, problems);
}

/// Unity's files hold no keys, so each keyed value goes as it is at the playhead.
template <class Entry>
Entry atThePlayhead(Workspace& workspace, Entry entry) {
    workspace.finishReloading();
    if (const auto effect = workspace.assets().effectNamed(entry.effect))
        for (const Parameter& parameter : effect->parameters)
            entry.values.insert(parameter.name,
                                valueAt(entry.values.value(parameter.name), parameter, workspace.keying().seconds));
    return entry;
}

} // namespace

void fillUnityMenu(QMenu* menu, const EditorParts& parts) {
    Workspace& workspace = parts.workspace;
    const auto current = [&workspace] {
        return workspace.currentEffect() < 0 ? EffectEntry() : workspace.project().effects[workspace.currentEffect()];
    };
    addCommand(menu, tr("&Open a Material..."), {}, {}, [parts] {
        if (const QString path = askFileToOpen(parts.window, tr("Open a Unity Material"), materialFilter());
            !path.isEmpty())
            parts.files.open({path}, true);
    });
    QAction* write = addCommand(menu, tr("&Write Values to a Material..."), {}, {}, [parts] {
        const MaterialEntry shown = parts.material.shownEntry().value_or(MaterialEntry());
        const QString path = askFileToOpen(parts.window, tr("Choose the Material to Change"), materialFilter(),
                                           parts.files.unityMaterialOf(shown.effect));
        if (Diagnostics problems; !path.isEmpty())
            reportWriting(parts, path, unity::writeMaterial(path, atThePlayhead(parts.workspace, shown), problems),
                          problems);
    });
    QAction* screen = addToggle(menu, tr("Run the Current Shader as a &Screen Effect"), {}, {}, [&workspace](bool on) {
        workspace.document().apply(tr("Change screen effect"),
                                   [&](Project& project) { project.effects[workspace.currentEffect()].screen = on; });
    });
    menu->addSeparator();
    const auto addBake = [&](const QString& text, EdgeKind edges) {
        return addCommand(menu, text, {}, {}, [=] {
            writeModel(parts, [=](const Model& model, const QString& path, Diagnostics& problems) {
                return gltf::bakeModel(model, edges, path, problems,
                                       inputsOf(parts.workspace.project(), parts.workspace.stage()));
            });
        });
    };
    const QList bakes{addBake(tr("&Bake the Model..."), EdgeKind::None),
                      addBake(tr("Bake the Model with &Edges..."), EdgeKind::Polygons)};
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=, &workspace] {
        const auto material = parts.material.shownEntry();
        setAvailable(write, material && unity::isShaderFile(material->effect),
                     tr("The Material tab shows no Unity shader"));
        setAvailable(screen, unity::isShaderFile(current().effect), tr("The current effect is no Unity shader"));
        screen->setChecked(current().screen);
        for (QAction* bake : bakes)
            setAvailable(bake, modelToBake(workspace) != nullptr, tr("Select a model first"));
    });
}

} // namespace limn
