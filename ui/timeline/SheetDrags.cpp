#include "ui/timeline/SheetPainter.h"
#include "ui/timeline/SheetView.h"

#include <QMouseEvent>
#include <QScrollBar>

namespace limn {
namespace {

constexpr double reach = 8;
constexpr double slack = 4;

/// Null if none is within reach.
template <class T>
const T* nearest(const std::vector<T>& all, const QPointF& point) {
    const auto distance = [&](const T& each) { return QLineF(each.at, point).length(); };
    const auto found = std::ranges::min_element(all, {}, distance);
    return found != all.end() && distance(*found) <= reach ? &*found : nullptr;
}

KeySelection keysIn(const Sheet& sheet, const QRectF& box) {
    KeySelection found;
    for (const KeyPoint& point : sheet.points())
        if (box.contains(point.at))
            found.emplace((*sheet.values)[point.value].id, point.time);
    return found;
}

} // namespace

void setLoopRange(Document& document, double start, double end, Gesture gesture) {
    document.apply(
        tr("Change loop range"),
        [&](Project& project) {
            Timeline& timeline = project.timeline;
            const double low = std::max(std::min(start, end), 0.0);
            const double high = std::min(std::max(start, end), timeline.duration);
            timeline.loopStart = low < high && low > 0 ? std::optional(low) : std::nullopt;
            timeline.loopEnd = low < high && high < timeline.duration ? std::optional(high) : std::nullopt;
        },
        gesture);
}

double SheetView::snapped(double seconds, Qt::KeyboardModifiers modifiers) const {
    return m_snaps != modifiers.testFlag(Qt::ControlModifier)
               ? nearestFrameTime(seconds, m_workspace.project().timeline.frameRate())
               : std::round(seconds * 1000) / 1000;
}

bool SheetView::selectAt(const Sheet& sheet, const QPointF& point, bool adds) {
    const std::vector<KeyPoint> points = sheet.points();
    const KeyPoint* hit = nearest(points, point);
    if (!hit)
        return false;
    // In a heading, several keys share a place.
    const KeySelection there = keysIn(sheet, QRectF(hit->at, hit->at).adjusted(-0.1, -0.1, 0.1, 0.1));
    KeySelection selection = m_keys.selection();
    const bool areSelected = std::ranges::includes(selection, there);
    if (adds && areSelected)
        std::erase_if(selection, [&](const auto& key) { return there.contains(key); });
    else if (adds)
        selection.insert(there.begin(), there.end());
    else if (!areSelected)
        selection = there;
    m_keys.setCurrent((*sheet.values)[hit->value].id);
    m_keys.select(selection);
    return true;
}

void SheetView::pressName(const Sheet& sheet, const QPointF& point, bool adds) {
    constexpr double arrowWidth = 20;
    if (const int component = sheet.legendAt(point); component >= 0) {
        m_alone = sheet.alone == component ? -1 : component;
        return refresh();
    }
    const SheetRow* row = sheet.rowAt(point.y());
    if (!row)
        return;
    const ValueId id = (*sheet.values)[row->first].id;
    if (row->isHeading && point.x() < arrowWidth) {
        if (!m_folded.remove(id.owner))
            m_folded << id.owner;
        return refresh();
    }
    KeySelection selection = adds && !m_showsCurves ? m_keys.selection() : KeySelection();
    for (size_t value = row->first; value < row->end && !m_showsCurves; ++value)
        selection.merge(allKeysOf((*sheet.values)[value]));
    m_keys.setCurrent(id);
    m_keys.select(selection);
}

SheetView::Drag::Follow SheetView::dragPlayhead(const Sheet& sheet) {
    m_playback.setPlaying(false);
    return [this, time = sheet.time, before = m_workspace.project().timeline.time](const auto& point, auto modifiers) {
        m_workspace.document().setTime(point ? std::max(snapped(time.fromPixel(point->x()), modifiers), 0.0) : before);
    };
}

SheetView::Drag::Follow SheetView::dragLoop(const Sheet& sheet, const QPointF& start, bool anew) {
    const auto before = m_workspace.project().timeline.playedRange();
    const double pressed = sheet.time.fromPixel(start.x());
    const double fartherEnd = pressed < (before.first + before.second) / 2 ? before.second : before.first;
    return [=, this, time = sheet.time, gesture = newGesture()](const auto& point, auto modifiers) {
        if (!point)
            return setLoopRange(m_workspace.document(), before.first, before.second, gesture);
        setLoopRange(m_workspace.document(), anew ? snapped(pressed, modifiers) : fartherEnd,
                     snapped(time.fromPixel(point->x()), modifiers), gesture);
    };
}

SheetView::Drag::Follow SheetView::dragKeys(const Sheet& sheet, const QPointF& start, const KeyPoint& held) {
    const double leastShift = -std::max(m_keys.earliest().value_or(0), 0.0); // none goes before the timeline's start
    const double fps = m_workspace.project().timeline.frameRate();
    return
        [=, this, time = sheet.time, height = sheet.height, gesture = newGesture()](const auto& point, auto modifiers) {
            QPointF moved = point.value_or(start) - start;
            if (modifiers.testFlag(Qt::ShiftModifier) && held.component >= 0) // one way only
                (std::abs(moved.x()) > std::abs(moved.y()) ? moved.ry() : moved.rx()) = 0;
            const double wanted = snapped(held.time + moved.x() * time.perPixel(), modifiers) - held.time;
            const double shift = moved.x() == 0 ? 0 : std::max(wanted, leastShift);
            const double step = height.roundStep(0.5);
            const double rise = held.component < 0 ? 0 : std::round(moved.y() * height.perPixel() / step) * step;
            const auto move = [&](Key& key, const Curve& curve) {
                if (rise != 0) {
                    glm::dvec4 numbers = curve.numbersAt(key.time);
                    numbers[held.component] += rise;
                    key.value = curve.asValue(curve.mixing() == Mixing::Color ? glm::max(numbers, 0.0) : numbers);
                }
                key.time = shift == 0 ? key.time : shiftedTime(key.time, shift, fps);
            };
            m_keys.change(tr("Move keys"), move, gesture);
        };
}

SheetView::Drag::Follow SheetView::dragHandle(const Sheet& sheet, const EaseHandle& handle) {
    m_keys.select({{sheet.plotted->id, handle.time}});
    return [this, handle, gesture = newGesture()](const auto& point, auto) {
        m_keys.change(
            tr("Change ease"), [&](Key& key, const Curve&) { key.ease = point ? handle.movedTo(*point) : key.ease; },
            gesture);
    };
}

SheetView::Drag::Follow SheetView::dragBox(const QPointF& start, bool adds) {
    if (!adds)
        m_keys.select({});
    return [this, start, before = m_keys.selection()](const auto& point, auto) {
        m_box = QRectF(start, point.value_or(start)).normalized();
        KeySelection selection = point ? keysIn(sheet(), m_box.adjusted(-slack, -slack, slack, slack)) : KeySelection();
        selection.insert(before.begin(), before.end());
        m_keys.select(selection);
    };
}

SheetView::Drag::Follow SheetView::dragView(const Sheet& sheet, const QPointF& start) {
    return [this, start, time = sheet.time, scrolled = sheet.scrolled](const auto& point, auto) {
        const QPointF moved = point.value_or(start) - start;
        m_span = {time.low - moved.x() * time.perPixel(), time.high - moved.x() * time.perPixel()};
        verticalScrollBar()->setValue(int(scrolled - moved.y()));
        viewport()->update();
    };
}

SheetView::Drag::Follow SheetView::beginDrag(const Sheet& sheet, const QMouseEvent& event) {
    const QPointF point = event.position();
    const bool shift = event.modifiers().testFlag(Qt::ShiftModifier);
    if (event.button() == Qt::MiddleButton)
        return dragView(sheet, point);
    if (sheet.ruler.contains(point) && (shift || point.y() <= loopStripHeight))
        return dragLoop(sheet, point, shift);
    if (sheet.ruler.contains(point)) {
        Drag::Follow follow = dragPlayhead(sheet);
        follow(point, event.modifiers());
        return follow;
    }
    if (!sheet.body.contains(point)) {
        pressName(sheet, point, shift);
        return {};
    }
    const std::vector<KeyPoint> points = sheet.points();
    const std::vector<EaseHandle> handles = sheet.handles(m_keys.selection());
    const KeyPoint* key = nearest(points, point);
    const EaseHandle* handle = nearest(handles, point);
    if (handle && (!key || QLineF(handle->at, point).length() < QLineF(key->at, point).length()))
        return dragHandle(sheet, *handle);
    return key && selectAt(sheet, point, shift) ? dragKeys(sheet, point, *key) : dragBox(point, shift);
}

void SheetView::mousePressEvent(QMouseEvent* event) {
    if (m_drag || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    setFocus();
    const Sheet shown = sheet();
    if (Drag::Follow follow = beginDrag(shown, *event))
        m_drag = Drag{std::move(follow), event->position(), shown.time, shown.height};
}

/// On a key it takes the playhead there, and beside one it adds a key.
void SheetView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Sheet shown = sheet();
    const QPointF point = event->position();
    if (event->button() != Qt::LeftButton || !shown.body.contains(point))
        return mousePressEvent(event);
    const std::vector<KeyPoint> points = shown.points();
    const SheetRow* row = m_showsCurves ? nullptr : shown.rowAt(point.y());
    const KeyedValue* value = row && !row->isHeading ? &(*shown.values)[row->first] : shown.plotted;
    if (const KeyPoint* key = nearest(points, point)) {
        m_playback.setPlaying(false);
        m_workspace.document().setTime(std::max(key->time, 0.0));
    } else if (value) {
        m_keys.addKeyTo(*value, std::max(snapped(shown.time.fromPixel(point.x()), event->modifiers()), 0.0));
    }
}

void SheetView::mouseMoveEvent(QMouseEvent* event) {
    if (m_drag && event->buttons() == Qt::NoButton) // a dialog took the release
        endDrag();
    if (!m_drag)
        return;
    m_drag->moved = m_drag->moved || (event->position() - m_drag->start).manhattanLength() >= slack;
    if (m_drag->moved)
        m_drag->follow(event->position(), event->modifiers());
}

void SheetView::mouseReleaseEvent(QMouseEvent* event) {
    if (!event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton))
        endDrag();
}

void SheetView::endDrag() {
    m_drag.reset();
    m_box = {};
    viewport()->update();
}

void SheetView::contextMenuEvent(QContextMenuEvent* event) {
    if (m_drag)
        return;
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Sheet shown = sheet();
        const SheetRow* row = shown.rowAt(event->pos().y());
        if (shown.names.contains(event->pos()))
            pressName(shown, QPointF(shown.names.right(), event->pos().y()), false);
        else if (!selectAt(shown, event->pos(), false) && row && !m_showsCurves)
            m_keys.setCurrent((*shown.values)[row->first].id);
    }
    emit contextMenuWanted(event->globalPos());
}

} // namespace limn
