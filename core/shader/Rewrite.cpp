#include "core/shader/Rewrite.h"

#include "core/shader/Accesses.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"

#include <map>

namespace limn::shader {
namespace {

using Kind = Expression::Kind;
using Storage = Variable::Storage;

void substitute(Statement& statement, const VariableRef& variable, const Expression& by) {
    forEachExpression(statement, [&](Expression& each) {
        if (each.variable == variable)
            each = by;
    });
}

/// Copies functions on the way down from the roots, each once for each key.
template <class Key>
class Copier {
public:
    explicit Copier(Program& program) : m_program(program) {}

    /// `change` gets the copy's definition and its signature.
    FunctionRef copyOf(const FunctionRef& function, const Key& key,
                       const std::function<void(Statement&, Function&)>& change) {
        if (const auto known = m_copies.find({function, key}); known != m_copies.end())
            return known->second;
        Statement copy = *m_program.definitionOf(function);
        Function signature = *function;
        change(copy, signature);
        copy.function = std::make_shared<const Function>(std::move(signature));
        return m_copies[{function, key}] = m_made.emplace_back(std::move(copy)).function;
    }

    void finish(const std::vector<Symbol>& roots) {
        std::ranges::move(m_made, std::back_inserter(m_program.items));
        m_program = inOrderOfUse(std::move(m_program), roots);
    }

private:
    Program& m_program;
    std::map<std::pair<FunctionRef, Key>, FunctionRef> m_copies;
    std::vector<Statement> m_made;
};

bool isSampler(const VariableRef& variable) {
    return variable->type.kind == Type::Kind::Opaque;
}

void bindSamplers(Expression& call, Copier<std::vector<VariableRef>>& copier) {
    if (!call.function || call.function->origin != Origin::Own ||
        std::ranges::none_of(call.function->parameters, isSampler))
        return;
    std::vector<VariableRef> given;
    for (const Expression& operand : call.operands) {
        if (operand.type.kind == Type::Kind::Opaque && !operand.variable)
            throw Inexpressible{call.place.line, "sampler2D[]"};
        given.push_back(operand.type.kind == Type::Kind::Opaque ? operand.variable : nullptr);
    }
    call.function = copier.copyOf(call.function, given, [&](Statement& definition, Function& signature) {
        for (size_t at = 0; at < given.size(); ++at)
            if (given[at])
                substitute(definition, signature.parameters[at], build::use(given[at]));
        std::erase_if(signature.parameters, isSampler);
        forEachExpression(definition, [&](Expression& each) { bindSamplers(each, copier); });
    });
    std::erase_if(call.operands, [](const Expression& operand) { return operand.type.kind == Type::Kind::Opaque; });
}

/// `INV_VIEW_MATRIX` as `invViewMatrix`.
QString inCamelCase(const QString& name) {
    QString made;
    for (const QString& word : name.toLower().split('_', Qt::SkipEmptyParts))
        made += made.isEmpty() ? word : word[0].toUpper() + word.mid(1);
    return made;
}

class GlobalPasser {
public:
    GlobalPasser(const Program& program, std::function<bool(const Variable&)> isPassed)
        : m_isPassed(std::move(isPassed)), m_written(Accesses(program).written) {}

    void addHelper(Statement& item) {
        const std::vector<VariableRef> globals = handOn(item);
        if (globals.empty())
            return;
        Function signature = *item.function;
        for (const VariableRef& global : globals) {
            const QString name = global->origin == Origin::Own ? global->name : inCamelCase(global->name);
            signature.parameters.push_back(build::parameter(
                name, global->type,
                m_written.contains(global.get()) && global->origin == Origin::Own ? Storage::InOut : Storage::In));
            substitute(item, global, build::use(signature.parameters.back()));
        }
        item.function =
            (m_changed[item.function] = {std::make_shared<const Function>(std::move(signature)), globals}).first;
    }

    /// `declarations` are those of the passed globals that it reaches, in their order.
    void addRoot(Statement& item, const std::vector<Statement>& declarations) {
        std::vector<Statement>& body = item.statements[0].statements;
        body.insert(body.begin(), declarations.begin(), declarations.end());
        handOn(item);
        for (Statement& declaration : std::span(body).first(declarations.size())) {
            const VariableRef global = declaration.variable;
            declaration.variable = build::local(global->name, global->type);
            substitute(item, global, build::use(declaration.variable));
        }
    }

private:
    /// Gives its calls their further arguments. Returns the globals that it then names.
    std::vector<VariableRef> handOn(Statement& item) {
        forEachExpression(item, [this](Expression& each) {
            if (const auto changed = m_changed.find(each.function); changed != m_changed.end()) {
                each.function = changed->second.first;
                std::ranges::transform(changed->second.second, std::back_inserter(each.operands), build::use);
            }
        });
        std::vector<VariableRef> globals;
        forEachExpression(item, [&](const Expression& each) {
            if (each.variable && each.variable->isGlobal && m_isPassed(*each.variable) &&
                std::ranges::count(globals, each.variable) == 0)
                globals.push_back(each.variable);
        });
        return globals;
    }

