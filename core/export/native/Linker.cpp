#include "core/export/native/Linker.h"

#include "core/effect/Engine.h"
#include "core/effect/Hints.h"
#include "core/effect/SurfaceMembers.h"
#include "core/export/LookQueries.h"
#include "core/frame/Lighting.h"
#include "core/shader/Accesses.h"
#include "core/shader/Build.h"
#include "core/shader/Simplify.h"

namespace limn::native {
namespace {

using namespace shader;
using Role = Layer::Role;
using Statements = std::vector<Statement>;

Statement assignment(Expression target, Expression value) {
    return build::evaluate(build::assign(std::move(target), std::move(value)));
}

bool readsLight(const Program& program, const FunctionRef& function) {
    const Uses uses = reachedFrom(program, {function});
    const auto isOfLight = [](const VariableRef& field) {
        return field->name.startsWith("sun") || field->name == "skyColor" || field->name == "groundColor";
    };
    return engine::needsOf(uses, false).testFlag(Need::Lighting) || std::ranges::any_of(uses.fields, isOfLight);
}

/// A layer's first member switches it on, and the others count only then.
QStringList membersAmong(const QSet<const Variable*>& varying) {
    QStringList members;
    QHash<QString, bool> layerIsOn{{"", true}, {"Reflection", true}};
    for (const VariableRef& member : surfaceMembers()) {
        const QString layer = hintIn(member->documentation, "group").value_or(QString());
        const bool varies = varying.contains(member.get());
        layerIsOn.insert(layer, layerIsOn.value(layer, varies));
        if (layerIsOn[layer] && varies)
            members << member->name;
    }
    return members;
}

class Linker {
public:
    Linker(const Host& host, const LinkJob& job, const Light& light)
        : m_host(host), m_job(job), m_library(libraryOf(host, job.kind)), m_own(job.parts),
          m_program(m_own.program), m_made{.flags = job.flags} {
        const auto scaled = [](const Color& color, double by) { return glm::dvec3(color.linear()) * by; };
        m_lights = {{"projectSunDirection", sunDirection(light)},
                    {"projectSunColor", scaled(light.sunColor, light.sunIntensity)},
                    {"projectSky", scaled(light.skyColor, light.ambientIntensity)},
                    {"projectGround", scaled(light.groundColor, light.ambientIntensity)}};
        for (const char* name : {"Fragment", "Vertex", "Surface", "Light", "Lamp", "Silhouette"})
            m_how.openStructures << engine::typeNamed(name).structure.get();
        for (size_t index = 0; index < job.parts.size(); ++index)
            addPart(job.parts[index], m_own.passes[index]);
        if (!job.libraryFunction.isEmpty())
            m_hooks["ownShade"] = {m_library.scope->find<FunctionRef>(job.libraryFunction)};
    }

    Linked run() {
        addLibrary();
        if (m_job.kind == ShaderKind::Material)
            for (const VariableRef& member : surfaceMembers())
                m_how.keptFields << member.get();
        simplify(m_program, m_how);
        answerWhatVaries();
        m_how.keptFields = m_host.id == godotHost().id ? QSet<const Variable*>() : m_made.keptFields();
        simplify(m_program, m_how);
        if (m_made.entry("light"))
            carryToLight();
        return finish();
    }

private:
    void setFlag(const QString& name, bool on) {
        if (on)
            m_made.flags << name;
    }

    void hook(const QString& name, const FunctionRef& function) {
        if (!function)
            return;
        m_hooks[name].push_back(function);
        m_made.needs |= engine::needsOf(reachedFrom(m_program, {function}), m_job.kind == ShaderKind::Screen);
    }

    void addSurface(const SurfaceCode& surface, bool lit) {
        hook("ownSurface", surface.describe);
        hook("ownCut", surface.cut);
        hook("ownLight", lit ? surface.light : nullptr);
        hook("ownAmbient", lit ? surface.ambient : nullptr);
        setFlag("isSurface", true);
        setFlag("isLit", lit);
        setFlag("hasLight", lit && surface.light);
        setFlag("hasAmbient", lit && surface.ambient);
        m_made.describesWithLight = readsLight(m_program, surface.describe);
    }

