#pragma once

#include "ui/viewport/Viewport.h"

#include <QTreeWidget>

namespace limn {

/// The frame's passes with their times. Choosing one stops the frame after it, for as long as the panel shows.
class PassesPanel : public QTreeWidget {
    Q_OBJECT

public:
    explicit PassesPanel(Viewport& viewport);

    void setActive(bool active);

private:
    void showFrame(const FrameReport& report);

    Viewport& m_viewport;
};

} // namespace limn
