#include "core/shader/Fold.h"

#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"

namespace limn::shader {
namespace {

std::optional<bool> outcomeOf(const Expression& condition) {
    const auto numbers = isConstant(condition) ? evaluate(condition) : std::nullopt;
    return numbers ? std::optional(numbers->front() != 0) : std::nullopt;
}

void foldChoice(Expression& expression) {
    const bool isLogical = expression.text == "&&" || expression.text == "||";
    if (expression.kind != Expression::Kind::Conditional && !isLogical)
        return;
    const auto outcome = outcomeOf(expression.operands[0]);
    if (!outcome)
        return;
    const bool decides = isLogical && *outcome == (expression.text == "||");
    Expression chosen =
        decides ? build::boolean(*outcome) : std::move(expression.operands[isLogical || *outcome ? 1 : 2]);
    expression = std::move(chosen);
}

} // namespace

void foldBranches(Statement& statement) {
    forEachExpression(statement, foldChoice);
    forEachStatement(statement, [](Statement& each) {
        const auto outcome = each.kind == Statement::Kind::If ? outcomeOf(each.expressions[0]) : std::nullopt;
        if (!outcome)
            return;
        const size_t taken = *outcome ? 0 : 1;
        Statement chosen = taken < each.statements.size() ? std::move(each.statements[taken]) : build::group();
        each = std::move(chosen);
    });
}

} // namespace limn::shader