    std::function<bool(const Variable&)> m_isPassed;
    QSet<const Variable*> m_written;
    std::map<FunctionRef, std::pair<FunctionRef, std::vector<VariableRef>>> m_changed;
};

bool takesGradients(const Expression& expression) {
    const QString name = builtInCalledBy(expression);
    return name == "texture" || name == "textureOffset" || isDerivative(expression);
}

bool variesInLength(const Statement& loop) {
    bool leavesEarly = false;
    forEachStatement(loop, [&](const Statement& each) {
        leavesEarly = leavesEarly || each.kind == Statement::Kind::Break || each.kind == Statement::Kind::Continue ||
                      each.kind == Statement::Kind::Return;
    });
    const Expression& condition = loop.expressions[0];
    return leavesEarly || loop.kind != Statement::Kind::For || condition.kind != Kind::Binary ||
           !condition.operands[0].variable || !condition.operands[0].type.isInteger() ||
           !isConstant(condition.operands[1]);
}

class GradientRemover {
public:
    explicit GradientRemover(Program& program) : copier(program) {
        for (const Statement& item : program.items)
            forEachExpression(item, [&](const Expression& each) {
                if (takesGradients(each) || m_takers.contains(each.function.get()))
                    m_takers << item.function.get();
            });
        m_takers.remove(nullptr);
    }

    void clear(Statement& statement) {
        forEachExpression(statement, [this](Expression& each) {
            const QString name = builtInCalledBy(each);
            if (m_takers.contains(each.function.get())) {
                each.function = copier.copyOf(each.function, true, [this](Statement& definition, Function& signature) {
                    signature.name += "WithoutGradients";
                    clear(definition);
                });
            } else if (takesGradients(each) && name.startsWith("texture")) {
                each.operands.resize(name == "texture" ? 2 : 3); // without a bias
                each.operands.insert(each.operands.begin() + 2, build::literal(0));
                each = callNamed(name == "texture" ? "textureLod" : "textureLodOffset", each.type,
                                 std::move(each.operands));
            } else if (takesGradients(each)) {
                each = build::constant(each.type);
            }
        });
    }

    Copier<bool> copier;

private:
    QSet<const Function*> m_takers;
};

} // namespace

Program inOrderOfUse(Program program, const std::vector<Symbol>& roots) {
    const Uses reached = reachedFrom(program, roots);
    QHash<const void*, Statement*> waiting;
    for (Statement& item : program.items)
        if (reached.has(declaredBy(item)) && (!item.function || !item.statements.empty()))
            waiting[addressOf(declaredBy(item))] = &item;
    Program ordered{.scope = program.scope};
    const std::function<void(const void*)> add = [&](const void* symbol) {
        Statement* item = waiting.take(symbol);
        if (!item)
            return;
        Uses uses;
        uses.add(*item);
        for (const Symbol& used : uses.symbols)
            add(addressOf(used));
        ordered.items.push_back(std::move(*item));
    };
    std::vector<std::pair<int, const void*>> ranked;
    ranked.reserve(program.items.size());
    for (const Statement& item : program.items) {
        const bool isInterface = item.variable && item.variable->storage >= Storage::Uniform;
        ranked.emplace_back(isInterface      ? int(item.variable->storage != Storage::Uniform)
                            : item.structure ? 2
                                             : 3,
                            addressOf(declaredBy(item)));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    for (const auto& [rank, symbol] : ranked)
        add(symbol);
    return ordered;
}

void replaceVariable(Program& program, const VariableRef& variable, const Expression& by) {
    for (Statement& item : program.items)
        substitute(item, variable, by);
}

Expression callNamed(const QString& name, const Type& returned, std::vector<Expression> arguments) {
    Function function{.name = name, .returned = returned, .origin = Origin::Language};
    for (const Expression& argument : arguments)
        function.parameters.push_back(build::parameter({}, argument.type));
    return build::call(std::make_shared<const Function>(std::move(function)), std::move(arguments));
}

void removeSamplerParameters(Program& program, const std::vector<Symbol>& roots) {
    Copier<std::vector<VariableRef>> copier(program);
    for (Statement& item : program.items)
        if (!item.function || std::ranges::none_of(item.function->parameters, isSampler))
            forEachExpression(item, [&](Expression& each) { bindSamplers(each, copier); });
    copier.finish(roots);
}

void passGlobals(Program& program, const std::vector<Symbol>& roots,
                 const std::function<bool(const Variable&)>& isPassed) {
    std::map<Symbol, std::vector<Statement>> declarations;
    for (const Symbol& root : roots) {
        const Uses reached = reachedFrom(program, {root});
        std::ranges::copy_if(program.items, std::back_inserter(declarations[root]), [&](const Statement& item) {
            return item.variable && reached.has(item.variable) && isPassed(*item.variable);
        });
    }
    GlobalPasser passer(program, isPassed);
    for (Statement& item : program.items)
        if (item.function && !declarations.contains(item.function))
            passer.addHelper(item);
    for (Statement& item : program.items)
        if (item.function && declarations.contains(item.function))
            passer.addRoot(item, declarations[item.function]);
    program = inOrderOfUse(std::move(program), roots);
}

void useCommonSpellings(Program& program) {
    forEachExpression(program, [](Expression& each) {
        if (each.kind == Kind::Binary && each.text == "^^")
            each.text = "!=";
        QString name = builtInCalledBy(each);
        if (name.startsWith("noise"))
            each = build::constant(each.type);
        if (!name.startsWith("texture") || (!name.contains("2D") && !name.contains("Proj")))
            return;
        if (Expression& at = each.operands[1]; name.contains("Proj"))
            at = build::binary("/", build::swizzle(at, "xy"), build::swizzle(at, at.type.rows == 3 ? "z" : "w"));
        each = callNamed(name.remove("2D").remove("Proj"), each.type, std::move(each.operands));
    });
}

void removeGradients(Program& program, const FunctionRef& vertexEntry, const std::vector<Symbol>& roots) {
    GradientRemover remover(program);
    for (Statement& item : program.items)
        forEachStatement(item, [&](Statement& each) {
            if ((each.isLoop() && variesInLength(each)) || (each.function && each.function == vertexEntry))
                remover.clear(each);
        });
    remover.copier.finish(roots);
}

} // namespace limn::shader
