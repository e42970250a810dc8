#include "core/dialects/limn/SurfaceLinker.h"

#include "core/effect/Engine.h"
#include "core/effect/SurfaceMembers.h"
#include "core/shader/Build.h"

namespace limn {
namespace {

using namespace shader;

/// What one surface function does.
struct Description {
    QSet<QString> assigned;
    QSet<QString> assignedByAuthor; ///< Not by a function of Limn's, which may only hand a value on.
    Needs needs;
};

Description describe(const Program& program, const Effect& effect, const FunctionRef& function) {
    const Uses reached = reachedFrom(program, {function});
    return {assignedMembers(effect, program, reached, true), assignedMembers(effect, program, reached, false),
            engine::needsOf(reached, false)};
}

/// Empty if it is opaque.
QString blendFor(const Description& surface) {
    if (surface.assignedByAuthor.contains("transmission"))
        return "refract";
    if (surface.assignedByAuthor.contains("alpha") && !surface.needs.testFlag(Need::Discard))
        return "alpha";
    // What it reads must have been drawn before it.
    return surface.needs.testAnyFlags(Need::SceneColor | Need::SceneBlur | Need::SceneDepth) ? "refract" : QString();
}

class SurfaceLinker {
public:
    SurfaceLinker(Program& program, const Effect& effect, QSet<QString> assigned)
        : m_program(program), m_effect(effect), m_assigned(std::move(assigned)) {
        for (const Statement& item : engine::surfaceLighting().items)
            foldUnassignedMembers(m_program.items.emplace_back(item), m_assigned);
    }

    void link(PassCode& pass, SurfaceCode& surface, const PassSettings& settings, const Description& description) {
        surface.isLit = settings.contains("lit") ? testOf(settings.at("lit")[0]) : build::boolean(true);
        m_functions = {{"ownSurface", surface.describe},
                       {"ownLight", surface.light},
                       {"ownAmbient", surface.ambient},
                       {"ownCut", surface.cut}};
        m_keys = {
            {"hasOwnLight", build::boolean(surface.light != nullptr)},
            {"hasOwnAmbient", build::boolean(surface.ambient != nullptr)},
            {"hasOwnCut", build::boolean(surface.cut != nullptr)},
            {"assignsNormals", build::boolean(description.assignedByAuthor.intersects({"normal", "clearcoatNormal"}))},
            {"isLit", surface.isLit},
            {"refracts", settings.contains("blend") ? refracts(settings.at("blend")[0]) : build::boolean(false)}};
        for (const Statement& item : engine::surfacePass().items)
            if (item.function && !item.statements.empty())
                addCopy(item);
        pass.shade = m_functions["shadeSurface"];
        surface.values = m_functions["cutSurface"];
    }

private:
    /// An Error if a condition has left its declaration out.
    Expression parameter(int index) const {
        const auto variable = m_program.scope->find<VariableRef>(m_effect.parameters[index].name);
        return variable && variable->storage == Variable::Storage::Uniform ? build::use(variable) : Expression();
    }

    Expression testOf(const Argument& flag) const {
        if (flag.parameter < 0)
            return build::boolean(flag.number != 0);
        Expression value = parameter(flag.parameter);
        return value.isError() ? build::boolean(m_effect.parameters[flag.parameter].initial.x != 0)
                               : build::convert(std::move(value), types::boolean);
    }

    Expression refracts(const Argument& blend) const {
        if (blend.parameter < 0)
            return build::boolean(blend.word == "refract");
        const int choice = int(m_effect.parameters[blend.parameter].choices.indexOf("refract"));
        Expression value = parameter(blend.parameter);
        return choice < 0 || value.isError() ? build::boolean(false)
                                             : build::binary("==", std::move(value), build::integer(choice));
    }

    void addCopy(Statement item) {
        const auto isOfTemplate = [](const Symbol& symbol) { return engine::fileOf(symbol).endsWith("/pass.glsl"); };
        forEachExpression(item, [&](Expression& each) {
            if (each.variable && each.variable->isGlobal && isOfTemplate(each.variable))
                each = m_keys.at(each.variable->name);
            else if (each.function && isOfTemplate(each.function))
                each.function = m_functions.value(each.function->name);
        });
        // The members that it assigns itself are never constants, so they stay.
        foldUnassignedMembers(item, m_assigned);
        m_functions[item.function->name] = item.function = std::make_shared<const Function>(*item.function);
        m_program.items.push_back(std::move(item));
    }

    Program& m_program;
    const Effect& m_effect;
    QSet<QString> m_assigned; ///< By any of the effect's surfaces, which share the lighting.
    QHash<QString, FunctionRef> m_functions;
    std::map<QString, Expression> m_keys;
};

} // namespace

Function surfaceSignature(const QString& key, const QString& name) {
    Function signature = *engine::surfacePass().scope->find<FunctionRef>("own" + key.left(1).toUpper() + key.mid(1));
    signature.name = name;
    return signature;
}

void addSurfaceLighting(Program& program, Effect& effect, std::vector<PassCode>& passes,
                        std::vector<PassSettings>& settings) {
    std::map<FunctionRef, Description> descriptions;
    QSet<QString> assigned;
    for (const PassCode& pass : passes)
        if (pass.surface && !descriptions.contains(pass.surface->describe))
            assigned |=
                (descriptions[pass.surface->describe] = describe(program, effect, pass.surface->describe)).assigned;
    if (descriptions.empty())
        return;
    SurfaceLinker linker(program, effect, assigned);
    for (size_t index = 0; index < passes.size(); ++index) {
        std::optional<SurfaceCode>& surface = passes[index].surface;
        if (!surface)
            continue;
        const Description& description = descriptions[surface->describe];
        PassSettings& keys = settings[index];
        const QString blend = blendFor(description);
        // The opacity() of an included mode knows nothing of this code, so it does not overrule it.
        if (!blend.isEmpty() && !keys.contains("blend") && !keys.contains("ownOpacity"))
            keys["blend"] = {{.word = blend}};
        effect.passes[index].needs.setFlag(Need::Tangents, description.assignedByAuthor.contains("anisotropy"));
        linker.link(passes[index], *surface, keys, description);
    }
}

} // namespace limn
