#include "core/export/unity/PlanCode.h"

#include "core/base/Library.h"
#include "core/codegen/LayerJoiner.h"
#include "core/effect/Engine.h"
#include "core/effect/LayerName.h"
#include "core/export/ExportFiles.h"
#include "core/shader/Build.h"
#include "core/shader/glsl/Printer.h"

#include <glm/gtc/type_ptr.hpp>

namespace limn::unity {
namespace {

using namespace shader;
using Storage = Variable::Storage;

Expression vectorOf(const glm::dvec4& numbers, int size) {
    return build::constant(types::vector(size), std::span(glm::value_ptr(numbers), size));
}

class PlanJoiner {
public:
    PlanJoiner(const ShaderPlan& plan, const std::vector<ShaderProperty>& properties) : m_plan(plan) {
        QHash<QString, UniformBinding> byGlobal;
        for (const ShaderProperty& property : properties)
            byGlobal[property.global] = bind(property);
        for (size_t part = 0; part < plan.parts.size(); ++part) {
            const Effect& effect = *plan.parts[part].look->effect;
            UniformBindings& bindings = m_bindings.emplace_back();
            for (const Parameter& parameter : effect.parameters)
                bindings[parameter.name] = byGlobal.value(prefixOf(part) + parameter.name);
            for (const Buffer& buffer : effect.buffers)
                bindings[buffer.name].variable = sampler(prefixOf(part) + buffer.name);
            for (const VariableRef& varying : varyingsOf(*effect.code->fragment))
                bindings[varying->name].variable = m_joiner.declare(
                    build::global(prefixOf(part) + varying->name, varying->type), {build::constant(varying->type)});
            addFunctions(part);
        }
    }

    /// `limnKeepDraws` calls all the others, since a translation drops what nothing calls.
    Program run() {
        const VariableRef vertex = build::parameter("v", engine::typeNamed("Vertex"), Storage::InOut);
        const VariableRef fragment = build::parameter("f", engine::typeNamed("Fragment"));
        std::vector<Statement> calls;
        for (size_t index = 0; index < m_plan.draws.size(); ++index) {
            const ShaderPlan::Draw& draw = m_plan.draws[index];
            const auto define = [&](const QString& name, const Type& returned, const VariableRef& taken,
                                    std::vector<Statement> body) {
                const FunctionRef function = build::function(name + QString::number(index), returned,
                                                             taken ? std::vector{taken} : std::vector<VariableRef>());
                m_joiner.defineEntry(function, std::move(body));
                calls.push_back(build::evaluate(
                    build::call(function, taken ? std::vector{build::use(taken)} : std::vector<Expression>())));
            };
            Expression runs = build::boolean(true);
            for (const Condition& condition : draw.conditions)
                runs = runs.kind == Expression::Kind::Literal && runs.number != 0
                           ? testOf(condition)
                           : build::binary("&&", runs, testOf(condition));
            define("limnRuns", types::boolean, nullptr, {build::returning(runs)});
            define("limnMove", types::none, vertex, moves(draw, vertex));
            define("limnShade", types::vector(4), fragment, shades(draw, fragment));
        }
        m_joiner.defineEntry(build::function("limnKeepDraws", types::none, {vertex, fragment}), std::move(calls));
        return m_joiner.finish();
    }

private:
    using Functions = std::map<std::pair<size_t, FunctionRef>, FunctionRef>; ///< Copies, by part and original.

    const PassCode& codeOf(size_t part, const Pass* pass) const {
        const Effect& effect = *m_plan.parts[part].look->effect;
        return effect.code->passes[pass - effect.passes.data()];
    }

    VariableRef sampler(const QString& name) {
        return m_joiner.declare(build::global(name, Type::opaque("sampler2D"), Storage::Uniform));
    }

    UniformBinding bind(const ShaderProperty& property) {
        const Parameter& parameter = *property.parameter;
        const QString& name = property.global;
        if (!property.isTexture())
            return {property.fixed
                        ? m_joiner.declareConstant(name, parameter, shaderValue(parameter, *property.value, 1))
                        : m_joiner.declare(build::global(name, typeOf(parameter)))};
        const bool isSet = property.value->texture.image != nullptr;
        UniformBinding binding{sampler(name), build::boolean(isSet)};
        if (!isSet && !property.fixed)
            binding.isSet = build::use(m_joiner.declare(build::global(name + "_isSet", types::boolean)));
        if (const auto& mapping = property.value->mapping; isSet && mapping)
            binding.mapping = {vectorOf(mapping->columns(), 4), vectorOf({mapping->offset, mapping->set, 0}, 3)};
        return binding;
    }

