#include "ui/files/BakeDrawing.h"

#include "renderer/Baking.h"
#include "ui/viewport/WindowRenderer.h"

#include <QCoreApplication>
#include <QSemaphore>

namespace limn {

DrawTexels BakeDrawing::forOtherThreads() const {
    return [&renderer = m_renderer, isGone = m_isGone](const FramePlan& plan, Diagnostics& diagnostics) {
        constexpr int patience = 50; // in milliseconds: a window that closes handles no more events
        std::vector<glm::vec4> texels;
        const auto done = std::make_shared<QSemaphore>();
        const auto draw = [&, isGone, done] {
            if (!*isGone)
                texels = drawTexels(renderer.current(), plan, diagnostics);
            done->release();
        };
        if (!*isGone)
            QMetaObject::invokeMethod(QCoreApplication::instance(), draw, Qt::QueuedConnection);
        while (!done->tryAcquire(1, patience))
            if (*isGone)
                return std::vector<glm::vec4>();
        return texels;
    };
}

} // namespace limn
