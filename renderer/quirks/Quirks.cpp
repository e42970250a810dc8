#include "renderer/quirks/Quirks.h"

#include "core/base/Platform.h"
#include "renderer/Gl.h"

#include <QByteArrayView>

namespace limn {
namespace {

int integerOf(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

} // namespace

Quirks::Quirks() : hasSampleShading(epoxy_has_gl_extension("GL_ARB_sample_shading")) {
    const QByteArrayView driver(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    isSoftware = driver.startsWith("llvmpipe") || driver.startsWith("softpipe");
    for (const GLenum limit : {GL_MAX_COLOR_TEXTURE_SAMPLES, GL_MAX_DEPTH_TEXTURE_SAMPLES})
        sampling.multisamples = sampling.multisamples && integerOf(limit) >= 4;
    sampling.clearsQuickly = isSoftware;
    sampling.largestGrid = integerOf(GL_MAX_RECTANGLE_TEXTURE_SIZE);
    if (!driver.startsWith("llvmpipe"))
        return;
    sampling.gridDensity = 0.08;
    trianglesPerFlush = 20'000;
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
