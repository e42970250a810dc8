#pragma once

#include "renderer/Renderer.h"

class QOpenGLWidget;

namespace limn {

class SpeedGuard;

/// The window's one renderer, which the viewport, the shelves, the probe and export share. It lives in the context of
/// the viewport's widget, keeps slow looks from being drawn, and lets the driver judge each effect that is read.
class WindowRenderer {
public:
    WindowRenderer(Assets& assets, QOpenGLWidget& surface);
    ~WindowRenderer();
    Q_DISABLE_COPY_MOVE(WindowRenderer)

    /// Once the widget has its context. Until then only `isReady`, `size` and `slowLooksOf` may be used.
    void start();
    bool isReady() const { return m_renderer != nullptr; }
    /// Makes the context current first, since painting any widget may have changed that.
    Renderer& current();
    View sampled(const View& view, int samples) const { return m_renderer->sampled(view, samples); }
    /// Of the widget, in the pixels of the screen.
    glm::ivec2 size() const;

    /// The stage itself, or a copy that holds until the next call, without the looks that would take seconds a frame.
    const Stage& withoutSlowLooks(const Stage& stage, Diagnostics& problems);
    /// Errors for those looks.
    Diagnostics slowLooksOf(const Stage& stage);
    /// Whether it has been given a new effect since the last call, so that the next frame has programs to compile.
    bool takeHasNewEffect() { return std::exchange(m_hasNewEffect, false); }
    /// Fills an RGBX image from the widget's last frame, which `grabFramebuffer` would draw again. `corner` is the
    /// image's top left one. What lies outside the frame stays as it is.
    void readShown(const QPoint& corner, QImage& image);

private:
    Diagnostics check(const std::shared_ptr<const Effect>& effect);

    Assets& m_assets;
    QOpenGLWidget& m_surface;
    std::unique_ptr<Renderer> m_renderer;
    std::unique_ptr<SpeedGuard> m_guard;
    bool m_hasNewEffect = true;
};

} // namespace limn
