#include "core/shader/hlsl/Handles.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"
#include "core/shader/Build.h"
#include "core/shader/Fold.h"
#include "core/shader/hlsl/Shape.h"

#include <deque>
#include <map>
#include <set>

namespace limn::shader::hlsl {
namespace {

using Kind = Expression::Kind;

constexpr int unknown = -1;

Expression handle(const Type& type, int number) {
    return build::construct(type, build::list(build::integer(number)));
}

int numberOf(const Expression& value) {
    const bool isKnown =
        value.kind == Kind::Construct && isHandle(value.type) && value.operands[0].kind == Kind::Literal;
    return isKnown ? int(value.operands[0].number) : unknown;
}

class Specializer {
public:
    Specializer(const Program& program, const HandleOf& handleOf)
        : m_handleOf(handleOf), m_written(writtenIn(program)) {
        for (const Statement& item : program.items)
            if (item.function)
                m_bodies[item.function] = &item;
    }

    std::vector<Statement> run(const FunctionRef& root, Faults& faults) {
        m_made.push_back(*m_bodies.at(root));
        // The list grows on the way.
        for (size_t next = 0; next < m_made.size() && m_terms <= limits::shaderOperations; ++next) {
            forEachExpression(m_made[next], [&](Expression& each) { resolveValue(each); });
            foldBranches(m_made[next]);
            forEachExpression(m_made[next], [&](Expression& each) { resolveCall(each); });
        }
        if (m_terms > limits::shaderOperations)
            faults.add(root->place.line,
                       tr("with its macros and calls written out, this is longer than the limit of %1 terms")
                           .arg(limits::shaderOperations));
        std::vector<Statement> all(std::move_iterator(m_made.begin()), std::move_iterator(m_made.end()));
        addChoosers(all);
        return all;
    }

private:
    void resolveValue(Expression& each) {
        if (each.variable && each.variable->storage == Variable::Storage::Uniform && isHandle(each.type))
            each = handle(each.type, m_handleOf(*each.variable));
        else if (each.kind == Kind::Field && numberOf(each.operands[0]) != unknown)
            each = build::integer(numberOf(each.operands[0]));
    }

    void resolveCall(Expression& call) {
        if (!m_bodies.contains(call.function) || m_terms > limits::shaderOperations)
            return;
        std::vector<int> known;
        std::vector<Expression> others;
        for (Expression& argument : call.operands) {
            const Variable& parameter = *call.function->parameters[known.size()];
            known.push_back(parameter.isWritten() || m_written.contains(&parameter) ? unknown : numberOf(argument));
            if (known.back() == unknown)
                others.push_back(std::move(argument));
        }
        call.operands = std::move(others);
        FunctionRef& instance = m_instances[{call.function, known}];
        if (!instance)
            instance = instantiate(call.function, known);
        call.function = instance;
    }

    FunctionRef instantiate(const FunctionRef& function, const std::vector<int>& known) {
        Function signature = *function;
        signature.parameters.clear();
        QHash<const Variable*, int> numbers;
        for (size_t at = 0; at < known.size(); ++at) {
            if (known[at] == unknown)
                signature.parameters.push_back(function->parameters[at]);
            else
                numbers[function->parameters[at].get()] = known[at];
        }
        Statement& copy = m_made.emplace_back(*m_bodies.at(function));
        forEachExpression(copy, [&](Expression& each) {
            m_terms += 1;
            if (const int number = numbers.value(each.variable.get(), unknown); number != unknown)
                each = handle(each.type, number);
        });
        m_terms += 1;
        return copy.function = std::make_shared<const Function>(std::move(signature));
    }

    /// A texture that is kept in a variable may be any of those that are, and is chosen as the program runs.
    static void addChoosers(std::vector<Statement>& functions) {
        constexpr int lowestImage = 128;
        std::set<int> kept;
        std::vector<std::pair<FunctionRef, FunctionRef>> choosers;
        const auto note = [&](Expression& each) {
            if (numberOf(each) >= lowestImage)
                kept.insert(numberOf(each));
            if (!readsImage(each) || each.operands[0].kind == Kind::Literal)
                return;
            const FunctionRef read = each.function;
            auto found = std::ranges::find(choosers, read, &std::pair<FunctionRef, FunctionRef>::first);
            if (found == choosers.end())
                found = choosers.emplace(found, read, build::function("chosenImage", read->returned, read->parameters));
            each.function = found->second;
        };
        for (Statement& function : functions)
            forEachExpression(function, note);
        for (const auto& [read, chooser] : choosers)
            functions.push_back(chooserOf(read, chooser, kept));
    }

    static Statement chooserOf(const FunctionRef& read, const FunctionRef& chooser, const std::set<int>& images) {
        std::vector<Expression> arguments;
        std::ranges::transform(chooser->parameters, std::back_inserter(arguments), build::use);
        const Expression wanted = arguments[0];
        std::vector<Statement> body;
        for (const int image : images) {
            arguments[0] = build::integer(image);
            body.push_back(build::when(build::binary("==", wanted, arguments[0]),
                                       build::list(build::returning(build::call(read, arguments)))));
        }
        body.push_back(build::returning(build::constant(read->returned)));
        return build::define(chooser, std::move(body));
    }

    const HandleOf& m_handleOf;
    QSet<const Variable*> m_written;
    std::map<FunctionRef, const Statement*> m_bodies;
    std::map<std::pair<FunctionRef, std::vector<int>>, FunctionRef> m_instances;
    std::deque<Statement> m_made;
    int m_terms = 0;
};

} // namespace

std::vector<Statement> withKnownHandles(const Program& program, const FunctionRef& root, const HandleOf& handleOf,
                                        Faults& faults) {
    return Specializer(program, handleOf).run(root, faults);
}

bool readsImage(const Expression& expression) {
    return expression.function && expression.function->origin == Origin::Host &&
           expression.function->name.startsWith("limnImage");
}

QSet<const Variable*> writtenIn(const Program& program) {
    QSet<const Variable*> written;
    for (const Statement& item : program.items)
        forEachWrite(item, [&](const Expression& target) { written << target.whole().variable.get(); });
    return written;
}

} // namespace limn::shader::hlsl
