#include "ui/nodes/NodeEditors.h"

#include "core/base/Color.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/Workspace.h"
#include "core/nodes/Adding.h"
#include "core/nodes/Wiring.h"
#include "ui/code/CodeEditor.h"
#include "ui/common/Widgets.h"
#include "ui/fields/ColorField.h"
#include "ui/fields/ParameterForm.h"
#include "ui/fields/PlainFields.h"
#include "ui/nodes/NodeSearch.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLocale>
#include <QPushButton>

namespace limn {
namespace {

QPoint onScreen(const NodeCanvas& canvas, const QPointF& onCanvas) {
    return canvas.mapToGlobal(canvas.toWidget(onCanvas).toPoint());
}

QFrame* popupWith(NodeCanvas& canvas, QWidget* content, int margin) {
    auto* popup = new QFrame(&canvas, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setFont(canvas.window()->font());
    popup->setFrameShape(margin > 0 ? QFrame::StyledPanel : QFrame::NoFrame);
    popup->setLayout(row({content}, margin));
    popup->layout()->setSizeConstraint(QLayout::SetFixedSize);
    QObject::connect(&canvas.session(), &NodeSession::functionChanged, popup, &QWidget::close);
    return popup;
}

void typeNumber(NodeCanvas& canvas, const NodeHit& hit, const QRectF& box) {
    NodeNumber number(canvas, hit);
    if (number.parameter().type == Parameter::Type::Bool)
        return number.set(double(number.value() == 0));
    auto* line = new QLineEdit(QString::number(number.value(), 'g', 7));
    line->setAccessibleName(number.parameter().label);
    line->setFixedWidth(std::max(int(box.width() * canvas.zoom()), 72));
    QFrame* popup = popupWith(canvas, line, 0);
    QObject::connect(&canvas.session(), &NodeSession::graphChanged, popup, &QWidget::close);
    QObject::connect(line, &QLineEdit::returnPressed, popup, [=]() mutable {
        bool isNumber = false;
        const double typed = line->text().replace(QLocale().decimalPoint(), ".").toDouble(&isNumber);
        popup->close();
        if (isNumber && std::isfinite(typed))
            number.set(typed);
    });
    showPopupAt(popup, onScreen(canvas, box.topLeft()) - QPoint(2, 4));
    line->selectAll();
    line->setFocus();
}

void showField(NodeCanvas& canvas, Field* field, const QString& label, const QRectF& box) {
    field->setAccessibleName(label);
    field->setFixedWidth(260);
    QFrame* popup = popupWith(canvas, field, 8);
    if (auto* color = qobject_cast<ColorField*>(field))
        color->setPicking(true);
    popup->adjustSize();
    showPopupAt(popup, onScreen(canvas, box.bottomLeft()));
}

/// A color's literal is linear, and its field sRGB. The text changes once, when the popup closes.
void editVector(NodeCanvas& canvas, const NodeHit& hit, const QRectF& box) {
    NodeSession& session = canvas.session();
    Parameter parameter = parameterLike(session.graph().nodes[hit.node].inputs[hit.index]);
    const std::vector<double>& numbers = session.valueOf(hit.node, hit.index);
    const bool isColor = numbers.size() > 2 && *std::ranges::min_element(numbers) >= 0;
    parameter.meaning = isColor ? Parameter::Meaning::Color : Parameter::Meaning::Plain;
    glm::dvec4 linear(1);
    std::ranges::copy(numbers, &linear.x);
    Field* field = plainFieldFor(parameter);
    field->setValue({{isColor ? Color::fromLinear(linear).srgb : linear}});
    QObject::connect(field, &Field::edited, &session, [=, &session](const QJsonValue& value) {
        glm::dvec4 srgb(1);
        if (!decodeValue(parameter, value, srgb).isEmpty())
            return;
        field->setValue({{srgb}});
        const glm::dvec4 rounded = isColor ? glm::round(glm::dvec4(Color{srgb}.linear()) * 1e3) / 1e3 : srgb;
        session.dragValue(hit.node, hit.index, {&rounded.x, &rounded.x + parameter.components()});
    });
    QObject::connect(field, &QObject::destroyed, &session, [&session] { session.endDrag(true); });
    showField(canvas, field, parameter.label, box);
}

void editParameter(NodeCanvas& canvas, const NodeHit& hit, const QRectF& box) {
    NodeSession& session = canvas.session();
    const Parameter parameter = session.subject().look().effect->parameters[canvas.shapes().nodes[hit.node].parameter];
    Field* field = ParameterForm::fieldFor(parameter);
    const auto refresh = [=, &session] {
        const Look look = session.subject().look();
        const QJsonObject written = session.subject().get().value_or(std::pair<QString, QJsonObject>()).second;
        if (const int index = look.effect ? look.effect->parameterIndex(parameter.name) : -1; index >= 0)
            field->setValue({look.values[index],
                             valueAt(written[parameter.name], parameter, session.workspace().keying().seconds)});
    };
    refresh();
    QObject::connect(&session, &NodeSession::valuesChanged, field, refresh);
    QObject::connect(field, &Field::edited, &session, [=, &session](const QJsonValue& value, Gesture gesture) {
        session.setParameter(parameter, value, gesture);
    });
    showField(canvas, field, parameter.label, box);
}

} // namespace

NodeNumber::NodeNumber(NodeCanvas& canvas, const NodeHit& hit)
    : m_session(canvas.session()), m_node(hit.node), m_port(hit.index), m_component(hit.value.component) {
    if (m_port >= 0) {
        m_parameter = parameterLike(m_session.graph().nodes[m_node].inputs[m_port]);
        std::ranges::copy(m_session.valueOf(m_node, m_port), &m_numbers.x);
    } else {
        const Look look = m_session.subject().look();
        m_parameter = look.effect->parameters[canvas.shapes().nodes[m_node].parameter];
        m_numbers = look.values[canvas.shapes().nodes[m_node].parameter].numbers;
    }
    m_before = m_numbers;
}

std::vector<double> NodeNumber::literal() const {
    return {&m_numbers.x, &m_numbers.x + m_parameter.components()};
}

void NodeNumber::drag(double value) {
    m_numbers[m_component] = m_parameter.type == Parameter::Type::Int ? std::round(value) : value;
    if (m_port >= 0)
        m_session.dragValue(m_node, m_port, literal());
    else
        m_session.setParameter(m_parameter, encodeValue(m_parameter, m_numbers), m_gesture);
}

void NodeNumber::finish(bool keeps) {
    if (m_port >= 0)
        m_session.endDrag(keeps);
    else if (!keeps)
        drag(m_before[m_component]);
}

void NodeNumber::set(double value) {
    if (m_port < 0)
        return drag(value);
    m_numbers[m_component] = value;
    const nodes::GraphNode& node = m_session.graph().nodes[m_node];
    m_session.edit(
        [&](nodes::Draft& draft) { nodes::setValue(draft, node.anchor, node.inputs[m_port].name, literal()); });
}

void editValue(NodeCanvas& canvas, const NodeHit& hit) {
    const QRectF box = hit.value.box.translated(canvas.shapes().nodes[hit.node].corner);
    if (hit.value.component >= 0)
        typeNumber(canvas, hit, box);
    else if (hit.index >= 0)
        editVector(canvas, hit, box);
    else
        editParameter(canvas, hit, box);
}

void editCode(NodeCanvas& canvas, int node) {
    NodeSession& session = canvas.session();
    const auto file = session.file();
    const nodes::GraphNode code = session.graph().nodes[node];
    const QString text = file->text().mid(code.span.start, code.span.length());
    QTextDocument document(session.graph().isOneBlock ? text : QString(text).replace("\n    ", "\n"));
    QDialog dialog(canvas.window());
    dialog.setWindowTitle(tr("Code"));
    auto* editor = new CodeEditor(document);
    editor->setAccessibleName(tr("Code of the node"));
    QLabel* problem = plainLabel();
    problem->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setShortcut(Qt::CTRL | Qt::Key_Return);
    column(&dialog)->addWidget(editor, 1);
    static_cast<QVBoxLayout*>(dialog.layout())->addLayout(row({problem, buttons}, 6));
    QObject::connect(&session, &NodeSession::refused, problem, &QLabel::setText);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        if (session.file() && session.file()->text() != file->text())
            problem->setText(tr("The file has changed meanwhile. Copy your text, and open the node again."));
        else if (session.edit([&](nodes::Draft& draft) { nodes::setCode(draft, code.anchor, editor->text()); }))
            dialog.accept();
    });
    dialog.resize(560, 260);
    showPopupAt(&dialog, onScreen(canvas, canvas.shapes().nodes[node].corner));
    dialog.hide();
    dialog.exec();
}

} // namespace limn