    void addPainter(const Part& part, const PassCode& pass) {
        const bool isMaterial = m_job.kind == ShaderKind::Material;
        if (const auto& surface = pass.surface; surface && isMaterial) {
            const bool lit = isLitWith(*surface, *part.look) && !m_job.onlyShapes;
            const bool hasOwnLight = surface->light || surface->ambient;
            if (!lit || (m_host.lightsSurfaces && (m_host.takesOwnLight || !hasOwnLight)))
                return addSurface(*surface, lit);
        }
        hook("ownShade", pass.shade);
        m_made.describesWithLight = readsLight(m_program, pass.shade);
        setFlag("lightsItself", isMaterial && m_made.describesWithLight && m_host.lightsApart);
    }

    void addPart(const Part& part, const PassCode& pass) {
        static const std::map<Role, QString> coats{
            {Role::Over, "limnCover"}, {Role::Add, "limnGlow"}, {Role::Multiply, "limnStain"}};
        hook("ownMove", pass.move);
        m_made.moves = m_made.moves || pass.move;
        setFlag("readsTangents",
                specializationOf(*part.look).tangents || part.passInfo().needs.testFlag(Need::Tangents));
        if (part.role == Role::Paint)
            return addPainter(part, pass);
        if (coats.contains(part.role)) {
            hook("ownCoats", pass.shade);
            m_blends[pass.shade] = m_library.scope->find<FunctionRef>(coats.at(part.role));
        } else if (part.passInfo().needs.testFlag(Need::Discard)) {
            hook("ownShapes", pass.surface ? pass.surface->values : pass.shade);
        }
    }

    Statements carryVaryings(bool sends) {
        Statements copies;
        for (const auto& [plain, isFlat] : m_own.varyings) {
            VariableRef& sent = m_sent[plain];
            if (!sent) {
                sent =
                    build::global(prefixed("limnSent", plain->name) +
                                      (m_sent.size() > 1 ? QString::number(m_sent.size()) : QString()),
                                  plain->type, Variable::Storage::InOut, isFlat ? QStringList{"flat"} : QStringList());
                m_added.push_back(build::declare(sent));
            }
            copies.push_back(assignment(build::use(sends ? sent : plain), build::use(sends ? plain : sent)));
        }
        return copies;
    }

    /// A hook that is a statement stands for any number of calls.
    void expandHook(Statement& statement) {
        const FunctionRef called =
            statement.kind == Statement::Kind::Evaluate ? statement.expressions[0].function : nullptr;
        if (!called || called->origin != shader::Origin::Host ||
            (!called->name.startsWith("own") && !called->name.endsWith("Varyings")))
            return;
        const std::vector<Expression> arguments = statement.expressions[0].operands;
        Statements calls =
            called->name.startsWith("own") ? Statements() : carryVaryings(called->name.startsWith("send"));
        for (const FunctionRef& function : m_hooks.value(called->name))
            calls.push_back(build::evaluate(
                called->name == "ownCoats"
                    ? build::call(m_blends[function], {arguments[1], build::call(function, {arguments[0]})})
                    : build::call(function, arguments)));
        statement = build::group(std::move(calls));
    }

    FunctionRef definitionOf(const Function& wanted) const {
        for (const FunctionRef& function : m_library.scope->functions(wanted.name))
            if (function->takesSameTypes(wanted))
                return function;
        return nullptr;
    }

    Expression valueOf(const Expression& use) const {
        static const QHash<QString, QString> replacements{{"gl_FragCoord", "limnFragCoord"},
                                                          {"gl_FrontFacing", "limnFrontFacing"}};
        const Variable& variable = *use.variable;
        if (replacements.contains(variable.name) || variable.name == "limnSurfaceColor")
            return build::use(m_library.scope->find<VariableRef>(replacements.value(variable.name, variable.name)));
        if (const auto light = m_lights.find(variable.name); light != m_lights.end())
            return build::constant(variable.type, std::array{light->second.x, light->second.y, light->second.z});
        const bool isFlag =
            variable.type == types::boolean && variable.name[0].isLower() && variable.origin == shader::Origin::Host;
        return isFlag ? build::boolean(m_made.flags.contains(variable.name)) : use;
    }

