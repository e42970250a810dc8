#pragma once

#include "core/editing/Playback.h"
#include "core/project/Materials.h"
#include "ui/viewport/Viewport.h"

class QMouseEvent;

namespace limn {

/// Turns the viewport's mouse, key and drop events into selection, navigation and drags of grips.
class ViewportInput : public QObject {
    Q_OBJECT

public:
    static constexpr const char* presetMimeType = "application/x-limn-preset";
    static constexpr const char* materialMimeType = "application/x-limn-material";

    ViewportInput(Viewport& viewport, Workspace& workspace, Playback& playback);

signals:
    /// `node` is the one under the pointer, or -1.
    void contextMenuWanted(const QPoint& onScreen, int node);
    /// `node` is -1 for the background.
    void presetDropped(const QString& path, int node);
    /// There is no site on the background.
    void materialDropped(const QString& path, const MaterialSites& sites);
    void readoutChanged(const QString& value);
    void hint(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Press {
        Qt::MouseButton button = Qt::NoButton;
        Qt::KeyboardModifiers modifiers;
        QPointF start;
        QPointF last;
        bool moved = false;
        bool isDouble = false;
        std::optional<Grip::Drag> grip;
    };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    bool key(const QKeyEvent& event);
    bool dragOrDrop(QDropEvent& event);
    MaterialSites sitesAt(const QPointF& point);

    void click(const Press& press);
    void placePointAt(const glm::vec3& place);
    void selectBox(const QRectF& box, bool add);

    Viewport& m_viewport;
    Workspace& m_workspace;
    Playback& m_playback;
    std::optional<Press> m_press;
};

} // namespace limn
