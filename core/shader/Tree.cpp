#include "core/shader/Tree.h"

#include <algorithm>

namespace limn::shader {

bool Expression::writes(size_t operand) const {
    if (kind == Kind::Call)
        return function->parameters[operand]->isWritten();
    const bool counts = (kind == Kind::Prefix || kind == Kind::Postfix) && text.size() == 2;
    return operand == 0 && (kind == Kind::Assignment || counts);
}

const Statement* Program::definitionOf(const FunctionRef& function) const {
    const auto found = std::ranges::find_if(
        items, [&](const Statement& item) { return item.function == function && !item.statements.empty(); });
    return found == items.end() ? nullptr : &*found;
}

const Variable* fieldOf(const Expression& expression) {
    return expression.kind == Expression::Kind::Field
               ? expression.operands[0].type.structure->field(expression.text).get()
               : nullptr;
}

QString builtInCalledBy(const Expression& expression) {
    return expression.function && expression.function->origin == Origin::Language ? expression.function->name
                                                                                  : QString();
}

bool isDerivative(const Expression& expression) {
    const QString name = builtInCalledBy(expression);
    return name == u"dFdx" || name == u"dFdy" || name == u"fwidth";
}

int componentOf(QChar letter) {
    const qsizetype at = QLatin1String("xyzwrgbastpq").indexOf(letter);
    return at < 0 ? -1 : int(at % 4);
}

} // namespace limn::shader