    void resolve(Expression& each) const {
        if (each.variable && each.variable->origin != shader::Origin::Own) {
            each = valueOf(each);
        } else if (each.kind == Expression::Kind::Field && each.operands[0].type == engine::typeNamed("LimnValues") &&
                   each.operands[0].variable) {
            each = build::call(*m_library.scope, prefixed("host", each.text));
        } else if (each.function == engine::surfaceTypes().items.back().function) {
            each.function = m_own.defaultSurface;
        } else if (each.function && each.function->origin == shader::Origin::Host &&
                   each.function->name.startsWith("own")) {
            const std::vector<FunctionRef> functions = m_hooks.value(each.function->name);
            each = functions.empty() ? build::constant(each.type) : build::call(functions[0], std::move(each.operands));
        } else if (each.function && each.function->origin == shader::Origin::Host) {
            each.function = definitionOf(*each.function);
        }
    }

    void addLibrary() {
        static const QStringList entries{"vertex", "fragment", "light", "limnVertex", "limnFragment", "limnScreen"};
        const bool hasLight = m_made.flags.contains("hasLight") || m_made.flags.contains("lightsItself");
        for (Statement item : m_library.items) {
            forEachStatement(item, [this](Statement& each) { expandHook(each); });
            if (item.function && entries.contains(item.function->name)) {
                Function entry = *item.function;
                // Godot finds its own by their names. Another engine's get the prefix of their shader.
                entry.origin = entry.name.startsWith("limn") ? shader::Origin::Own : shader::Origin::Host;
                item.function = std::make_shared<const Function>(std::move(entry));
                if (item.function->name != "light" || hasLight)
                    m_how.roots.emplace_back(item.function);
            }
            m_program.items.push_back(std::move(item));
        }
        m_program.items.insert(m_program.items.end(), m_added.begin(), m_added.end());
        forEachExpression(m_program, [this](Expression& each) { resolve(each); });
        m_made.entries = m_how.roots;
    }

    /// Returns whether any question got that answer.
    bool answer(bool wanted) {
        const QSet<const Variable*> varying = varyingFields(m_program, m_how);
        bool found = false;
        forEachExpression(m_program, [&](Expression& each) {
            if (each.function && each.function->origin == shader::Origin::Host && each.function->name == "varies" &&
                varying.contains(fieldOf(each.operands[0])) == wanted) {
                each = build::boolean(wanted);
                found = true;
            }
        });
        return found;
    }

    void answerWhatVaries() {
        // What a question guards may be all that changes another member, so those that answer no come first.
        while (answer(false))
            simplify(m_program, m_how);
        answer(true);
        if (m_job.kind != ShaderKind::Material)
            return;
        m_made.members << "alpha";
        if (m_job.onlyShapes)
            return;
        m_made.members << "emission";
        if (m_made.flags.contains("isLit")) // engines have other defaults for these
            m_made.members << "color"
                           << "metallic"
                           << "roughness"
                           << "normal" << membersAmong(varyingFields(m_program, m_how));
        m_made.members.removeDuplicates();
    }

