#include "core/codegen/RecipeCode.h"

#include "core/base/Limits.h"
#include "core/codegen/LayerJoiner.h"
#include "core/effect/Engine.h"
#include "core/effect/LayerName.h"
#include "core/effect/SurfaceMembers.h"
#include "core/shader/Build.h"

namespace limn {
namespace {

using namespace shader;
using Storage = Variable::Storage;

bool staysUniform(const Layer& layer, size_t parameter) {
    return layer.effect->parameters[parameter].type != Parameter::Type::Texture && !layer.values.folded.has(parameter);
}

/// Those that its pass's vertex function can write. Without one they stay zero, and take no input of the fragments.
std::vector<VariableRef> varyingsPassedBy(const Layer& layer) {
    const bool moves = !layer.pass().program && !layer.pass().vertexFunction.isEmpty();
    return moves ? varyingsOf(*layer.effect->code->fragment) : std::vector<VariableRef>();
}

/// How many of the first layers have room among the fragments' inputs.
size_t carriedLayers(const Recipe& recipe) {
    constexpr int mostNumbers = 40; // with the engine's own, within the 128 inputs of a software driver
    int numbers = 0;
    for (const Layer& layer : recipe.layers)
        for (const VariableRef& varying : varyingsPassedBy(layer))
            numbers += varying->type.rows;
    size_t layers = 0;
    for (const Layer& layer : recipe.layers) {
        for (size_t index = 0; index < layer.effect->parameters.size(); ++index)
            numbers += staysUniform(layer, index) ? layer.effect->parameters[index].components() : 0;
        layers += size_t(numbers <= mostNumbers);
    }
    return layers;
}

Expression callEngine(const QString& name, std::vector<Expression> arguments = {}) {
    return build::call(*engine::allNames(), name, std::move(arguments));
}

Expression engineVariable(const QString& name) {
    return build::use(engine::allNames()->find<VariableRef>(name));
}

class StageBuilder {
public:
    StageBuilder(const Recipe& recipe, bool carries, bool isVertex)
        : m_recipe(recipe), m_carried(carries ? carriedLayers(recipe) : 0), m_isVertex(isVertex) {}

    Program vertex() {
        const VariableRef vertex = build::parameter("v", engine::typeNamed("Vertex"), Storage::InOut);
        std::vector<Statement> moves;
        for (size_t index = 0; index < m_recipe.layers.size(); ++index) {
            const Layer& layer = m_recipe.layers[index];
            const bool hasMove = !layer.pass().vertexFunction.isEmpty() && !layer.pass().program;
            const UniformBindings bindings = hasMove || index < m_carried ? bind(index) : UniformBindings();
            if (!hasMove)
                continue;
            for (const VariableRef& varying : varyingsPassedBy(layer))
                moves.push_back(build::evaluate(
                    build::assign(build::use(bindings[varying->name].variable), build::constant(varying->type))));
            const EffectCode& code = *layer.effect->code;
            const FunctionRef move =
                m_joiner.add(*code.vertex, {code.passes[layer.passIndex].move}, prefixOf(index), bindings)[0];
            moves.push_back(build::evaluate(build::call(move, {build::use(vertex)})));
        }
        m_joiner.defineEntry(build::function("limnMove", types::none, {vertex}), std::move(moves));
        m_joiner.defineEntry(build::function("limnCarryParameters", types::none), std::move(m_copies));
        return finish();
    }

    Program fragment(bool cutsWhole) {
        const VariableRef fragment = build::parameter("f", engine::typeNamed("Fragment"), Storage::InOut);
        const VariableRef color = build::local("color", types::vector(4));
        std::vector<Statement> body{build::declare(color, build::constant(color->type))};
        if (m_recipe.features.testFlag(ProbeFeature::Shape)) {
            body.push_back(build::evaluate(callEngine("limnNoteSurface", {build::use(fragment)})));
        } else {
            if (cutsWhole)
                body.push_back(build::evaluate(callEngine("limnWholeCut")));
            for (size_t index = 0; index < m_recipe.layers.size(); ++index)
                shade(index, fragment, color, body);
        }
        body.push_back(build::returning(build::use(color)));
        m_joiner.defineEntry(build::function("limnShade", color->type, {fragment}), std::move(body));
        return finish();
    }

private:
    Program finish() {
        Program program = m_joiner.finish();
        if (std::ranges::any_of(m_recipe.layers, [](const Layer& layer) { return layer.pass().loops != Loops::None; }))
            limitIterations(program, limits::loopIterations);
        return program;
    }

