#pragma once

#include <QByteArray>

#include <functional>

class TIntermNode;

namespace limn {

enum class GlslStage : char { Vertex = 'v', Fragment = 'f' };

/// glslang's log, or empty if the source is sound and within the limits. Only for a worker: a bad source may hang or
/// end the process. `inspect` gets the tree of a sound one.
QByteArray checkGlsl(GlslStage stage, const QByteArray& source, const std::function<void(TIntermNode&)>& inspect = {});

} // namespace limn
