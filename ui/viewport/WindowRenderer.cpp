#include "ui/viewport/WindowRenderer.h"

#include "core/base/Flip.h"
#include "renderer/SpeedGuard.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>

namespace limn {

WindowRenderer::WindowRenderer(Assets& assets, QOpenGLWidget& surface) : m_assets(assets), m_surface(surface) {}

WindowRenderer::~WindowRenderer() {
    m_assets.setEffectCheck({});
    m_surface.makeCurrent(); // for the members, which hold GL's objects
}

void WindowRenderer::start() {
    m_renderer = std::make_unique<Renderer>();
    m_guard = std::make_unique<SpeedGuard>(m_assets);
    m_assets.setEffectCheck([this](const auto& effect) { return check(effect); });
}

Renderer& WindowRenderer::current() {
    m_surface.makeCurrent();
    return *m_renderer;
}

glm::ivec2 WindowRenderer::size() const {
    const QSize pixels = m_surface.size() * m_surface.devicePixelRatioF();
    return {pixels.width(), pixels.height()};
}

Diagnostics WindowRenderer::check(const std::shared_ptr<const Effect>& effect) {
    m_hasNewEffect = true;
    const Diagnostics errors = current().compile(effect);
    return errors.hasErrors() ? errors : m_guard->check(Look::withDefaults(effect), size());
}

const Stage& WindowRenderer::withoutSlowLooks(const Stage& stage, Diagnostics& problems) {
    m_surface.makeCurrent();
    return m_guard->withoutSlowLooks(stage, size(), problems);
}

Diagnostics WindowRenderer::slowLooksOf(const Stage& stage) {
    Diagnostics problems;
    if (isReady())
        withoutSlowLooks(stage, problems);
    return problems;
}

void WindowRenderer::readShown(const QPoint& corner, QImage& image) {
    m_surface.makeCurrent();
    image = flipped(std::move(image));
    m_surface.context()->functions()->glReadPixels(corner.x(), size().y - corner.y() - image.height(), image.width(),
                                                   image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    image = flipped(std::move(image));
}

} // namespace limn
