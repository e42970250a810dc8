#include "ui/panels/PresetDialog.h"

#include "core/base/Names.h"
#include "core/project/Keys.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace limn {
namespace {

bool anyKeyed(const QJsonObject& values) {
    return std::ranges::any_of(values.keys(), [&](const QString& name) { return isKeyed(values[name]); });
}

QString joined(QStringList notes, bool hasKeys) {
    if (hasKeys)
        notes << tr("with keys");
    return notes.join("; ");
}

QString describe(const EffectEntry& entry) {
    QStringList notes;
    if (const QStringList on = materialsAmong(entry.targets.paths); !on.isEmpty())
        notes << tr("only on %1").arg(targetLabels(on));
    if (const QStringList off = materialsAmong(entry.exclude); !off.isEmpty())
        notes << tr("not on %1").arg(targetLabels(off));
    if (materialsAmong(entry.exclude) != entry.exclude)
        notes << tr("its excluded nodes are not saved");
    if (!entry.enabled && entry.keys.isEmpty())
        notes << tr("switched off");
    return joined(notes, !entry.keys.isEmpty() || anyKeyed(entry.values));
}

QString describe(const MaterialEntry& material) {
    return joined({asLabel(QFileInfo(material.effect).completeBaseName())}, anyKeyed(material.values));
}

} // namespace

PresetDialog::PresetDialog(CapturedLook look, const QString& name, QWidget* parent)
    : QDialog(parent), m_look(std::move(look)), m_name(new QLineEdit(name)), m_tree(new QTreeWidget) {
    constexpr int mostSubjectsNamed = 3;
    setWindowTitle(tr("Save as a Preset"));
    m_name->setAccessibleName(tr("Name"));
    m_name->selectAll();
    m_tree->setAccessibleName(tr("Contents"));
    m_tree->setColumnCount(2);
    m_tree->setHeaderHidden(true);
    m_tree->setStyleSheet("QTreeView::item { padding: 3px 0 }");
    m_tree->setSelectionMode(QAbstractItemView::NoSelection);
    listEffects();
    listMaterials();
    listEnvironment();
    m_tree->expandAll();
    m_tree->setColumnWidth(0, fontMetrics().averageCharWidth() * 32);
    const QStringList& subjects = m_look.subjects;
    QLabel* about = hintLabel(
        tr("The effects and materials of %1, to use in any project. Each model keeps its own textures.")
            .arg(subjects.size() > mostSubjectsNamed ? tr("%1 objects").arg(subjects.size()) : subjects.join(", ")));
    about->setHidden(subjects.isEmpty());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QVBoxLayout* layout = column(this);
    layout->addLayout(row({plainLabel(tr("Name")), m_name}, 10));
    layout->addWidget(m_tree, 1);
    layout->addWidget(about);
    layout->addLayout(row({buttons}, 10));
    resize(fontMetrics().averageCharWidth() * 76, fontMetrics().height() * 27);

    const auto check = [this, save = buttons->button(QDialogButtonBox::Save)] {
        const Preset chosen = preset();
        save->setEnabled(!chosen.name.isEmpty() && chosen != Preset{.name = chosen.name});
    };
    connect(m_name, &QLineEdit::textChanged, this, check);
    connect(m_tree, &QTreeWidget::itemChanged, this, check);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

QTreeWidgetItem* PresetDialog::addGroup(const QString& title) {
    auto* group = new QTreeWidgetItem(m_tree, {title});
    group->setFlags(group->flags() | Qt::ItemIsAutoTristate);
    group->setCheckState(0, Qt::Checked);
    group->setHidden(true);
    return group;
}

void PresetDialog::addChoice(QTreeWidgetItem* group, const QStringList& texts, bool ticked,
                             std::function<void(Preset&)> add) {
    auto* item = new QTreeWidgetItem(group, texts);
    item->setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
    item->setForeground(1, theme::dimText);
    item->setToolTip(1, plainTooltip(texts.value(1)));
    group->setHidden(false);
    m_choices.push_back({item, std::move(add)});
}

void PresetDialog::listEffects() {
    QTreeWidgetItem* group = addGroup(tr("Effects"));
    for (size_t index = 0; index < m_look.preset.effects.size(); ++index) {
        const EffectEntry& entry = m_look.preset.effects[index];
        addChoice(group, {effectLabel(entry), describe(entry)}, m_look.belongs[index],
                  [&entry](Preset& preset) { preset.effects.push_back(entry); });
    }
}

void PresetDialog::listMaterials() {
    QTreeWidgetItem* group = addGroup(tr("Materials"));
    if (const auto& general = m_look.preset.material)
        addChoice(group,
                  {m_look.preset.materials.empty() ? tr("Every surface") : tr("Other surfaces"), describe(*general)},
                  true, [&general](Preset& preset) { preset.material = general; });
    for (const MaterialEntry& material : m_look.preset.materials)
        addChoice(group, {material.name, describe(material)}, true,
                  [&material](Preset& preset) { preset.materials.push_back(material); });
}

void PresetDialog::listEnvironment() {
    QTreeWidgetItem* group = addGroup(tr("Environment"));
    const Preset& whole = m_look.preset;
    const auto addLight = [&](const QString& title, const QString& note, bool ofThePicture) {
        QJsonObject fields;
        for (const QString& name : whole.light.keys())
            if (isToneMapping(name) == ofThePicture)
                fields[name] = whole.light[name];
        addChoice(group, {title, joined({note}, anyKeyed(fields))}, true, [fields](Preset& preset) {
            for (const QString& name : fields.keys())
                preset.light[name] = fields[name];
        });
    };
    addLight(tr("Light"), tr("Sun, sky and panorama"), false);
    addChoice(
        group,
        {tr("Background"), joined({whole.backgroundTop ? tr("A gradient") : tr("One color")}, !whole.keys.isEmpty())},
        true, [&whole](Preset& preset) {
            preset.background = whole.background;
            preset.backgroundTop = whole.backgroundTop;
            preset.keys = whole.keys;
        });
    addLight(tr("Tone mapping"), tr("With the exposure"), true);
}

Preset PresetDialog::preset() const {
    Preset chosen{.name = m_name->text().trimmed()};
    for (const Choice& choice : m_choices)
        if (choice.item->checkState(0) == Qt::Checked)
            choice.add(chosen);
    return chosen;
}

} // namespace limn
