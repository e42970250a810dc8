#include "ui/panels/VariantRow.h"

#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "ui/common/Widgets.h"
#include "ui/fields/ParameterForm.h"

#include <QComboBox>

namespace limn {
namespace {

QStringList variantsOf(const Scene& scene, int object) {
    QStringList names;
    if (const auto& model = scene.seeds[object].model)
        for (const Variant& variant : model->variants)
            names << variant.name;
    return names;
}

/// Says whether there is anything to choose.
bool fill(QComboBox* choice, const Project& project, const Scene& scene) {
    choice->clear();
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    for (const int object : selectedObjects(project, scene)) {
        QStringList names = variantsOf(scene, object);
        const QString chosen = objects[object]->variant;
        if (!chosen.isEmpty() && !names.contains(chosen))
            names << chosen;
        if (names.isEmpty())
            continue;
        choice->addItem(tr("Default"), QString());
        for (const QString& name : names)
            choice->addItem(name, name);
        choice->setCurrentIndex(int(names.indexOf(chosen)) + 1);
        return true;
    }
    return false;
}

} // namespace

QWidget* makeVariantRow(Workspace& workspace) {
    auto* choice = new QComboBox;
    choice->setToolTip(tr("One of the sets of materials that the model holds"));
    QWidget* line = ParameterForm::labeledRow(tr("Variant"), choice);
    line->setContentsMargins(ParameterForm::headerMargins);
    line->hide();
    QObject::connect(choice, &QComboBox::activated, line, [choice, &workspace] {
        const QString name = choice->currentData().toString();
        workspace.edit(tr("Choose variant"), [&](Project& project, const Scene& scene) {
            const std::vector<SceneObject*> objects = objectsInOrder(project);
            for (const int object : selectedObjects(project, scene))
                if (name.isEmpty() || variantsOf(scene, object).contains(name))
                    objects[object]->variant = name;
        });
    });
    QObject::connect(&workspace, &Workspace::stageChanged, line, [choice, line, &workspace] {
        line->setVisible(fill(choice, workspace.project(), workspace.scene()));
    });
    return line;
}

} // namespace limn
