#pragma once

#include "core/shader/hlsl/HlslReader.h"

namespace limn::unity {

/// A pass's own functions. All but the vertex and the fragment one may be null.
struct Entries {
    shader::FunctionRef vertex, hull, patchConstants, domain, geometry, fragment;
};

/// For each of OpenGL's stages, a function `limnUnityMain` that runs its entry points.
struct StageMains {
    shader::FunctionRef vertex, geometry, fragment;
    QStringList attributes; ///< The semantics of the vertex's inputs that the code reads.
    int stripCorners = 0;   ///< 1, 2 or 3 where the geometry stage gives points, lines or triangles.
    int mostCorners = 0;    ///< That it gives.
};

/// Defines them in the reader, with the variables through which the stages meet.
StageMains joinStages(shader::hlsl::HlslReader& reader, const Entries& entries, shader::Faults& faults);

} // namespace limn::unity
