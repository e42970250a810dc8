#include "core/export/bake/Inputs.h"

#include "core/codegen/RecipeCode.h"
#include "core/effect/Engine.h"
#include "core/effect/SurfaceMembers.h"

#include <span>

namespace limn::bake {
namespace {

using namespace shader;

/// The inputs of a value: of each field if it is a struct or an array of them, or else of the whole.
using Flow = std::vector<Inputs>;

Inputs merged(const Flow& flow) {
    Inputs all;
    for (const Inputs part : flow)
        all |= part;
    return all;
}

Flow with(Flow flow, Inputs more) {
    for (Inputs& part : flow)
        part |= more;
    return flow;
}

Flow blank(const Type& type) {
    return Flow(type.kind == Type::Kind::Struct ? type.structure->fields.size() : 1);
}

size_t placeOf(const Type& structure, const QString& field) {
    const std::vector<VariableRef>& fields = structure.structure->fields;
    return std::ranges::find(fields, field, &Variable::name) - fields.begin();
}

/// By the hints of the engine's declarations.
Inputs hinted(const Uses& uses) {
    const Needs needs = engine::needsOf(uses, false);
    return Inputs()
        .setFlag(Input::View, engine::readsView(uses))
        .setFlag(Input::Light, needs.testFlag(Need::Lighting))
        .setFlag(Input::Scene,
                 needs.testAnyFlags(Need::SceneColor | Need::SceneBlur | Need::SceneDepth | Need::Reflection))
        .setFlag(Input::Mesh, needs.testAnyFlags(Need::Edges | Need::SmoothNormals));
}

/// One of the engine's structs, as the engine fills it.
Flow filled(const Type& type, Inputs otherwise) {
    static const QHash<QString, Inputs> known{{"world", Input::Place},
                                              {"normal", Input::Orientation},
                                              {"tangent", Input::Orientation},
                                              {"smoothNormal", Input::Orientation | Input::Computed},
                                              {"scale", Input::Orientation | Input::Computed},
                                              {"toWorld", Input::Place | Input::Computed},
                                              {"id", Input::Place | Input::Computed},
                                              {"uv", Input::Uv | Input::Computed},
                                              {"color", Input::Colors | Input::Computed},
                                              {"front", Input::Side | Input::Computed},
                                              {"time", Input::Time | Input::Computed},
                                              {"shift", {}},
                                              {"custom", {}}};
    Flow flow;
    for (const VariableRef& field : type.structure->fields) {
        Uses uses;
        uses.fields = {field};
        flow.push_back(known.value(field->name, (engine::readsView(uses) ? Input::View : otherwise) | Input::Computed));
    }
    return flow;
}

/// Runs code on inputs in place of values. A variable only ever gains inputs, so both sides of a branch can run.
class Tracer {
public:
    /// Returns what becomes of the entry's parameter.
    Flow trace(const Program& program, const QString& entry, const Flow& argument) {
        Frame outer;
        m_frame = &outer;
        FunctionRef function;
        for (const Statement& item : program.items) {
            if (item.function && !item.statements.empty())
                m_bodies[item.function.get()] = &item.statements.front();
            if (item.function && item.function->name == entry)
                function = item.function;
            if (item.variable)
                run(item);
        }
        Flow result = enter(function, {argument}).locals[function->parameters[0].get()];
        m_frame = nullptr;
        return result;
    }

    /// What a material that lights itself gave.
    Inputs finishedColor() const { return merged(m_globals.value("limnSurfaceColor")); }
    /// Past this, loops were not followed to their end.
    bool isExhausted() const { return m_steps > mostSteps; }

    SurfaceInputs found;

private:
    static constexpr int mostSteps = 2'000'000;

    struct Frame {
        std::map<const Variable*, Flow> locals;
        Flow returned;
        Inputs control; ///< What decides whether the present statement runs.
        Inputs jumps;   ///< What has decided a return, a break or a continue.
        int changes = 0;
    };

    Inputs control() const { return m_frame->control | m_frame->jumps; }

    static Flow initial(const Variable& variable) {
        if (variable.origin == Origin::Language && variable.storage != Variable::Storage::Constant)
            return {(variable.name == "gl_FrontFacing" ? Input::Side : Input::View) | Input::Computed};
        if (variable.origin == Origin::Host && variable.type.isStruct())
            return filled(variable.type, Input::Light);
        return with(blank(variable.type), variable.isGlobal ? Input::Computed : Inputs());
    }