    void shade(size_t index, const VariableRef& fragment, const VariableRef& color, std::vector<Statement>& body) {
        const Layer& layer = m_recipe.layers[index];
        if (layer.pass().program || (layer.role == Layer::Role::Shape && !layer.pass().needs.testFlag(Need::Discard)))
            return;
        const Program& code = *layer.effect->code->fragment;
        const PassCode& pass = layer.effect->code->passes[layer.passIndex];
        const bool isBase = layer.role == Layer::Role::Base;
        if (pass.surface && layer.role <= Layer::Role::Base && !(m_recipe.isProbe() && m_recipe.shows(index))) {
            const FunctionRef values = m_joiner.add(code, {pass.surface->values}, prefixOf(index), bind(index))[0];
            Expression surface = build::call(values, {build::use(fragment)});
            return body.push_back(isBase ? keepValues(std::move(surface)) : build::evaluate(std::move(surface)));
        }
        std::vector<FunctionRef> functions{pass.shade};
        if (const FunctionRef baseColor = isBase ? ownFunction(code, fragmentSignature("baseColor")) : nullptr)
            functions.push_back(baseColor);
        functions = m_joiner.add(code, functions, prefixOf(index), bind(index));
        const auto asSurfaceColor = [](Expression value) {
            return build::evaluate(build::assign(engineVariable("limnSurfaceColor"), std::move(value)));
        };
        Expression call = build::call(functions[0], {build::use(fragment)});
        if (m_recipe.isProbe() && m_recipe.shows(index))
            call = callEngine("limnReturned", {build::integer(int(index)), call});
        body.push_back(isBase ? asSurfaceColor(call) : blended(layer.role, color, call));
        if (functions.size() > 1)
            body.push_back(asSurfaceColor(build::call(functions[1], {build::use(fragment)})));
    }

    /// For `surfaceColor` and `limnSurfaceValue` in the layers after it.
    Statement keepValues(Expression surface) const {
        const VariableRef kept = build::local("surface", surface.type);
        const auto member = [&](const QString& name) { return build::field(build::use(kept), name); };
        std::vector<Statement> body{
            build::declare(kept, std::move(surface)),
            build::evaluate(build::assign(engineVariable("limnSurfaceColor"),
                                          build::construct(types::vector(4), {member("color"), member("alpha")})))};
        const int count = readsSurfaceValues(m_recipe) ? int(surfaceMembers().size()) : 0;
        for (int place = 0; place < count; ++place)
            body.push_back(build::evaluate(callEngine(
                "limnKeepValue",
                {build::integer(place), build::convert(member(surfaceMembers()[place]->name), types::vector(3))})));
        return build::block(std::move(body));
    }

    VariableRef uniform(const QString& name, const Type& type) {
        return m_joiner.declare(build::global(name, type, Storage::Uniform));
    }

    VariableRef carried(const QString& name, const Type& type) {
        const Type carrier = type == types::boolean ? types::integer : type;
        const VariableRef varying =
            m_joiner.declare(build::global('v' + name, carrier, m_isVertex ? Storage::Out : Storage::In, {"flat"}));
        if (!m_isVertex)
            return m_joiner.declare(build::global(name, type), {build::convert(build::use(varying), type)});
        VariableRef source = uniform(name, type);
        m_copies.push_back(
            build::evaluate(build::assign(build::use(varying), build::convert(build::use(source), carrier))));
        return source;
    }