    /// Code that differs by stage is copied once for each.
    void addFunctions(size_t part) {
        const EffectCode& code = *m_plan.parts[part].look->effect->code;
        std::vector<FunctionRef> ofFragments;
        std::vector<FunctionRef> ofVertices;
        for (const ShaderPlan::Draw& draw : m_plan.draws) {
            for (const ShaderPlan::Call& call : draw.calls) {
                if (call.part == part)
                    ofFragments.push_back(codeOf(part, call.pass).shade);
                if (call.part == part && !call.pass->vertexFunction.isEmpty())
                    (code.vertex == code.fragment ? ofFragments : ofVertices).push_back(codeOf(part, call.pass).move);
            }
        }
        const auto add = [&](const Program& program, const std::vector<FunctionRef>& functions, const QString& prefix) {
            const std::vector<FunctionRef> copies = m_joiner.add(program, functions, prefix, m_bindings[part]);
            for (size_t index = 0; index < copies.size(); ++index)
                m_copies[{part, functions[index]}] = copies[index];
        };
        add(*code.fragment, ofFragments, prefixOf(part));
        add(*code.vertex, ofVertices, 'V' + prefixOf(part));
    }

    Expression testOf(const Condition& condition) const {
        const Look& look = *m_plan.parts[0].look;
        const Parameter& parameter = look.effect->parameters[condition.parameter];
        if (condition.translucent)
            return build::boolean(holds(condition, look));
        const UniformBinding binding = m_bindings[0].value(parameter.name);
        const Expression value = build::use(binding.variable);
        Expression test;
        for (const QString& option : condition.options) {
            const Expression chosen =
                build::binary("==", value, build::integer(int(parameter.choices.indexOf(option))));
            test = test.isError() ? chosen : build::binary("||", test, chosen);
        }
        if (parameter.type == Parameter::Type::Texture)
            test = binding.isSet;
        else if (parameter.meaning == Parameter::Meaning::Color && parameter.type == Parameter::Type::Vec4)
            test = build::binary(">", build::swizzle(value, "a"), build::literal(0));
        else if (condition.options.isEmpty())
            test = build::binary("!=", value, build::constant(value.type));
        return condition.negated ? build::prefix("!", test) : test;
    }

    std::vector<Statement> moves(const ShaderPlan::Draw& draw, const VariableRef& vertex) const {
        std::vector<Statement> body;
        for (const auto& [part, pass, role] : draw.calls)
            if (!pass->vertexFunction.isEmpty())
                body.push_back(
                    build::evaluate(build::call(m_copies.at({part, codeOf(part, pass).move}), {build::use(vertex)})));
        return body;
    }

    std::vector<Statement> shades(const ShaderPlan::Draw& draw, const VariableRef& fragment) const {
        const VariableRef color = build::local("color", types::vector(4));
        std::vector<Statement> body{build::declare(color, build::constant(color->type))};
        for (const auto& [part, pass, role] : draw.calls) {
            // Unity's export has no pass that treats transparent surfaces apart.
            const Layer::Role used = role == Layer::Role::Tint || role == Layer::Role::Fade ? Layer::Role::Shape : role;
            body.push_back(blended(used, color,
                                   build::call(m_copies.at({part, codeOf(part, pass).shade}), {build::use(fragment)})));
            if (role == Layer::Role::Paint && draw.opaque)
                body.push_back(
                    build::evaluate(build::assign(build::swizzle(build::use(color), "a"), build::literal(1))));
        }
        body.push_back(build::returning(build::use(color)));
        return body;
    }

    const ShaderPlan& m_plan;
    LayerJoiner m_joiner;
    std::vector<UniformBindings> m_bindings; ///< For each part.
    Functions m_copies;
};

} // namespace

ShaderSource sourceOf(const ShaderPlan& plan, const std::vector<ShaderProperty>& properties) {
    const auto ofEngine = [](const char* name) { return builtInText(enginePath(name)); };
    const auto ofUnity = [](const char* name) { return QString(runtimeFile(QString("unity/shader/") + name)); };
    const QString fragment = "#version 330 core\n" + ofEngine("types.glsl") + ofUnity("values.glsl") +
                             ofEngine("frame.glsl") + ofEngine("blending.glsl") + ofUnity("engine.glsl") +
                             glsl::print(PlanJoiner(plan, properties).run()) + ofUnity("keep.frag");
    return {ofUnity("nothing.vert").toUtf8(), fragment.toUtf8()};
}

} // namespace limn::unity
