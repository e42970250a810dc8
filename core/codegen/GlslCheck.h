#pragma once

#include <QByteArray>

namespace limn {

enum class GlslStage : char { Vertex = 'v', Fragment = 'f' };

/// glslang's log, or empty if the source is sound and within the limits. Only for a worker: a bad source may hang or
/// end the process.
QByteArray checkGlsl(GlslStage stage, const QByteArray& source);

} // namespace limn