    /// Globals go by name, which joins a varying's two stages.
    Flow& slot(const Variable& variable) {
        Flow& flow = variable.isGlobal ? m_globals[variable.name] : m_frame->locals[&variable];
        if (flow.empty())
            flow = initial(variable);
        return flow;
    }

    static bool join(std::span<Inputs> into, const Flow& from) {
        bool grew = false;
        for (size_t part = 0; part < into.size(); ++part) {
            const Inputs both = into[part] | (into.size() == from.size() ? from[part] : merged(from));
            grew = std::exchange(into[part], both) != both || grew;
        }
        return grew;
    }

    void store(const Expression& target, Flow value) {
        const Expression* field = nullptr; // the one nearest to the variable
        for (const Expression* part = &target; part->isPart(); part = part->operands.data()) {
            if (part->kind == Expression::Kind::Index)
                value = with(value, merged(evaluate(part->operands[1])));
            if (part->kind == Expression::Kind::Field)
                field = part;
        }
        const VariableRef& variable = target.whole().variable;
        if (!variable)
            return;
        const std::span<Inputs> whole = slot(*variable);
        if (join(field ? whole.subspan(placeOf(field->operands[0].type, field->text), 1) : whole, value))
            ++(variable->isGlobal ? m_globalChanges : m_frame->changes);
    }

    Frame enter(const FunctionRef& function, const std::vector<Flow>& arguments) {
        Frame frame{.returned = blank(function->returned), .control = control()};
        Frame* const caller = std::exchange(m_frame, &frame);
        for (size_t index = 0; index < arguments.size(); ++index)
            join(slot(*function->parameters[index]), arguments[index]);
        run(*m_bodies.value(function.get()));
        m_frame = caller;
        return frame;
    }

    Inputs callBuiltIn(const Expression& call, const std::vector<Flow>& arguments) {
        const Function& function = *call.function;
        if (function.origin == Origin::Host && function.name == "limnKeepValue")
            found.members[surfaceMembers()[size_t(call.operands[0].number)]->name] = merged(arguments[1]);
        Uses uses;
        uses.add(Symbol(call.function));
        Inputs all = hinted(uses) | Input::Computed;
        for (const Flow& argument : arguments)
            all |= merged(argument);
        // The slope of a position is the same wherever the object stands.
        if (function.origin == Origin::Language && function.name.startsWith("dFd") &&
            call.operands[0].kind == Expression::Kind::Field && merged(arguments[0]) == Input::Place)
            return Input::Orientation | Input::Computed;
        return all;
    }

    Flow call(const Expression& call) {
        std::vector<Flow> arguments;
        arguments.reserve(call.operands.size());
        for (const Expression& operand : call.operands)
            arguments.push_back(evaluate(operand));
        const bool isOwn = m_bodies.contains(call.function.get());
        Frame callee = isOwn ? enter(call.function, arguments) : Frame{.returned = {callBuiltIn(call, arguments)}};
        for (size_t index = 0; index < arguments.size(); ++index)
            if (call.writes(index))
                store(call.operands[index],
                      isOwn ? callee.locals[call.function->parameters[index].get()] : with(callee.returned, control()));
        return callee.returned;
    }

    /// The operands after the first run only if that one says so.
    Flow choose(const Expression& choice) {
        const Inputs condition = merged(evaluate(choice.operands[0]));
        const Inputs before = std::exchange(m_frame->control, m_frame->control | condition);
        Flow flow = with(blank(choice.type), condition);
        for (const Expression& operand : std::span(choice.operands).subspan(1))
            join(flow, evaluate(operand));
        m_frame->control = before;
        return flow;
    }

