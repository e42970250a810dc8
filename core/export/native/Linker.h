#pragma once

#include "core/export/native/Host.h"
#include "core/export/native/OwnCode.h"
#include "core/project/Project.h"
#include "core/shader/Rewrite.h"

namespace limn::native {

struct LinkJob {
    ShaderKind kind = ShaderKind::Material;
    std::vector<Part> parts;
    QSet<QString> flags;     ///< Those of shaders/hosts/hooks.glsl that the parts do not tell.
    QString libraryFunction; ///< Shades in place of the parts.
    bool onlyShapes = false; ///< Of a material: for depth and shadows.
};

/// A whole shader, with only the code that its values reach.
struct Linked {
    shader::Program program;
    std::vector<shader::Symbol> entries;
    std::vector<Input> inputs;
    QSet<QString> flags;
    QStringList members; ///< Those of `Surface` that the engine must take from it.
    Needs needs;
    bool moves = false;
    bool describesWithLight = false; ///< The surface function itself reads the light.

    /// Null if it has none of that name.
    shader::FunctionRef entry(const QString& name) const;
    const Input* inputOf(const shader::VariableRef& variable) const;
    /// Whether it uses a function or a global of this name.
    bool reaches(const QString& name) const;
    /// The fields of `members`.
    QSet<const shader::Variable*> keptFields() const;
};

/// Code that reads a light which the engine does not give gets this one. Throws Inexpressible.
Linked link(const Host& host, const LinkJob& job, const Light& light);

} // namespace limn::native
