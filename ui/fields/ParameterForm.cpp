#include "ui/fields/ParameterForm.h"

#include "core/base/Library.h"
#include "core/base/Paths.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/MapSets.h"
#include "core/effect/PassState.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/PlainFields.h"
#include "ui/fields/RampField.h"
#include "ui/fields/TextureField.h"
#include "ui/fields/ValueEdit.h"
#include "ui/help/Manual.h"

#include <QFileInfo>
#include <QScrollBar>

namespace limn {
namespace {

QString whyUnused(const Look& look, const Parameter& parameter) {
    for (const auto& [index, negated] : parameter.dependencies)
        if (!holds({.parameter = index, .negated = negated}, look))
            return (negated ? tr("This has no effect while %1 is set.") : tr("This has no effect until %1 is set."))
                .arg(look.effect->parameters[index].label);
    return {};
}

QString topicOf(const QString& file) {
    const QString id = QFileInfo(file).completeBaseName();
    return (builtInEffects() + builtInMaterials()).contains(id) && isBuiltIn(file) ? "effects.md#" + id
                                                                                   : "editor.md#editing-values";
}

QString tooltipOf(const Parameter& parameter, const FieldValue& value) {
    QStringList lines{parameter.label, parameter.tooltip, value.whyUnused};
    lines.removeAll(QString());
    return plainTooltip(lines.join('\n'));
}

} // namespace

Field* ParameterForm::fieldFor(const Parameter& parameter) {
    if (parameter.isRamp())
        return new RampField(parameter);
    if (parameter.type == Parameter::Type::Texture)
        return new TextureField(parameter);
    return plainFieldFor(parameter);
}

ParameterForm::ParameterForm()
    : m_filter(searchField(tr("Filter values"))), m_nothingFound(hintLabel(tr("No value has such a name."))) {
    m_filter->setParent(this);
    m_filter->hide();
    m_nothingFound->setParent(this);
    m_nothingFound->hide();
    connect(m_filter, &QLineEdit::textChanged, this, &ParameterForm::showRows);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    const auto hideUselessHandle = [bar = verticalScrollBar()] { bar->setEnabled(bar->maximum() > 0); };
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, hideUselessHandle);
    verticalScrollBar()->setEnabled(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that rows keep their width, and line up with those above
}

QWidget* ParameterForm::labeledRow(const QString& label, QWidget* editor, QWidget* button, KeyButton* key) {
    auto* widget = new QWidget;
    const int labelWidth = widget->fontMetrics().averageCharWidth() * 15;
    QStringList words = label.split(' ');
    for (QString& word : words)
        word = widget->fontMetrics().elidedText(word, Qt::ElideRight, labelWidth);
    QLabel* text = plainLabel(words.join(' '));
    text->setWordWrap(widget->fontMetrics().horizontalAdvance(text->text()) > labelWidth);
    text->setFixedWidth(labelWidth);
    editor->setAccessibleName(label);
    editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    if (!button) {
        button = toolButton(new QAction(icon("more"), label, widget));
        button->hide();
    }
    QSizePolicy keepsItsPlace = button->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    button->setSizePolicy(keepsItsPlace);
    key = key ? key : new KeyButton(label);
    QHBoxLayout* buttons = row({key, button});
    buttons->setSpacing(0);
    QHBoxLayout* all = row({text, editor});
    all->addLayout(buttons);
    widget->setLayout(all);
    if (qobject_cast<Field*>(editor) && qobject_cast<QVBoxLayout*>(editor->layout())) { // it can unfold downward
        text->setMinimumHeight(button->sizeHint().height());
        all->setAlignment(text, Qt::AlignTop);
        all->setAlignment(buttons, Qt::AlignTop);
    }
    return widget;
}

QWidget* ParameterForm::makeRow(const Parameter& parameter, Row& made) {
    Field* field = fieldFor(parameter);
    made = {parameter, field,
            toolButton(addCommand(field, tr("Reset %1").arg(plainCaption(parameter.label)), "reset", {},
                                  [this, parameter] { emit edited(parameter, QJsonValue::Undefined, 0); })),
            new KeyButton(parameter.label)};
    connect(made.key, &KeyButton::commanded, this,
            [=, this](KeyCommand command) { emit keyCommanded(parameter, command, FieldValue(field->value())); });
    connect(field, &Field::edited, this,
            [=, this](const QJsonValue& value, Gesture gesture) { report(parameter, field->value(), value, gesture); });
    QWidget* widget = labeledRow(parameter.label, field, made.reset, made.key);
    m_groups.addRow(parameter, widget);
    return widget;
}

void ParameterForm::report(const Parameter& parameter, const FieldValue& before, const QJsonValue& value,
                           Gesture gesture) {
    const auto multiplier =
        std::ranges::find_if(m_rows, [&](const Row& row) { return row.parameter.name == parameter.slot.multiplier; });
    MapValue old;
    MapValue map;
    decodeMap(before.written, old);
    decodeMap(value, map);
    if (multiplier == m_rows.end() || map.path.value_or(QString()).isEmpty() || map.path == old.path)
        return emit edited(parameter, value, gesture);
    const Parameter scaled = multiplier->parameter;
    const QJsonValue neutral = neutralValue(parameter, scaled, multiplier->field->value().value.numbers.a);
    const Gesture both = newGesture();
    emit edited(parameter, value, both);
    emit edited(scaled, neutral, both);
}

void ParameterForm::showRows() {
    const bool filters = m_groups.isWorthFiltering();
    const int height = m_filter->sizeHint().height();
    m_groups.setFilter(filters ? m_filter->text() : QString());
    m_nothingFound->setHidden(m_groups.apply());
    m_filter->setVisible(filters);
    if (const QMargins wanted(0, filters ? height + headerMargins.top() + 2 : 0, 0, 0); wanted != viewportMargins())
        setViewportMargins(wanted);
    m_filter->setGeometry(headerMargins.left(), headerMargins.top(),
                          width() - headerMargins.left() - headerMargins.right(), height);
    m_nothingFound->setGeometry(0, viewportMargins().top(), width(), 3 * height);
}

void ParameterForm::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    showRows();
}

