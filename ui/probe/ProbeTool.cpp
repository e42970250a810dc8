#include "ui/probe/ProbeTool.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QMouseEvent>
#include <QPainter>

namespace limn {
namespace {

constexpr int loupePixels = 11;
constexpr int zoom = 9;

QImage pixelsAround(WindowRenderer& renderer, const QPoint& pixel) {
    QImage image(loupePixels, loupePixels, QImage::Format_RGBX8888);
    image.fill(theme::base);
    if (renderer.isReady())
        renderer.readShown(pixel - QPoint(loupePixels / 2, loupePixels / 2), image);
    return image;
}

} // namespace

ProbeTool::ProbeTool(Viewport& viewport, ProbeSession& session)
    : QWidget(&viewport), m_viewport(viewport), m_session(session) {
    setAccessibleName(tr("Loupe"));
    setAttribute(Qt::WA_TransparentForMouseEvents);
    viewport.installEventFilter(this);
    const auto refresh = [this] {
        isChosen() ? m_viewport.setCursor(Qt::CrossCursor) : m_viewport.unsetCursor();
        setVisible(isChosen() || m_session.pixel());
        lookAt(m_loupePixel);
    };
    connect(&viewport, &Viewport::settingsChanged, this, refresh);
    connect(&session, &ProbeSession::changed, this, refresh);
    hide();
}

void ProbeTool::lookAt(const std::optional<QPoint>& pixel) {
    m_loupePixel = isChosen() ? pixel : std::nullopt;
    if (m_loupePixel)
        m_loupe = pixelsAround(m_viewport.renderer(), *m_loupePixel);
    update();
}

bool ProbeTool::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
        resize(m_viewport.size());
        m_loupePixel.reset();
        return false;
    case QEvent::Leave:
        lookAt(std::nullopt);
        return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        return (isChosen() || m_isPicking) && mouse(*static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
        return key(*static_cast<QKeyEvent*>(event));
    default:
        return false;
    }
}

bool ProbeTool::mouse(const QMouseEvent& event) {
    const QPointF device = event.position() * devicePixelRatioF();
    const QPoint pixel(qFloor(device.x()), qFloor(device.y()));
    if (event.type() == QEvent::MouseButtonRelease)
        return event.button() == Qt::LeftButton && std::exchange(m_isPicking, false);
    if (event.type() != QEvent::MouseMove && event.buttons() == Qt::LeftButton) // handles and Alt keep their meaning
        m_isPicking = !event.modifiers().testFlag(Qt::AltModifier) && m_viewport.overlay().gripAt(event.position()) < 0;
    lookAt(m_isPicking || event.buttons() == Qt::NoButton ? std::optional(pixel) : std::nullopt);
    if (m_isPicking) {
        m_viewport.setFocus();
        m_session.setPixel(pixel);
    }
    return m_isPicking;
}

bool ProbeTool::key(const QKeyEvent& event) {
    const int code = event.key();
    const QPoint arrow = arrowDirection(code);
    const std::optional<QPoint> pixel = m_session.pixel();
    if (code == Qt::Key_Escape && (pixel || m_session.marks().expression || m_session.marksNonFinite())) {
        m_session.stop();
        return true;
    }
    if (!isChosen() || arrow.isNull())
        return false;
    const int step = event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
    m_session.setPixel(pixel ? *pixel + arrow * step : rect().center() * devicePixelRatioF());
    lookAt(m_session.pixel());
    return true;
}

void ProbeTool::paintLoupe(QPainter& painter, const QPointF& beside) const {
    constexpr int side = loupePixels * zoom;
    constexpr int gap = 18;
    const QPoint corner = beside.toPoint();
    const QRect box(corner.x() + (corner.x() + gap + side < width() ? gap : -gap - side),
                    corner.y() + (corner.y() > gap + side ? -gap - side : gap), side, side);
    const QRect middle(box.topLeft() + QPoint(1, 1) * (loupePixels / 2 * zoom), QSize(zoom, zoom));
    painter.drawImage(box, m_loupe);
    for (const QRect& frame : {box, middle}) {
        painter.setPen(Qt::black);
        painter.drawRect(frame.adjusted(-1, -1, 0, 0));
        painter.setPen(theme::text);
        painter.drawRect(frame.adjusted(-2, -2, 1, 1));
    }
}

void ProbeTool::paintEvent(QPaintEvent*) {
    const auto middleOf = [&](const QPoint& pixel) { return (pixel + QPointF(0.5, 0.5)) / devicePixelRatioF(); };
    QPainter painter(this);
    if (m_loupePixel)
        paintLoupe(painter, middleOf(*m_loupePixel));
    if (const std::optional<QPoint> pixel = m_session.pixel()) {
        painter.setRenderHint(QPainter::Antialiasing);
        for (const QPen& pen : {QPen(Qt::black, 3.5), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(middleOf(*pixel), 6, 6);
        }
    }
}

} // namespace limn
