#pragma once

#include "core/shader/Macros.h"
#include "core/shader/Tree.h"

#include <optional>

namespace limn {

/// The functions of a `#pragma surface`. All but the first and the last may be null.
struct SurfaceCode {
    shader::FunctionRef describe; ///< `void (Fragment, inout Surface)`
    shader::FunctionRef light;    ///< `vec3 (Fragment, Surface, Light)`
    shader::FunctionRef ambient;  ///< `vec3 (Fragment, Surface)`
    shader::FunctionRef cut;      ///< `void (Fragment, Surface)`
    shader::FunctionRef values;   ///< The engine's `Surface (Fragment)`, which describes and cuts.
    shader::Expression isLit;     ///< A literal, or the test of a parameter.
};

/// The functions that one pass runs.
struct PassCode {
    shader::FunctionRef shade; ///< `vec4 (Fragment)`. For a surface it is the engine's, and lights it.
    shader::FunctionRef move;  ///< `void (inout Vertex)`, of the vertex program. It may be null.
    std::optional<SurfaceCode> surface;
};

/// An effect's file with its includes, as programs. Parameters and buffers are its uniforms, under their own names.
struct EffectCode {
    std::shared_ptr<const shader::Program> fragment;
    /// The same program, unless the code asks which stage it is in.
    std::shared_ptr<const shader::Program> vertex;
    /// As they stand at the file's end, for expressions that are read later.
    shader::Macros macros;
    std::vector<std::pair<int, int>> skippedLines; ///< Between each two, a condition has left all out.
    std::vector<PassCode> passes;                  ///< One for each of the effect's.
};

/// A global that vertex functions write and the others read.
bool isVarying(const shader::Variable& variable);
std::vector<shader::VariableRef> varyingsOf(const shader::Program& program);

/// The function of that name and signature that the effect's own files declare, or null.
shader::FunctionRef ownFunction(const shader::Program& program, const shader::Function& wanted);
/// `vec4 name(Fragment f)`
shader::Function fragmentSignature(const QString& name);
/// `void name(inout Vertex v)`
shader::Function vertexSignature(const QString& name);

} // namespace limn