void ParameterForm::setParameters(const std::vector<Parameter>& parameters) {
    QStringList groups{QString()};
    for (const Parameter& parameter : parameters)
        groups << parameter.group;
    groups.removeDuplicates();

    auto* content = new QWidget;
    QVBoxLayout* layout = column(content);
    layout->setContentsMargins(headerMargins.left(), 3, 0, 8);
    m_rows.assign(parameters.size(), {});
    m_groups.clear();
    layout->setSpacing(3);
    for (const QString& group : groups) {
        if (!group.isEmpty())
            layout->addWidget(m_groups.makeHeading(group));
        for (size_t index = 0; index < parameters.size(); ++index)
            if (parameters[index].group == group)
                layout->addWidget(makeRow(parameters[index], m_rows[index]));
    }
    layout->addStretch();

    const int scrolled = verticalScrollBar()->value();
    if (QWidget* old = widget()) {
        for (Field* field : old->findChildren<Field*>()) // first, since one that loses the focus commits its text
            field->disconnect(this);
        takeWidget()->deleteLater(); // one of its fields may be the cause of this call
    }
    showRows();
    setWidget(content);
    verticalScrollBar()->setValue(scrolled);
}

void ParameterForm::setValues(const ValueOf& valueOf) {
    for (size_t index = 0; index < m_rows.size(); ++index) {
        const FieldValue value = valueOf(m_rows[index].parameter, index);
        m_rows[index].field->setValue(value);
        m_rows[index].key->setMark(value.mark);
        m_rows[index].reset->setVisible(!value.written.isUndefined() || value.mark == KeyMark::Wrong);
        m_groups.noteValue(m_rows[index].parameter, value);
        QWidget* line = m_rows[index].field->parentWidget();
        line->setEnabled(value.whyUnused.isEmpty());
        line->setToolTip(tooltipOf(m_rows[index].parameter, value));
    }
    showRows();
}

void ParameterForm::setLook(const Look& look, const QJsonObject& written, double seconds) {
    const bool isReloaded =
        m_effect && look.effect && m_effect != look.effect && m_effect->files.value(0) == look.effect->files.value(0);
    const std::function<void()> resumeTyping = isReloaded ? typingInProgress() : nullptr;
    if (std::exchange(m_effect, look.effect) != look.effect) {
        setParameters(look.effect ? look.effect->parameters : std::vector<Parameter>());
        setManualTopic(this, topicOf(look.effect ? look.effect->files.value(0) : QString()));
    }
    setValues([&](const Parameter& parameter, size_t index) {
        const QJsonValue now = valueAt(written[parameter.name], parameter, seconds);
        const auto with = parameter.alphaOnlyWith;
        return FieldValue{look.values[index], now, keyMarkOf(written[parameter.name], !now.isUndefined(), seconds),
                          whyUnused(look, parameter), with && holds({*with}, look)};
    });
    if (resumeTyping)
        resumeTyping();
}

std::function<void()> ParameterForm::typingInProgress() const {
    auto* edit = qobject_cast<ValueEdit*>(window()->focusWidget());
    const auto old = std::ranges::find_if(m_rows, [&](const Row& row) { return row.field->isAncestorOf(edit); });
    if (old == m_rows.end())
        return nullptr;
    return [this, name = old->parameter.name, place = old->field->findChildren<ValueEdit*>().indexOf(edit),
            handover = edit->handover()] {
        for (const Row& row : m_rows)
            if (row.parameter.name == name)
                if (ValueEdit* same = row.field->findChildren<ValueEdit*>().value(place))
                    handover(*same);
    };
}

bool ParameterForm::showsKeys() const {
    return isVisible() && std::ranges::any_of(m_rows, [](const Row& row) { return row.key->hasKeys(); });
}

} // namespace limn
