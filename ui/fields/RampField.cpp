#include "ui/fields/RampField.h"

#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"
#include "ui/fields/PlainFields.h"
#include "ui/fields/RampView.h"

#include <QComboBox>

namespace limn {
namespace {

Parameter labeled(Parameter parameter, const QString& label) {
    parameter.label = label;
    return parameter;
}

} // namespace

RampField::RampField(const Parameter& parameter)
    : Field(parameter), m_ofStop(labeled(stopParameter(parameter), tr("%1 stop").arg(parameter.label))),
      m_view(new RampView(parameter)), m_details(new QWidget), m_place(new NumberField(Parameter::Range(), 0)),
      m_ease(new QComboBox), m_stopValue(plainFieldFor(m_ofStop)) {
    m_place->setAccessibleName(tr("%1 stop position").arg(parameter.label));
    m_place->setToolTip(tr("The stop's position, from 0 to 1"));
    m_ease->setAccessibleName(tr("%1 stop ease").arg(parameter.label));
    m_ease->setToolTip(tr("Interpolation to the next stop"));
    m_ease->addItems({tr("Linear"), tr("Step"), tr("Smooth")}); // in the order of Easing::Kind
    m_ease->setPlaceholderText(tr("Bezier"));
    QAction* remove = addCommand(this, tr("Remove the Stop"), "remove", {}, [this] { m_view->removeCurrent(); });
    QVBoxLayout* details = column(m_details);
    details->setSpacing(3);
    details->setContentsMargins(0, 0, 0, 5);
    details->addLayout(row({m_place, m_ease, toolButton(remove)}));
    details->addWidget(m_stopValue);
    QVBoxLayout* lines = column(this);
    lines->setSpacing(3);
    lines->addWidget(m_view);
    lines->addWidget(m_details);
    m_details->hide();

    connect(m_view, &RampView::currentChanged, this, &RampField::showStop);
    connect(m_view, &RampView::dragEnded, this, &RampField::scrollIntoView);
    connect(m_view, &RampView::edited, this,
            [this](const Ramp& ramp, Gesture gesture) { emit edited(encodeRamp(m_parameter, ramp), gesture); });
    connect(m_place, &NumberField::edited, this, [this](double at, Gesture gesture) {
        m_view->changeCurrent([&](Ramp::Stop& stop) { stop.at = at; }, gesture);
    });
    connect(m_ease, &QComboBox::activated, this, [this](int kind) {
        m_view->changeCurrent([&](Ramp::Stop& stop) { stop.ease = {Easing::Kind(kind)}; }, 0);
    });
    connect(m_stopValue, &Field::edited, this, [this](const QJsonValue& value, Gesture gesture) {
        m_view->changeCurrent([&](Ramp::Stop& stop) { decodeValue(m_ofStop, value, stop.value); }, gesture);
    });
}

void RampField::refresh() {
    Ramp ramp;
    if (!decodeRamp(m_parameter, m_value.written, ramp).isEmpty())
        decodeRamp(m_parameter, m_parameter.initialSource, ramp);
    m_view->setRamp(ramp);
    showStop();
}

void RampField::showStop() {
    const Ramp::Stop* stop = m_view->current();
    if (!stop && m_details->isAncestorOf(window()->focusWidget()))
        m_view->setFocus();
    m_details->setVisible(stop != nullptr);
    if (!stop)
        return;
    m_place->setValue(stop->at);
    m_ease->setCurrentIndex(stop->ease.kind == Easing::Kind::Bezier ? -1 : int(stop->ease.kind));
    m_stopValue->setValue({{stop->value}, encodeValue(m_ofStop, stop->value)});
}

} // namespace limn
