#pragma once

#include "core/effect/EffectCode.h"
#include "core/graph/Recipe.h"

namespace limn {

/// What stands for one of an effect's parameters, buffers or varyings in a joined program.
struct UniformBinding {
    shader::VariableRef variable;
    shader::Expression isSet; ///< Of a texture: what `hasTexture` gives.
    std::vector<shader::Expression>
        mapping; ///< Of a texture that has its own: a 2x2 matrix, then an offset and the UV set.
};
using UniformBindings = QHash<QString, UniformBinding>; ///< By the effect's own names.

/// Builds one program from the code of several effects, which may be the same.
class LayerJoiner {
public:
    /// Declares a struct that all layers then have in common.
    void share(const shader::StructureRef& structure);
    /// Declares a global, with its initializer if it has one.
    shader::VariableRef declare(const shader::VariableRef& variable, std::vector<shader::Expression> initializer = {});
    /// Declares a constant of the parameter's type.
    shader::VariableRef declareConstant(const QString& name, const Parameter& parameter, const glm::dvec4& value);
    /// Copies all that these functions reach, with `prefix` before each global name, and returns their copies.
    std::vector<shader::FunctionRef> add(const shader::Program& code, const std::vector<shader::FunctionRef>& functions,
                                         const QString& prefix, const UniformBindings& bindings);
    /// Adds a function that the engine calls.
    void defineEntry(const shader::FunctionRef& function, std::vector<shader::Statement> body);
    /// Without what no entry reaches.
    shader::Program finish();
    const shader::Program& program() const { return m_program; }

private:
    shader::Program m_program;
    std::vector<shader::Symbol> m_entries;
    std::vector<shader::StructureRef> m_shared;
};

shader::Type typeOf(const Parameter& parameter);
/// Joins a layer's color to the color so far, as its role says. One that only shapes is just evaluated.
shader::Statement blended(Layer::Role role, const shader::VariableRef& color, shader::Expression layerColor);

} // namespace limn
