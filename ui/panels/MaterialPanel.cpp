#include "ui/panels/MaterialPanel.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/MaterialDrops.h"
#include "core/editing/OwnShader.h"
#include "core/editing/SceneEdits.h"
#include "ui/code/ShaderActions.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/files/Converting.h"

#include <QComboBox>
#include <QFileInfo>
#include <QMenu>

namespace limn {
namespace {

enum class Choice { Own, Effect, Shared, Browse };
constexpr int referenceRole = Qt::UserRole + 1;

const ModelMaterial& ownMaterial(const Workspace& workspace, const Part& part) {
    const Scene& scene = workspace.scene();
    return scene.modelOf(part).materialOf(part.section(),
                                          objectsInOrder(workspace.project())[scene.nodes[part.node].object]->variant);
}

} // namespace

MaterialPanel::MaterialPanel(Workspace& workspace, ShaderActions& shaders)
    : m_workspace(workspace), m_menu(new QMenu(tr("&Material"), this)), m_slot(new QComboBox), m_choice(new QComboBox),
      m_hint(hintLabel(tr("Select an object to see its material."))), m_form(new ParameterForm) {
    addCommand(m_menu, tr("Ne&w Material"), "add", {}, [this] { startNew(); });
    m_menu->addSeparator();
    addSharingCommands();
    needSurface(addCommand(m_menu, tr("&Restore the Model's Own"), "reset", {}, [this] { assign(std::nullopt); }));
    needSurface(addCommand(m_menu, tr("&Load Texture Maps..."), "open", {}, [this] {
        if (const QStringList images = askFilesToOpen(window(), tr("Load Texture Maps"), imageFilter());
            !images.isEmpty())
            emit said(dropMaps(m_workspace, images, -1));
    }));
    m_menu->addSeparator();
    shaders.addTo(m_menu, subject());
    QToolButton* more = menuButton(tr("Material Commands"), m_menu);
    m_slotRow = ParameterForm::labeledRow(tr("Slot"), m_slot);
    m_choiceRow = ParameterForm::labeledRow(tr("Material"), m_choice, more);
    QVBoxLayout* layout = column(this);
    for (QWidget* header : {m_slotRow, m_choiceRow}) {
        header->setContentsMargins(ParameterForm::headerMargins);
        layout->addWidget(header);
    }
    layout->addWidget(m_hint);
    layout->addWidget(m_form, 1);

    constexpr int mostRowsShown = 30;
    m_choice->setMaxVisibleItems(mostRowsShown);
    connect(m_slot, &QComboBox::activated, this, &MaterialPanel::refresh);
    connect(m_choice, &QComboBox::activated, this, &MaterialPanel::choose);
    connect(&workspace, &Workspace::stageChanged, this, &MaterialPanel::refresh);
    connectForm();
}

ShaderSubject MaterialPanel::subject() {
    return {[this] {
                const auto entry = shownEntry();
                return entry ? std::optional(std::pair(entry->effect, entry->values)) : std::nullopt;
            },
            [this](const QString& description, const QString& effect, const QJsonObject& values) {
                change(description,
                       [&](MaterialEntry& entry) { std::tie(entry.effect, entry.values) = std::tie(effect, values); });
            },
            tr("Select an object first"), [this] { return shownLook(); },
            [this](const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
                changeValue(
                    tr("Change %1").arg(parameter.label), parameter,
                    [&](QJsonObject& values) { setValue(values, parameter.name, value, m_workspace.keying()); },
                    gesture);
            }};
}

void MaterialPanel::startNew() {
    Diagnostics problems;
    const QString path = copyShaderForProject(m_workspace, ":/shaders/templates/surface.glsl", "material", problems);
    if (path.isEmpty())
        return showProblems(window(), tr("The material was not created."), problems);
    if (!shownPart())
        addBall(m_workspace);
    useEffect(path);
    emit started();
}

void MaterialPanel::connectForm() {
    connect(m_form, &ParameterForm::edited, this, subject().setValue);
    connect(m_form, &ParameterForm::keyCommanded, this,
            [this](const Parameter& parameter, KeyCommand command, const FieldValue& shown) {
                const double seconds = m_workspace.keying().seconds;
                changeValue(keyCommandText(command, shown.mark, parameter.label), parameter, [&](QJsonObject& values) {
                    const QJsonValue written = values.value(parameter.name);
                    const bool fits = !valueAt(written, parameter, seconds).isUndefined();
                    if (follows(command, shown.mark, keyMarkOf(written, fits, seconds)))
                        commandKeys(values, parameter, command, shown.value.numbers, seconds);
                });
            });
    connect(&m_workspace, &Workspace::timeChanged, this, [this] { m_form->showsKeys() ? showValues() : void(); });
}

void MaterialPanel::changeValue(const QString& description, const Parameter& parameter,
                                const std::function<void(QJsonObject&)>& edit, Gesture gesture) {
    const QString shown = shownEntry().value_or(MaterialEntry()).effect;
    change(
        description,
        [&](MaterialEntry& entry) {
            const QString path = effectPath(entry.effect);
            const auto effect =
                entry.effect == shown || path.isEmpty() ? nullptr : m_workspace.assets().effect(path).effect;
            if (!effect || effect->parameterIndex(parameter.name) >= 0)
                edit(entry.values);
        },
        gesture);
}

void MaterialPanel::showEvent(QShowEvent*) {
    refresh();
}

const Part* MaterialPanel::shownPart() const {
    const Scene& scene = m_workspace.scene();
    for (const int node : m_workspace.selectedNodes()) {
        const auto parts = scene.partsOf(node, scene.nodes[node].end);
        const int slot = m_slotOwner == m_workspace.project().selection ? std::max(m_slot->currentIndex() - 1, 0) : 0;
        if (!parts.empty())
            return &parts[std::min<size_t>(slot, parts[0].mesh->sections.size() - 1)];
    }
    for (const QString& path : m_workspace.project().selection)
        if (const auto material = targetedMaterial(path))
            for (const Part& part : scene.parts)
                if (scene.materialName(part) == *material)
                    return &part;
    return nullptr;
}

const MaterialEntry* MaterialPanel::placedEntry() const {
    const Part* part = shownPart();
    return part ? MaterialChoices(m_workspace.project(), m_workspace.scene()).placedAt(part->node, part->slot)
                : nullptr;
}

std::optional<MaterialEntry> MaterialPanel::shownEntry() const {
    const Part* part = shownPart();
    if (!part)
        return std::nullopt;
    const MaterialEntry* found =
        MaterialChoices(m_workspace.project(), m_workspace.scene()).entryFor(part->node, part->slot);
    MaterialEntry entry = found ? *found : MaterialEntry{.inherit = true};
    if (entry.effect.isEmpty() && entry.inherit)
        entry.effect = ownMaterial(m_workspace, *part).effect;
    entry.effect = entry.effect.isEmpty() ? defaultMaterial() : entry.effect;
    return entry;
}

MaterialSites MaterialPanel::sites() const {
    if (const Part* part = shownPart();
        part && m_slot->currentIndex() > 0 && m_slotOwner == m_workspace.project().selection)
        return {{part->node, part->slot}};
    return selectedSites(m_workspace.project(), m_workspace.scene());
}

void MaterialPanel::change(const QString& description, const std::function<void(MaterialEntry&)>& edit,
                           Gesture gesture) {
    m_workspace.edit(
        description, [&](Project& project, const Scene& scene) { editMaterials(project, scene, sites(), edit); },
        gesture);
}

void MaterialPanel::assign(const std::optional<MaterialEntry>& material) {
    m_workspace.edit(tr("Change material"),
                     [&](Project& project, const Scene& scene) { assignMaterials(project, scene, sites(), material); });
}

void MaterialPanel::useEffect(const QString& reference) {
    const auto effect = m_workspace.assets().effectNamed(reference);
    m_workspace.edit(tr("Change material"), [&](Project& project, const Scene& scene) {
        replaceMaterials(project, scene, sites(),
                         [&](const MaterialEntry* old) { return withEffect(old, reference, effect.get()); });
    });
}

void MaterialPanel::needSurface(QAction* command) {
    connect(m_menu, &QMenu::aboutToShow, command,
            [=, this] { setAvailable(command, shownPart() != nullptr, tr("Select an object first")); });
}

void MaterialPanel::addSharingCommands() {
    const auto sharedName = [this] { return placedEntry() ? placedEntry()->use : QString(); };
    needSurface(addCommand(m_menu, tr("Make a Shared &Material..."), {}, {}, [this] { share(); }));
    QAction* rename = addCommand(m_menu, tr("Rename the S&hared Material..."), {}, {}, [=, this] {
        if (const QString wanted = askName(this, tr("Shared Material"), sharedName()); !wanted.isEmpty())
            m_workspace.edit(tr("Rename material"), [&](Project& project, const Scene&) {
                renameSharedMaterial(project, sharedName(), wanted);
            });
    });
    QAction* stop = addCommand(m_menu, tr("Make Uni&que"), {}, {}, [=, this] {
        m_workspace.edit(tr("Make material unique"),
                         [&](Project& project, const Scene&) { stopSharingMaterial(project, sharedName()); });
    });
    connect(m_menu, &QMenu::aboutToShow, this, [=] {
        for (QAction* action : {rename, stop})
            setAvailable(action, !sharedName().isEmpty(), tr("This is for a shared material"));
    });
}

void MaterialPanel::share() {
    const auto shown = shownEntry();
    if (!shown)
        return;
    MaterialEntry entry = *shown;
    const QString wanted = askName(this, tr("Shared Material"), entry.name);
    if (wanted.isEmpty() || wanted == entry.name)
        return;
    m_workspace.edit(tr("Share material"), [&](Project& project, const Scene& scene) {
        entry.name = freeMaterialName(project, wanted);
        entry.use.clear();
        project.materials.push_back(entry);
        assignMaterials(project, scene, sites(), MaterialEntry{.use = entry.name});
    });
}

void MaterialPanel::choose(int index) {
    const auto choice = Choice(m_choice->itemData(index).toInt());
    const QString reference =
        choice == Choice::Browse
            ? convertedIfNeeded(askFileToOpen(this, tr("Material File"), effectFilter()), m_workspace, this)
            : m_choice->itemData(index, referenceRole).toString();
    if (choice == Choice::Own)
        assign(std::nullopt);
    else if (choice == Choice::Shared)
        assign(MaterialEntry{.use = reference});
    else if (!reference.isEmpty())
        useEffect(reference);
    refresh();
}

void MaterialPanel::refreshChoices(const Part& part) {
    const MaterialEntry* placed = placedEntry();
    const auto add = [&](const QString& text, Choice choice, const QString& reference, bool isCurrent) {
        m_choice->addItem(text, int(choice));
        m_choice->setItemData(m_choice->count() - 1, reference, referenceRole);
        if (isCurrent)
            m_choice->setCurrentIndex(m_choice->count() - 1);
    };
    const QString own = ownMaterial(m_workspace, part).name;
    const QString effect = placed && placed->use.isEmpty() ? shownEntry().value_or(MaterialEntry()).effect : QString();
    m_choice->clear();
    add(own.isEmpty() ? tr("Model's own") : tr("Model's own (%1)").arg(own), Choice::Own, {}, !placed);
    for (const QString& id : builtInMaterials())
        add(asLabel(id), Choice::Effect, id, id == effect);
    if (!effect.isEmpty() && !builtInMaterials().contains(effect))
        add(QFileInfo(effect).fileName(), Choice::Effect, effect, true);
    for (const MaterialEntry& shared : m_workspace.project().materials)
        add(tr("%1 (shared)").arg(shared.name), Choice::Shared, shared.name, placed && placed->use == shared.name);
    add(tr("From a file..."), Choice::Browse, {}, false);
}

void MaterialPanel::refresh() {
    if (!isVisible())
        return;
    const Part* part = shownPart();
    const bool hasSlots = part && part->mesh->sections.size() > 1 && m_workspace.project().selection.size() == 1 &&
                          !m_workspace.selectedNodes().empty();
    if (std::exchange(m_slotOwner, m_workspace.project().selection) != m_workspace.project().selection ||
        hasSlots != (m_slot->count() > 1)) {
        m_slot->clear();
        m_slot->addItem(tr("All slots"));
        for (size_t slot = 0; part && hasSlots && slot < part->mesh->sections.size(); ++slot)
            m_slot->addItem(QString::number(m_slot->count()) + "  " +
                            m_workspace.scene().modelOf(*part).materials[part->mesh->sections[slot].material].name);
    }
    m_slotRow->setVisible(hasSlots);
    m_choiceRow->setVisible(part != nullptr);
    m_hint->setText(part ? tr("This object is hidden. Show it to edit its values.")
                         : tr("Select an object to see its material."));
    if (part)
        refreshChoices(*part);
    showValues();
}

Look MaterialPanel::shownLook() const {
    const Part* part = shownPart();
    const int material =
        part ? m_workspace.stage().partMaterials[part - m_workspace.scene().parts.data()] : Stage::notDrawn;
    return material == Stage::notDrawn ? Look() : m_workspace.stage().materials[material].look;
}

void MaterialPanel::showValues() {
    const Part* part = shownPart();
    m_hint->setVisible(!part ||
                       m_workspace.stage().partMaterials[part - m_workspace.scene().parts.data()] == Stage::notDrawn);
    m_form->setLook(shownLook(), shownEntry().value_or(MaterialEntry()).values, m_workspace.keying().seconds);
}

} // namespace limn