    UniformBinding bindSetTexture(const QString& name, bool isMapped) {
        UniformBinding binding{uniform(name, Type::opaque("sampler2D")), build::boolean(true)};
        if (isMapped)
            binding.mapping = {build::use(uniform(name + "_limnTurn", types::vector(4))),
                               build::use(uniform(name + "_limnShift", types::vector(3)))};
        return binding;
    }

    VariableRef bindVarying(const Layer& layer, const Variable& varying, const QString& name) {
        if (layer.pass().vertexFunction.isEmpty())
            return m_joiner.declare(build::global(name, varying.type), {build::constant(varying.type)});
        const bool isFlat = varying.type.isInteger() || varying.qualifiers.contains("flat");
        return m_joiner.declare(build::global(name, varying.type, m_isVertex ? Storage::Out : Storage::In,
                                              isFlat ? QStringList{"flat"} : QStringList()));
    }

    UniformBindings bind(size_t layerIndex) {
        const Layer& layer = m_recipe.layers[layerIndex];
        const std::vector<Parameter>& parameters = layer.effect->parameters;
        // Unset textures of one color go by the first one's name, and so take one of the driver's units between them.
        const bool sharesUnits =
            std::ranges::count(parameters, Parameter::Type::Texture, &Parameter::type) > limits::textures;
        std::vector<const Parameter*> unset;
        UniformBindings bindings;
        for (size_t index = 0; index < parameters.size(); ++index) {
            const Parameter& parameter = parameters[index];
            const QString name = prefixOf(layerIndex) + parameter.name;
            UniformBinding binding;
            if (layer.values.folded.has(index)) {
                binding.variable =
                    m_joiner.declareConstant(name, parameter, shaderValue(parameter, {parameter.initial}, 1));
            } else if (parameter.type != Parameter::Type::Texture) {
                binding.variable =
                    layerIndex < m_carried ? carried(name, typeOf(parameter)) : uniform(name, typeOf(parameter));
            } else if (layer.values.textures.has(index)) {
                binding = bindSetTexture(name, layer.values.mapped.has(index));
            } else {
                const auto first = std::ranges::find(unset, parameter.initial, &Parameter::initial);
                binding.variable = sharesUnits && first != unset.end() ? bindings[(*first)->name].variable
                                                                       : uniform(name, typeOf(parameter));
                binding.isSet = build::boolean(false);
                unset.push_back(&parameter);
            }
            bindings[parameter.name] = std::move(binding);
        }
        for (const VariableRef& varying :
             layer.effect->code ? varyingsOf(*layer.effect->code->fragment) : varyingsPassedBy(layer))
            bindings[varying->name].variable = bindVarying(layer, *varying, prefixOf(layerIndex) + varying->name);
        for (const Buffer& buffer : layer.effect->buffers)
            bindings[buffer.name].variable = uniform(prefixOf(layerIndex) + buffer.name, Type::opaque("sampler2D"));
        return bindings;
    }

    const Recipe& m_recipe;
    size_t m_carried;
    bool m_isVertex;
    LayerJoiner m_joiner;
    std::vector<Statement> m_copies; ///< Of the carried parameters, to the vertex's outputs.
};

} // namespace

bool readsSurfaceValues(const Recipe& recipe) {
    const Symbol reader = engine::allNames()->find<FunctionRef>("limnSurfaceValue");
    return std::ranges::any_of(recipe.layers, [&](const Layer& layer) {
        const auto& code = layer.effect->code;
        return code && layer.pass().needs.testFlag(Need::SurfaceColor) &&
               reachedFrom(*code->fragment, {code->passes[layer.passIndex].shade}).has(reader);
    });
}

Program vertexCodeOf(const Recipe& recipe, bool carries) {
    return StageBuilder(recipe, carries, true).vertex();
}

Program fragmentCodeOf(const Recipe& recipe, bool carries, bool cutsWhole) {
    return StageBuilder(recipe, carries, false).fragment(cutsWhole);
}

} // namespace limn
