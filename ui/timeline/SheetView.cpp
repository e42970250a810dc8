#include "ui/timeline/SheetView.h"

#include "ui/common/Theme.h"
#include "ui/timeline/SheetPainter.h"

#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

namespace limn {
namespace {

constexpr double shortestSpan = 0.01;
constexpr double longestSpan = 1e7;

std::pair<double, double> wholeSpan(const Timeline& timeline, const KeyedValues& values) {
    double start = 0;
    double end = std::max(timeline.duration, shortestSpan);
    for (const KeyedValue& value : values) {
        if (value.curve) {
            start = std::min(start, value.curve->keys().front().time);
            end = std::max(end, value.curve->keys().back().time);
        }
    }
    return {start, end};
}

} // namespace

SheetView::SheetView(Workspace& workspace, Playback& playback, KeyEditor& keys)
    : m_workspace(workspace), m_playback(playback), m_keys(keys) {
    setAccessibleName(tr("Keys"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // so that keys keep their places as rows come and go
    connect(&keys, &KeyEditor::changed, this, &SheetView::refresh);
    connect(&workspace, &Workspace::timeChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_folded.clear();
        m_listed.clear();
        verticalScrollBar()->setValue(0);
        endDrag();
        fit();
    });
}

QSize SheetView::sizeHint() const {
    return {500, 13 * fontMetrics().height()};
}

Sheet SheetView::sheet() const {
    constexpr double margin = 14;
    const QRectF all = viewport()->rect();
    const double left = std::min<double>(fontMetrics().averageCharWidth() * 22, std::floor(all.width() / 3));
    const double top = loopStripHeight + fontMetrics().height() + 6;
    Sheet made{.values = &m_keys.values(),
               .rows = sheetRows(m_keys.values(), m_workspace.project().effects, m_folded),
               .names = {0, top, left, all.height() - top},
               .ruler = {left, 0, all.width() - left, top},
               .body = {left, top, all.width() - left, all.height() - top},
               .rowHeight = fontMetrics().height() + 4.0,
               .scrolled = double(verticalScrollBar()->value()),
               .showsCurves = m_showsCurves,
               .plotted = m_showsCurves ? m_keys.current() : nullptr};
    if (m_span || !m_drag) {
        const auto [start, end] = m_span ? *m_span : wholeSpan(m_workspace.project().timeline, m_keys.values());
        made.time = {start, end, left + margin, std::max(all.width() - 2 * margin, left + margin + 1)};
    } else {
        made.time = m_drag->time;
    }
    made.alone = m_alone < int(made.legend().size()) ? m_alone : -1;
    made.height = m_drag ? m_drag->height : made.fittedHeight();
    return made;
}

void SheetView::refresh() {
    if (!isVisible())
        return;
    const Sheet shown = sheet();
    const int spare = int(double(shown.rows.size()) * shown.rowHeight - shown.body.height());
    verticalScrollBar()->setRange(0, std::max(spare, 0));
    verticalScrollBar()->setEnabled(spare > 0);
    verticalScrollBar()->setPageStep(int(shown.body.height()));
    verticalScrollBar()->setSingleStep(int(shown.rowHeight));
    revealNewRow(shown);
    viewport()->update();
}

void SheetView::revealNewRow(const Sheet& sheet) {
    const std::set<ValueId> before = std::exchange(m_listed, {});
    for (const KeyedValue& value : *sheet.values)
        m_listed.insert(value.id);
    for (size_t row = 0; row < sheet.rows.size() && !before.empty(); ++row) {
        if (!before.contains((*sheet.values)[sheet.rows[row].first].id)) {
            const int top = int(double(row) * sheet.rowHeight);
            const int least = std::min(top + int(sheet.rowHeight - sheet.body.height()), top);
            verticalScrollBar()->setValue(std::clamp(verticalScrollBar()->value(), least, top));
        }
    }
}

void SheetView::setShowsCurves(bool on) {
    m_showsCurves = on;
    if (on && !m_keys.values().empty()) {
        KeySelection inView = m_keys.selection();
        const ValueId id = m_keys.current() ? m_keys.current()->id
                           : inView.empty() ? m_keys.values()[0].id
                                            : inView.begin()->first;
        std::erase_if(inView, [&](const auto& key) { return key.first != id; });
        m_keys.setCurrent(id);
        m_keys.select(inView);
    }
    refresh();
}

void SheetView::fit() {
    m_span.reset();
    refresh();
}

bool SheetView::event(QEvent* event) {
    if (event->type() == QEvent::Show)
        refresh();
    // The window has these keys too, for the scene.
    if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        key && (key->matches(QKeySequence::SelectAll) || key->keyCombination() == QKeyCombination(Qt::Key_F))) {
        event->accept();
        return true;
    }
    return QAbstractScrollArea::event(event);
}

void SheetView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_drag) {
        if (m_drag->moved)
            m_drag->follow(std::nullopt, {});
        endDrag();
    } else if (event->matches(QKeySequence::SelectAll)) {
        const KeyedValue* plotted = sheet().plotted;
        plotted ? m_keys.select(allKeysOf(*plotted)) : m_keys.selectAll();
    } else if (event->key() == Qt::Key_F) {
        fit();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void SheetView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::window);
    paintSheet(painter, sheet(), m_workspace.project().timeline, m_keys.selection(), m_keys.current());
    if (!m_box.isNull()) {
        painter.setPen(QPen(theme::text, 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 18));
        painter.drawRect(m_box);
    }
}

void SheetView::resizeEvent(QResizeEvent*) {
    refresh();
}

void SheetView::wheelEvent(QWheelEvent* event) {
    constexpr double zoomPerNotch = 1.25;
    const QPoint turn = event->angleDelta();
    const Sheet shown = sheet();
    const Scale& time = shown.time;
    if (m_drag)
        return;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y())) {
        const double shift = -(turn.x() + turn.y()) * time.perPixel() / 2;
        m_span = {time.low + shift, time.high + shift};
    } else if (event->modifiers().testFlag(Qt::ControlModifier) || shown.ruler.contains(event->position())) {
        const double span = time.high - time.low;
        const double notches = double(turn.y()) / int(QWheelEvent::DefaultDeltasPerStep);
        const double factor = std::clamp(span / std::pow(zoomPerNotch, notches), shortestSpan, longestSpan) / span;
        const double pivot = time.fromPixel(event->position().x());
        m_span = {std::lerp(pivot, time.low, factor), std::lerp(pivot, time.high, factor)};
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
    viewport()->update();
}

} // namespace limn
