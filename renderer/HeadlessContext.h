#pragma once

#include "core/base/Diagnostic.h"

#include <memory>

namespace limn {

/// An OpenGL 3.3 core context that needs no display. It is current on the thread that made it.
class HeadlessContext {
public:
    /// Prefers a GPU to a software driver. Null, with an error, if there is neither.
    static std::unique_ptr<HeadlessContext> create(Diagnostics& diagnostics);

    HeadlessContext(void* display, void* context) : m_display(display), m_context(context) {}
    ~HeadlessContext();
    Q_DISABLE_COPY_MOVE(HeadlessContext)

private:
    void* m_display;
    void* m_context;
};

/// What to tell someone whose machine has no such context.
QString noOpenGlMessage();

} // namespace limn
