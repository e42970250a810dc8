#pragma once

#include "core/dialects/shaderlab/Hlsl.h"
#include "core/shader/Loops.h"

namespace limn::unity {

/// A global that a program reads.
struct Uniform {
    QString name;
    std::optional<Parameter::Type> type; ///< Nothing for a matrix, an array or a struct.
};

/// One variant of a pass, before its globals are bound.
struct Translation {
    /// Each ends with `limnUnityMain`. The first argument of a `limnImage...` is a place among the images.
    shader::Program vertex, geometry, fragment;
    QStringList images;
    std::vector<Uniform> uniforms; ///< The images that it reads too.
    int stripCorners = 0;          ///< 1, 2 or 3 where the geometry stage gives points, lines or triangles.
    int mostCorners = 0;           ///< That it gives.
    Needs needs;                   ///< But for what its images need.
    shader::Loops loops = shader::Loops::None;
    bool readsMesh = false;
    bool includesBlit = false;     ///< URP's `Blit.hlsl`.
    bool isPostProcessing = false; ///< Its screen quad is in clip space already.
    bool expectsBaked = false;     ///< It defines `LIMN_BAKED`.
    std::vector<shader::Fault> errors, warnings;
};

/// Any thread may call it.
Translation translate(const Hlsl& hlsl, const QStringList& keywords);

} // namespace limn::unity
