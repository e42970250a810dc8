#include "renderer/Pacing.h"

#include "renderer/Gl.h"

#include <QByteArrayView>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace limn {

Pacing::Pacing() {
    if (!QByteArrayView(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).startsWith("llvmpipe"))
        return;
    m_slice = 20000;
#ifdef __GLIBC__
    // The driver frees each slice's memory. Given back to the system, every page would fault again in the next.
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void Pacing::drawn(qint64 triangles) {
    m_pending += triangles;
    if (m_pending >= m_slice) {
        glFlush();
        m_pending = 0;
    }
}

} // namespace limn
