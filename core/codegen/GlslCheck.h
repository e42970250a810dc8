#pragma once

#include <QByteArray>

namespace limn {

enum class GlslStage : char { Vertex = 'v', Geometry = 'g', Fragment = 'f' };

/// glslang's log, or empty if the source is sound. A user's code needs a worker, since glslang may hang or end it.
QByteArray checkGlsl(GlslStage stage, const QByteArray& source);

} // namespace limn
