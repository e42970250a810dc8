#include "core/codegen/LayerJoiner.h"

#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"
#include "core/shader/Build.h"
#include "core/shader/Fold.h"
#include "core/shader/Rename.h"

namespace limn {
namespace {

using namespace shader;

/// Replaces a call of `hasTexture` or `mapUv` by its answer.
void resolveTextureQuery(Expression& call, const UniformBindings& bindings) {
    if (!call.function || call.function->origin != Origin::Host)
        return;
    const bool asksMapping = call.function->name == "mapUv";
    if (!asksMapping && call.function->name != "hasTexture")
        return;
    const UniformBinding binding = bindings.value(call.operands[0].variable->name);
    Expression result;
    if (!asksMapping)
        result = binding.variable ? binding.isSet : build::boolean(false);
    else if (binding.mapping.empty())
        result = std::move(call.operands[2]);
    else
        result = build::call(*engine::allNames(), "limnMapped",
                             {binding.mapping[0], binding.mapping[1], build::field(call.operands[1], "uv"),
                              build::field(call.operands[1], "uv2")});
    call = std::move(result);
}

} // namespace

void LayerJoiner::share(const StructureRef& structure) {
    m_program.items.push_back(build::declare(m_shared.emplace_back(structure)));
}

VariableRef LayerJoiner::declare(const VariableRef& variable, std::vector<Expression> initializer) {
    m_program.items.push_back(build::declare(variable));
    m_program.items.back().expressions = std::move(initializer);
    return variable;
}

VariableRef LayerJoiner::declareConstant(const QString& name, const Parameter& parameter, const glm::dvec4& value) {
    Variable constant = *build::global(name, typeOf(parameter), Variable::Storage::Constant);
    for (int component = 0; component < parameter.components(); ++component)
        constant.value.push_back(value[component]);
    return declare(std::make_shared<const Variable>(constant), {build::constant(constant.type, constant.value)});
}

std::vector<FunctionRef> LayerJoiner::add(const Program& code, const std::vector<FunctionRef>& functions,
                                          const QString& prefix, const UniformBindings& bindings) {
    const Uses reached = reachedFrom(code, {functions.begin(), functions.end()});
    Renamer renamer([&](const QString& name) { return prefix + name; });
    // The uniforms behind `hasTexture` and `mapUv` have their final names already.
    for (const UniformBinding& binding : bindings) {
        Uses inQueries;
        inQueries.add(binding.isSet);
        for (const Expression& part : binding.mapping)
            inQueries.add(part);
        for (const Symbol& symbol : inQueries.symbols)
            if (const auto* variable = std::get_if<VariableRef>(&symbol))
                renamer.substitute(*variable, *variable);
    }
    QSet<const void*> bound;
    for (const StructureRef& structure : m_shared) {
        renamer.keep(structure);
        bound << structure.get();
    }
    for (const Symbol& symbol : reached.symbols) {
        const auto* variable = std::get_if<VariableRef>(&symbol);
        if (!variable || !bindings.contains((*variable)->name) ||
            ((*variable)->storage != Variable::Storage::Uniform && !isVarying(**variable)))
            continue;
        // The engine has a uniform too, whose name a parameter can hide.
        if (const VariableRef to = bindings[(*variable)->name].variable; to->type == (*variable)->type) {
            renamer.substitute(*variable, to);
            bound << variable->get();
        }
    }
    for (const Statement& item : code.items) {
        if (!reached.has(declaredBy(item)) || bound.contains(addressOf(declaredBy(item))))
            continue;
        Statement& copy = m_program.items.emplace_back(item);
        forEachExpression(copy, [&](Expression& each) { resolveTextureQuery(each, bindings); });
        renamer.apply(copy);
        foldBranches(copy);
    }
    std::vector<FunctionRef> copies;
    copies.reserve(functions.size());
    for (const FunctionRef& function : functions)
        copies.push_back(renamer.copyOf(function));
    return copies;
}

void LayerJoiner::defineEntry(const FunctionRef& function, std::vector<Statement> body) {
    m_program.items.push_back(build::define(function, std::move(body)));
    m_entries.emplace_back(function);
}

Program LayerJoiner::finish() {
    return keepReached(std::move(m_program), m_entries);
}

Type typeOf(const Parameter& parameter) {
    return Type::named(parameterTypeNames()[int(parameter.type)]).value_or(Type());
}

Statement blended(Layer::Role role, const VariableRef& color, Expression layerColor) {
    using Role = Layer::Role;
    static const std::map<Role, QString> blends{{Role::Paint, "limnPaint"}, {Role::Over, "limnOver"},
                                                {Role::Add, "limnAdd"},     {Role::Multiply, "limnMultiply"},
                                                {Role::Tint, "limnTint"},   {Role::Fade, "limnFade"}};
    if (!blends.contains(role))
        return build::evaluate(std::move(layerColor));
    return build::evaluate(
        build::assign(build::use(color), build::call(*engine::allNames(), blends.at(role),
                                                     build::list(build::use(color), std::move(layerColor)))));
}

} // namespace limn