    Flow evaluate(const Expression& expression) {
        using Kind = Expression::Kind;
        const std::vector<Expression>& operands = expression.operands;
        ++m_steps;
        if (expression.kind == Kind::Variable)
            return slot(*expression.variable);
        if (expression.kind == Kind::Call)
            return call(expression);
        if (expression.kind == Kind::Conditional || expression.text == "&&" || expression.text == "||")
            return choose(expression);
        if (expression.kind == Kind::Field) {
            const Flow whole = evaluate(operands[0]);
            const bool isSplit = whole.size() == blank(operands[0].type).size();
            return {isSplit ? whole[placeOf(operands[0].type, expression.text)] : merged(whole)};
        }
        if (expression.kind == Kind::Swizzle)
            return with(evaluate(operands[0]),
                        Inputs().setFlag(Input::Computed, !QString("xyz").startsWith(expression.text)));
        if (expression.kind == Kind::Index)
            return with(evaluate(operands[0]), merged(evaluate(operands[1])));
        Flow flow{Input::Computed};
        if (expression.kind == Kind::Assignment && expression.text == "=")
            flow = evaluate(operands[1]);
        else
            for (const Expression& operand : operands)
                join(flow, evaluate(operand));
        if (!operands.empty() && expression.writes(0))
            store(operands[0], with(flow, control()));
        return flow;
    }

    void runBranches(const Statement& statement) {
        const Inputs before = m_frame->control;
        for (bool again = true; again;) {
            const int changes = m_frame->changes + m_globalChanges;
            const Inputs decided = control();
            for (const Expression& condition : statement.expressions)
                m_frame->control |= merged(evaluate(condition));
            for (const Statement& inner : statement.statements)
                run(inner);
            again = statement.isLoop() && !isExhausted() &&
                    (changes != m_frame->changes + m_globalChanges || decided != control());
        }
        m_frame->control = before;
    }

    /// Returns whether it surely leaves the function.
    bool run(const Statement& statement) {
        using Kind = Statement::Kind;
        if (statement.kind == Kind::Block || statement.kind == Kind::Group) {
            const bool hasCases = std::ranges::count(statement.statements, Kind::Case, &Statement::kind) > 0;
            return std::ranges::any_of(statement.statements,
                                       [&](const Statement& inner) { return run(inner) && !hasCases; });
        }
        if (!statement.statements.empty()) {
            runBranches(statement);
            return false;
        }
        const Flow value = statement.expressions.empty() ? Flow(1) : evaluate(statement.expressions[0]);
        if (statement.kind == Kind::Declare)
            store({.kind = Expression::Kind::Variable, .variable = statement.variable}, value);
        if (statement.kind == Kind::Discard)
            found.holes |= control() | Input::Computed;
        if (statement.kind == Kind::Return)
            join(m_frame->returned, with(value, control()));
        if (statement.kind == Kind::Return || statement.kind == Kind::Break || statement.kind == Kind::Continue)
            m_frame->jumps |= m_frame->control;
        return statement.kind == Kind::Return;
    }

    QHash<const Function*, const Statement*> m_bodies;
    QHash<QString, Flow> m_globals;
    Frame* m_frame = nullptr;
    int m_globalChanges = 0;
    int m_steps = 0;
};

} // namespace

SurfaceInputs inputsOf(const Recipe& recipe) {
    const Type vertexType = engine::typeNamed("Vertex");
    const Type fragmentType = engine::typeNamed("Fragment");
    Recipe material = recipe;
    material.layers.pop_back(); // the reader's vertex function is none of the material's
    Tracer tracer;
    // A vertex's local values are posed.
    const Flow vertex =
        tracer.trace(vertexCodeOf(material, false), "limnMove", filled(vertexType, Input::Mesh | Input::Orientation));
    Flow fragment = filled(fragmentType, Input::Mesh);
    for (const char* name : {"world", "normal", "smoothNormal", "tangent", "uv", "uv2", "color", "custom"})
        fragment[placeOf(fragmentType, name)] |= vertex[placeOf(vertexType, name)];
    tracer.trace(fragmentCodeOf(recipe, false, false), "limnShade", fragment);

    SurfaceInputs found = tracer.found;
    if (found.members.isEmpty())
        found.members = {{"color", tracer.finishedColor()}, {"alpha", tracer.finishedColor()}};
    if (tracer.isExhausted())
        for (Inputs& member : found.members)
            member |= Input::Uv | Input::Mesh | Input::Place | Input::Computed;
    found.movesVertices =
        (vertex[placeOf(vertexType, "world")] | vertex[placeOf(vertexType, "shift")]).testFlag(Input::Computed);
    return found;
}

} // namespace limn::bake
