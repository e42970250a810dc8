#include "renderer/HeadlessContext.h"

#include <epoxy/egl.h>

namespace limn {
namespace {

std::vector<EGLDisplay> candidateDisplays() {
    std::vector<EGLDisplay> displays;
    // Asking libepoxy for a function that the library lacks would abort.
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        return displays;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLint index = 0; index < count; ++index) // Mesa lists its software device last
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr));
    return displays;
}

class EglContext : public HeadlessContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : m_display(display), m_context(context) {}
    ~EglContext() override {
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
    }

private:
    EGLDisplay m_display;
    EGLContext m_context;
};

} // namespace

std::unique_ptr<HeadlessContext> HeadlessContext::create(Diagnostics& diagnostics) {
    constexpr EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    for (EGLDisplay display : candidateDisplays()) {
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
            continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
        if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != EGL_FALSE)
            return std::make_unique<EglContext>(display, context);
    }
    diagnostics.error("limn", 0, noOpenGlMessage());
    return nullptr;
}

QString noOpenGlMessage() {
    return tr("Limn needs OpenGL 3.3, and found no driver for it. Install your graphics card's driver, or Mesa's "
              "(libegl-mesa0 and libgl1-mesa-dri).");
}

} // namespace limn
