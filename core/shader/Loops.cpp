#include "core/shader/Loops.h"

#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"

namespace limn::shader {
namespace {

/// The integer of `for (...; i < bound; ++i)`, or of the same downward, if the body leaves it alone. Else null.
VariableRef loopCounter(const Statement& loop) {
    if (loop.kind != Statement::Kind::For)
        return nullptr;
    const Expression& test = loop.expressions[0];
    const Expression& step = loop.expressions[1];
    const bool approaches = (step.text == "++" && (test.text == "<" || test.text == "<=")) ||
                            (step.text == "--" && (test.text == ">" || test.text == ">="));
    if (!approaches)
        return nullptr;
    const VariableRef& counter = step.operands[0].variable;
    if (!counter || counter != test.operands[0].variable || !counter->type.isInteger() ||
        (test.text == ">=" && counter->type != types::integer)) // an unsigned one wraps below zero
        return nullptr;
    bool isWritten = false;
    forEachExpression(loop.statements.back(), [&](const Expression& each) {
        for (size_t index = 0; index < each.operands.size(); ++index)
            isWritten = isWritten || (each.writes(index) && each.operands[index].variable == counter);
    });
    return isWritten ? nullptr : counter;
}

bool isShortLoop(const Statement& loop) {
    constexpr qint64 mostIterations = 32;
    const VariableRef counter = loopCounter(loop);
    if (!counter)
        return false;
    std::optional<qint64> first;
    forEachStatement(loop.statements[0], [&](const Statement& each) {
        if (each.variable == counter && !each.expressions.empty())
            first = evaluateInteger(each.expressions[0]);
    });
    const std::optional<qint64> bound = evaluateInteger(loop.expressions[0].operands[1]);
    return first && bound && std::abs(*bound - *first) <= mostIterations;
}

} // namespace

Loops kindOf(const Statement& loop) {
    if (!loop.isLoop())
        return Loops::None;
    return loopCounter(loop) ? Loops::Counted : Loops::Open;
}

void limitIterations(Program& program, int most) {
    const VariableRef left = build::global("limnIterationsLeft", types::integer);
    bool isNeeded = false;
    for (Statement& item : program.items)
        forEachStatement(item, [&](Statement& each) {
            if (!each.isLoop() || isShortLoop(each))
                return;
            std::vector<Statement>& body = each.statements.back().statements;
            Expression isSpent = build::binary("<", build::prefix("--", build::use(left)), build::integer(0));
            body.insert(body.begin(), build::when(std::move(isSpent), {{Statement::Kind::Break}}));
            isNeeded = true;
        });
    if (isNeeded)
        program.items.insert(program.items.begin(), build::declare(left, build::integer(most)));
}

} // namespace limn::shader
