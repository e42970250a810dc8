#pragma once

#include "core/base/Worker.h"
#include "core/dialects/shaderlab/Hlsl.h"

namespace limn::unity {

/// A global that a program reads.
struct Uniform {
    QString name;
    std::optional<Parameter::Type> type; ///< Nothing for a matrix, an array or a struct.
};

/// A pass in GLSL 330, without `#version`. In each stage the entry point is `limnUnityMain`, inputs are named `limnIn`
/// and outputs `limnOut` followed by their semantic, and the globals are members of the uniform `limnV`, `limnG` or
/// `limnF`.
struct Translation {
    QString vertex, geometry, fragment;
    std::vector<Uniform> uniforms;
    int errorLine = 0;
    QString error;       ///< The first, or empty.
    bool gaveUp = false; ///< The compiler crashed or ran out of time.
};

/// Runs in a child process, since glslang hangs or aborts on some programs. The child stays for the next call.
Translation translate(const Hlsl& hlsl, const QStringList& defines);

extern const WorkerJob translation;

} // namespace limn::unity
