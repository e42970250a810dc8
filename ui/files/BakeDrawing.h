#pragma once

#include "core/export/bake/BakeOptions.h"

#include <QtGlobal>

#include <atomic>
#include <memory>

namespace limn {

class WindowRenderer;

/// Lets a bake on another thread draw with the window's renderer, a tile at a time between the window's own frames.
class BakeDrawing {
public:
    explicit BakeDrawing(WindowRenderer& renderer) : m_renderer(renderer) {}
    /// A bake that is under way fails at its next tile.
    ~BakeDrawing() { *m_isGone = true; }
    Q_DISABLE_COPY_MOVE(BakeDrawing)

    /// Not to be called on the window's thread, which it waits for.
    DrawTexels forOtherThreads() const;

private:
    WindowRenderer& m_renderer;
    std::shared_ptr<std::atomic<bool>> m_isGone = std::make_shared<std::atomic<bool>>(false);
};

} // namespace limn
