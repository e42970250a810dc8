#pragma once

#include "core/shader/Macros.h"
#include "core/shader/Tree.h"

namespace limn {

/// An effect's file with its includes, as programs. Parameters and buffers are its uniforms, under their own names.
struct EffectCode {
    std::shared_ptr<const shader::Program> fragment;
    /// The same program, unless the code asks which stage it is in.
    std::shared_ptr<const shader::Program> vertex;
    /// As they stand at the file's end, for expressions that are read later.
    shader::Macros macros;
    std::vector<std::pair<int, int>> skippedLines; ///< Between each two, a condition has left all out.
};

/// The program's `vec4 name(Fragment f)`, or null.
shader::FunctionRef fragmentFunction(const shader::Program& program, const QString& name);
/// The program's `void name(inout Vertex v)`, or null.
shader::FunctionRef vertexFunction(const shader::Program& program, const QString& name);

} // namespace limn
