#include "renderer/quirks/Quirks.h"

#include "core/base/Platform.h"
#include "renderer/Gl.h"

#include <QByteArrayView>

namespace limn {

Quirks::Quirks() : hasSampleShading(epoxy_has_gl_extension("GL_ARB_sample_shading")) {
    const QByteArrayView driver(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    isSoftware = driver.startsWith("llvmpipe") || driver.startsWith("softpipe");
    if (!driver.startsWith("llvmpipe"))
        return;
    trianglesAFlush = 20'000;
    carriesValuesUnder = 300'000;
    clearsWhole = true;
    // The driver frees each slice's memory. Given back to the system, every page would fault again in the next.
    keepFreedMemory();
}

void Pacing::drawn(qint64 triangles) {
    m_pending += triangles;
    if (m_pending >= m_slice) {
        glFlush();
        m_pending = 0;
    }
}

} // namespace limn
