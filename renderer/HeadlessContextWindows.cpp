#include "renderer/HeadlessContext.h"

#include <qt_windows.h>

// On a laptop with two GPUs, the drivers look for these in the program and then choose the faster one.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;                // NOLINT(readability-identifier-naming)
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1; // NOLINT(readability-identifier-naming)
}

namespace limn {
namespace {

/// WGL has no context without a window, so this has one that is never shown.
class WglContext : public HeadlessContext {
public:
    ~WglContext() override {
        replaceContext(nullptr);
        ReleaseDC(m_window, m_device);
        DestroyWindow(m_window);
    }

    bool start() {
        constexpr int majorVersion = 0x2091, minorVersion = 0x2092, profileMask = 0x9126, coreProfile = 1;
        constexpr int wanted[] = {majorVersion, 3, minorVersion, 3, profileMask, coreProfile, 0};
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(format),
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 32};
        // Only a context of the old kind can give the function that makes one of the new.
        if (!m_window || SetPixelFormat(m_device, ChoosePixelFormat(m_device, &format), &format) == FALSE ||
            !replaceContext(wglCreateContext(m_device)))
            return false;
        using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
        const auto create = reinterpret_cast<Create>(QFunctionPointer(wglGetProcAddress("wglCreateContextAttribsARB")));
        return create && replaceContext(create(m_device, nullptr, wanted));
    }

private:
    bool replaceContext(HGLRC context) {
        const bool isCurrent = wglMakeCurrent(m_device, context) != FALSE;
        if (m_context)
            wglDeleteContext(m_context);
        m_context = context;
        return context && isCurrent;
    }

    HWND m_window = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    HDC m_device = GetDC(m_window);
    HGLRC m_context = nullptr;
};

} // namespace

std::unique_ptr<HeadlessContext> HeadlessContext::create(Diagnostics& diagnostics) {
    if (auto context = std::make_unique<WglContext>(); context->start())
        return context;
    diagnostics.error("limn", 0, noOpenGlMessage());
    return nullptr;
}

QString noOpenGlMessage() {
    return tr("Limn needs OpenGL 3.3, and found no driver for it. Install your graphics card's driver from its maker. "
              "A virtual machine or a remote desktop often has none.");
}

} // namespace limn
