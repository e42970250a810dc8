#include "core/export/native/OwnCode.h"

#include "core/codegen/LayerJoiner.h"
#include "core/effect/Engine.h"
#include "core/effect/Hints.h"
#include "core/shader/Build.h"

#include <glm/gtc/type_ptr.hpp>

namespace limn::native {
namespace {

using namespace shader;

Expression vectorOf(const glm::dvec4& numbers, int size) {
    return build::constant(types::vector(size), std::span(glm::value_ptr(numbers), size));
}

bool isCompiledIn(const Part& part, int index) {
    const Effect& effect = *part.look->effect;
    const auto isKeyed = [&](int parameter) {
        return std::ranges::count(*part.keys, parameter, &ValueCurve::parameter) > 0;
    };
    if (!part.keys || isKeyed(index))
        return false;
    if (specializationOf(*part.look).folded.has(index))
        return !isKeyed(effect.parameters[index].foldsWith.value_or(index));
    // It has chosen the pass, and with that how the engine blends.
    return std::ranges::any_of(part.passInfo().conditions, [&](const Condition& condition) {
        return condition.parameter == index && !condition.options.isEmpty();
    });
}

/// Without hints, and without the lines that describe arguments to the node editor.
QString plainComment(const QString& comment) {
    QStringList lines;
    for (const QString& line : comment.split('\n'))
        if (const QString text = withoutHints(line);
            !text.isEmpty() && !(line.contains(" = ") && line.contains(';') && !lines.isEmpty()))
            lines << text;
    return lines.join('\n');
}

std::vector<FunctionRef*> fragmentFunctionsOf(PassCode& pass) {
    std::vector<FunctionRef*> all{&pass.shade};
    if (auto& surface = pass.surface)
        all.insert(all.end(),
                   {&surface->describe, &surface->light, &surface->ambient, &surface->cut, &surface->values});
    return all;
}

class Joiner {
public:
    explicit Joiner(OwnCode& code) : m_code(code) {
        for (const char* name : {"Surface", "Light"})
            m_joiner.share(engine::typeNamed(name).structure);
        code.defaultSurface =
            m_joiner.add(engine::surfaceTypes(), {engine::surfaceTypes().items.back().function}, {}, {})[0];
    }

    /// The passes of one file share a copy of its code.
    void add(const Part& first, const std::vector<PassCode*>& passes) {
        const EffectCode& code = *first.look->effect->code;
        const UniformBindings bindings = bind(first);
        std::vector<FunctionRef*> ofFragments;
        std::vector<FunctionRef*> ofVertices;
        for (PassCode* pass : passes) {
            std::ranges::copy(fragmentFunctionsOf(*pass), std::back_inserter(ofFragments));
            (code.vertex == code.fragment ? ofFragments : ofVertices).push_back(&pass->move);
        }
        copy(*code.fragment, ofFragments, bindings);
        copy(*code.vertex, ofVertices, bindings);
    }

    Program finish() {
        Program program = m_joiner.program();
        // Two copies of it would count as two values of each member.
        std::erase_if(program.items, [&](const Statement& item) { return isCopyOfDefault(item.function); });
        for (Statement& item : program.items) {
            forEachExpression(item, [&](Expression& each) {
                each.function = isCopyOfDefault(each.function) ? m_code.defaultSurface : each.function;
            });
            forEachStatement(item, [](Statement& each) {
                each.comment = each.structure ? QString() : plainComment(each.comment);
                each.remark = withoutHints(each.remark);
            });
        }
        return program;
    }

private:
    bool isCopyOfDefault(const FunctionRef& function) const {
        return function && function != m_code.defaultSurface && function->place == m_code.defaultSurface->place;
    }

    void copy(const Program& program, std::vector<FunctionRef*> functions, const UniformBindings& bindings) {
        std::erase_if(functions, [](const FunctionRef* function) { return !*function; });
        std::vector<FunctionRef> originals;
        std::ranges::transform(functions, std::back_inserter(originals),
                               [](const FunctionRef* function) { return *function; });
        const std::vector<FunctionRef> copies = m_joiner.add(program, originals, {}, bindings);
        for (size_t index = 0; index < copies.size(); ++index)
            *functions[index] = copies[index];
    }

    VariableRef uniform(const QString& name, const Type& type) {
        return m_joiner.declare(build::global(name, type, Variable::Storage::Uniform));
    }

    UniformBinding bindParameter(const Part& part, int index) {
        const Parameter& parameter = part.look->effect->parameters[index];
        const Value& value = part.look->values[index];
        const QString name = prefixed(part.prefix, parameter.name);
        const bool isTexture = parameter.type == Parameter::Type::Texture;
        if (!isTexture && isCompiledIn(part, index))
            return {m_joiner.declareConstant(name, parameter, shaderValue(parameter, value, 1))};
        UniformBinding binding{uniform(name, typeOf(parameter)), build::boolean(value.texture.image != nullptr)};
        m_code.inputs.push_back({binding.variable, name, part.look, index});
        if (isTexture && !part.keys)
            binding.isSet = build::use(
                m_code.inputs.emplace_back(Input{uniform(name + "IsSet", types::boolean), name, part.look, index, true})
                    .variable);
        if (const auto& mapping = value.mapping; value.texture.image && mapping)
            binding.mapping = {vectorOf(mapping->columns(), 4), vectorOf({mapping->offset, mapping->set, 0}, 3)};
        return binding;
    }

    UniformBindings bind(const Part& part) {
        const Effect& effect = *part.look->effect;
        UniformBindings bindings;
        for (int index = 0; index < int(effect.parameters.size()); ++index)
            bindings[effect.parameters[index].name] = bindParameter(part, index);
        for (const Buffer& buffer : effect.buffers)
            bindings[buffer.name].variable = uniform(buffer.name, Type::opaque("sampler2D"));
        for (const VariableRef& varying : varyingsOf(*effect.code->fragment)) {
            const VariableRef plain = build::global(varying->name, varying->type, Variable::Storage::Plain);
            bindings[varying->name].variable = m_joiner.declare(plain, {build::constant(varying->type)});
            m_code.varyings.emplace_back(plain, varying->type.isInteger() || varying->qualifiers.contains("flat"));
        }
        return bindings;
    }

    OwnCode& m_code;
    LayerJoiner m_joiner;
};

} // namespace

QString prefixed(const QString& prefix, const QString& name) {
    return prefix.isEmpty() ? name : prefix + name.left(1).toUpper() + name.mid(1);
}

OwnCode::OwnCode(const std::vector<Part>& parts) {
    for (const Part& part : parts)
        passes.push_back(part.look->effect->code->passes[part.pass]);
    Joiner joiner(*this);
    for (const Part& part : parts) {
        if (&*std::ranges::find(parts, part.look, &Part::look) != &part)
            continue;
        std::vector<PassCode*> own;
        for (size_t index = 0; index < parts.size(); ++index)
            if (parts[index].look == part.look)
                own.push_back(&passes[index]);
        joiner.add(part, own);
    }
    program = joiner.finish();
}

} // namespace limn::native
