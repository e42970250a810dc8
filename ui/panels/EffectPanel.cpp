#include "ui/panels/EffectPanel.h"

#include "core/editing/EffectEdits.h"
#include "core/project/KeyOwners.h"
#include "ui/common/Labels.h"
#include "ui/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>

namespace limn {
namespace {

/// Why the current effect shows nothing, if that is plain.
QString hintFor(const Workspace& workspace) {
    if (workspace.currentEffect() < 0)
        return tr("Add an effect to tune it here.");
    const StagedEffect& current = workspace.stage().effects[workspace.currentEffect()];
    if (!current.look.effect)
        return tr("This effect could not be loaded. Its values are kept; see Problems.");
    if (current.look.effect->needsNonTargets && current.everything)
        return tr("This shows nothing while everything is a target. Select an object, and pin it.");
    return {};
}

QString listedText(const EffectEntry& entry) {
    const QStringList& paths = entry.targets.paths;
    if (paths.isEmpty())
        return tr("Nothing");
    const QString text = paths.size() > 1 ? tr("%1 targets").arg(paths.size()) : targetLabels(paths);
    return entry.exclude.isEmpty() ? text : tr("%1 but %2").arg(text, targetLabels(entry.exclude));
}

} // namespace

EffectPanel::EffectPanel(Workspace& workspace, QAction* pin)
    : m_workspace(workspace), m_header(new QWidget), m_targets(new QComboBox), m_enabled(new QCheckBox),
      m_enabledKey(new KeyButton(tr("Enabled"))), m_hint(hintLabel({})), m_form(new ParameterForm) {
    m_targets->addItems({tr("Everything"), tr("Selection"), QString()}); // in the order of Targets::Kind
    QVBoxLayout* header = column(m_header);
    header->setSpacing(3);
    header->addWidget(ParameterForm::labeledRow(tr("Targets"), m_targets, toolButton(pin)));
    header->addWidget(makeEnabledRow());
    m_header->setContentsMargins(ParameterForm::headerMargins);
    QVBoxLayout* layout = column(this);
    layout->addWidget(m_header);
    layout->addWidget(m_hint);
    layout->addWidget(m_form, 1);

    connect(m_targets, &QComboBox::activated, this, [this](int index) {
        change(tr("Change targets"), [&](EffectEntry& entry) {
            const auto kind = Targets::Kind(index);
            if (kind == Targets::Kind::Listed && entry.targets.kind == kind)
                return;
            entry.targets = {kind, kind == Targets::Kind::Listed ? m_workspace.project().selection : QStringList()};
            entry.exclude.clear();
        });
    });
    connect(m_form, &ParameterForm::edited, this,
            [this](const Parameter& parameter, const QJsonValue& value, Gesture gesture) {
                change(
                    tr("Change %1").arg(parameter.label),
                    [&](EffectEntry& entry) { setValue(entry.values, parameter.name, value, m_workspace.keying()); },
                    gesture);
            });
    connect(m_form, &ParameterForm::keyCommanded, this,
            [this](const Parameter& parameter, KeyCommand command, const FieldValue& shown) {
                change(keyCommandText(command, shown.mark, parameter.label), [&](EffectEntry& entry) {
                    commandKeys(entry.values, parameter, command, shown.value.numbers, m_workspace.keying().seconds);
                });
            });
    connect(&workspace, &Workspace::timeChanged, this, [this] {
        if (m_form->showsKeys() || (isVisible() && m_enabledKey->hasKeys()))
            showValues();
    });
    connect(&workspace, &Workspace::stageChanged, this, &EffectPanel::refresh);
    connect(&workspace, &Workspace::currentEffectChanged, this, &EffectPanel::refresh);
    refresh();
}

QWidget* EffectPanel::makeEnabledRow() {
    QWidget* line = ParameterForm::labeledRow(tr("Enabled"), m_enabled, nullptr, m_enabledKey);
    connect(m_enabled, &QCheckBox::clicked, this, [this](bool on) {
        change(on ? tr("Switch effect on") : tr("Switch effect off"),
               [&](EffectEntry& entry) { limn::setEnabled(entry, on, m_workspace.keying()); });
    });
    connect(m_enabledKey, &KeyButton::commanded, this, [this](KeyCommand command) {
        change(keyCommandText(command, m_enabledKey->mark(), tr("Enabled")), [&](EffectEntry& entry) {
            const KeyOwner owner = keyOwnerOf(entry);
            owner.command(*owner.field("enabled"), command, m_workspace.keying().seconds);
        });
    });
    return line;
}

void EffectPanel::showEvent(QShowEvent*) {
    showValues();
}

void EffectPanel::change(const QString& description, const std::function<void(EffectEntry&)>& edit, Gesture gesture) {
    if (const int index = m_workspace.currentEffect(); index >= 0)
        m_workspace.document().apply(
            description, [&](Project& project) { edit(project.effects[index]); }, gesture);
}

void EffectPanel::refresh() {
    const int index = m_workspace.currentEffect();
    const EffectEntry entry = index < 0 ? EffectEntry() : m_workspace.project().effects[index];
    const bool listed = entry.targets.kind == Targets::Kind::Listed;
    m_header->setVisible(index >= 0);
    m_targets->setItemText(int(Targets::Kind::Everything), listed || entry.exclude.isEmpty()
                                                               ? tr("Everything")
                                                               : tr("All but %1").arg(targetLabels(entry.exclude)));
    m_targets->setItemText(int(Targets::Kind::Listed), listed ? listedText(entry) : tr("Pinned nodes"));
    m_targets->setCurrentIndex(int(entry.targets.kind));
    m_targets->setToolTip(plainTooltip(m_targets->currentText())); // a list of names is wider than the box
    m_hint->setText(hintFor(m_workspace));
    m_hint->setHidden(m_hint->text().isEmpty());
    showValues();
}

void EffectPanel::showValues() {
    const int index = m_workspace.currentEffect();
    const double seconds = m_workspace.keying().seconds;
    if (index < 0)
        return m_form->setLook({}, {}, seconds);
    EffectEntry entry = m_workspace.project().effects[index];
    const StagedEffect& staged = m_workspace.stage().effects[index];
    const KeyOwner owner = keyOwnerOf(entry);
    const KeyableField& enabled = *owner.field("enabled");
    m_enabled->setChecked(staged.enabled);
    m_enabledKey->setMark(keyMarkOf(owner.written(enabled), owner.curveOf(enabled).has_value(), seconds));
    m_form->setLook(staged.look, entry.values, seconds);
}

} // namespace limn
