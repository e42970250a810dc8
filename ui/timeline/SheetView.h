#pragma once

#include "core/editing/Playback.h"
#include "ui/timeline/KeyEditor.h"
#include "ui/timeline/Sheet.h"

#include <QAbstractScrollArea>

namespace limn {

/// The keyed values under a ruler, as rows of keys or as the current one's curves.
class SheetView : public QAbstractScrollArea {
    Q_OBJECT

public:
    SheetView(Workspace& workspace, Playback& playback, KeyEditor& keys);

    /// It holds until the project changes.
    Sheet sheet() const;
    void setShowsCurves(bool on);
    void setSnaps(bool on) { m_snaps = on; }
    /// Shows the whole timeline, and all keys.
    void fit();
    QSize sizeHint() const override;

signals:
    void contextMenuWanted(const QPoint& onScreen);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Drag {
        /// Follows the mouse. Given nothing, it takes back what it did.
        using Follow = std::function<void(const std::optional<QPointF>& point, Qt::KeyboardModifiers modifiers)>;

        Follow follow;
        QPointF start;
        Scale time, height; ///< The view keeps still meanwhile.
        bool moved = false;
    };

    void refresh();
    /// Scrolls to a value that has just got its first key.
    void revealNewRow(const Sheet& sheet);
    /// Adds or removes with Shift. False if nothing is there.
    bool selectAt(const Sheet& sheet, const QPointF& point, bool adds);
    void pressName(const Sheet& sheet, const QPointF& point, bool adds);
    void endDrag();
    /// On a frame, if snapping is on or Ctrl says the opposite.
    double snapped(double seconds, Qt::KeyboardModifiers modifiers) const;

    Drag::Follow beginDrag(const Sheet& sheet, const QMouseEvent& event);
    Drag::Follow dragPlayhead(const Sheet& sheet);
    Drag::Follow dragLoop(const Sheet& sheet, const QPointF& start, bool anew);
    Drag::Follow dragKeys(const Sheet& sheet, const QPointF& start, const KeyPoint& held);
    Drag::Follow dragHandle(const Sheet& sheet, const EaseHandle& handle);
    Drag::Follow dragBox(const QPointF& start, bool adds);
    Drag::Follow dragView(const Sheet& sheet, const QPointF& start);

    Workspace& m_workspace;
    Playback& m_playback;
    KeyEditor& m_keys;
    QSet<QString> m_folded;
    std::set<ValueId> m_listed;                      ///< When the rows were last shown.
    std::optional<std::pair<double, double>> m_span; ///< The seconds in view, once the user has zoomed or panned.
    bool m_showsCurves = false;
    int m_alone = -1;
    bool m_snaps = true;
    std::optional<Drag> m_drag;
    QRectF m_box;
};

/// An end at the timeline's own is left out. The same time twice takes the range away.
void setLoopRange(Document& document, double start, double end, Gesture gesture = 0);

} // namespace limn