    /// In Godot, only varyings reach from fragment() to light().
    void carryToLight() {
        const Uses inLight = reachedFrom(m_program, {m_made.entry("light")});
        const Accesses inFragment(inOrderOfUse(m_program, {m_made.entry("fragment")}));
        std::map<const void*, VariableRef> carriers;
        const auto carry = [&](const void* key, const QString& name, const Expression& place, bool sends) {
            VariableRef& carrier = carriers[key];
            const Type type = place.type == types::boolean ? types::real : place.type;
            if (!carrier)
                m_added.push_back(
                    build::declare(carrier = build::global(prefixed("lit", name), type, Variable::Storage::InOut)));
            return sends ? assignment(build::use(carrier), build::convert(place, type))
                         : assignment(place, build::convert(build::use(carrier), place.type));
        };
        const auto copies = [&](const Expression& call, bool sends) {
            Statements all;
            for (const Expression& whole : call.operands)
                for (const VariableRef& field : whole.type.structure->fields)
                    if (inLight.has(field))
                        all.push_back(carry(field.get(), field->name, build::field(whole, field->name), sends));
            for (const Statement& item : m_own.program.items)
                if (item.variable && inLight.has(item.variable) && inFragment.written.contains(item.variable.get()))
                    all.push_back(carry(item.variable.get(), item.variable->name, build::use(item.variable), sends));
            return all;
        };
        m_added.clear();
        expandCarriers(copies);
        m_program.items.insert(m_program.items.end(), m_added.begin(), m_added.end());
    }

    void expandCarriers(const std::function<Statements(const Expression&, bool)>& copies) {
        for (Statement& item : m_program.items)
            forEachStatement(item, [&](Statement& each) {
                const FunctionRef called =
                    each.kind == Statement::Kind::Evaluate ? each.expressions[0].function : nullptr;
                if (called && called->origin == shader::Origin::Host && called->name.endsWith("Light") &&
                    called->returned == types::none)
                    each = build::group(copies(each.expressions[0], called->name.startsWith("send")));
            });
    }

    Linked finish() {
        expandCarriers([](const Expression&, bool) { return Statements(); });
        simplify(m_program, m_how);
        useCommonSpellings(m_program);
        forEachExpression(m_program, [](const Expression& each) {
            if (each.variable &&
                (each.variable->origin == shader::Origin::Language || each.type == engine::typeNamed("LimnValues")))
                throw Inexpressible{each.place.line, each.variable->name};
        });
        const Uses reached = reachedFrom(m_program, m_how.roots);
        std::ranges::copy_if(m_own.inputs, std::back_inserter(m_made.inputs),
                             [&](const Input& input) { return reached.has(input.variable); });
        m_made.needs.setFlag(Need::Discard, reached.discards);
        // The engine's structs, which its own files declare for Limn's drivers.
        for (const char* name : {"Silhouette", "Lamp", "Vertex", "Fragment"})
            m_program.items.insert(m_program.items.begin(), build::declare(engine::typeNamed(name).structure));
        m_made.program = inOrderOfUse(std::move(m_program), m_how.roots);
        return std::move(m_made);
    }

    const Host& m_host;
    const LinkJob& m_job;
    const Program& m_library;
    OwnCode m_own;
    Program m_program;
    Linked m_made;
    Simplification m_how;
    std::map<QString, glm::dvec3> m_lights;
    QHash<QString, std::vector<FunctionRef>> m_hooks;
    std::map<FunctionRef, FunctionRef> m_blends; ///< For each coat.
    std::map<VariableRef, VariableRef> m_sent;   ///< The true varying of each of the effect's.
    Statements m_added;
};

} // namespace

FunctionRef Linked::entry(const QString& name) const {
    const auto found = std::ranges::find(entries, name, nameOf);
    return found == entries.end() ? nullptr : std::get<FunctionRef>(*found);
}

const Input* Linked::inputOf(const VariableRef& variable) const {
    const auto found = std::ranges::find(inputs, variable, &Input::variable);
    return found == inputs.end() ? nullptr : &*found;
}

bool Linked::reaches(const QString& name) const {
    const Uses uses = reachedFrom(program, entries);
    return std::ranges::count(uses.symbols, name, nameOf) > 0;
}

QSet<const Variable*> Linked::keptFields() const {
    QSet<const Variable*> fields;
    for (const QString& member : members)
        fields << engine::typeNamed("Surface").structure->field(member).get();
    return fields;
}

Linked link(const Host& host, const LinkJob& job, const Light& light) {
    return Linker(host, job, light).run();
}

} // namespace limn::native
