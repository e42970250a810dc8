#include "core/shader/Build.h"

#include "core/shader/Evaluate.h"
#include "core/shader/Typing.h"

namespace limn::shader::build {
namespace {

using Kind = Expression::Kind;

/// It stands where its first operand does.
Expression operation(Kind kind, Type type, const QString& text, std::vector<Expression> operands) {
    if (type.isError() || std::ranges::any_of(operands, &Expression::isError))
        return {};
    const Place place = operands.empty() ? Place() : operands[0].place;
    return {.kind = kind, .type = std::move(type), .place = place, .text = text, .operands = std::move(operands)};
}

Statement holding(Statement::Kind kind, Expression expression) {
    return {kind, expression.place, list(std::move(expression))};
}

} // namespace

VariableRef local(const QString& name, const Type& type) {
    return std::make_shared<const Variable>(Variable{name, type});
}

VariableRef global(const QString& name, const Type& type, Variable::Storage storage, const QStringList& qualifiers) {
    return std::make_shared<const Variable>(
        Variable{.name = name, .type = type, .storage = storage, .isGlobal = true, .qualifiers = qualifiers});
}

VariableRef parameter(const QString& name, const Type& type, Variable::Storage storage) {
    return std::make_shared<const Variable>(Variable{name, type, storage});
}

FunctionRef function(const QString& name, const Type& returned, std::vector<VariableRef> parameters) {
    return std::make_shared<const Function>(Function{name, returned, std::move(parameters)});
}

Expression literal(double number, Type::Kind kind) {
    return {.kind = Kind::Literal, .type = {kind}, .number = asKind(number, kind)};
}

Expression constant(const Type& type, std::span<const double> numbers) {
    if (type.isScalar())
        return literal(numbers.empty() ? 0 : numbers[0], type.kind);
    std::vector<Expression> operands;
    const auto add = [&](const Type& part) {
        operands.push_back(constant(part, numbers));
        numbers = numbers.subspan(std::min(numbers.size(), size_t(part.numbers())));
    };
    if (type.isStruct())
        for (const VariableRef& each : type.structure->fields)
            add(each->type);
    else if (type.isPlain() && numbers.empty())
        add({type.kind});
    else if (type.isPlain() || type.isArray())
        for (int element = 0; element < type.elements(); ++element)
            add(type.element());
    return operands.empty() ? Expression() : construct(type, std::move(operands));
}

Expression use(const VariableRef& variable) {
    return variable ? Expression{.kind = Kind::Variable, .type = variable->type, .variable = variable} : Expression();
}

Expression construct(const Type& type, std::vector<Expression> operands) {
    return operation(Kind::Construct, type, {}, std::move(operands));
}

Expression convert(Expression operand, const Type& type) {
    if (operand.type == type)
        return operand;
    if (operand.kind != Kind::Literal || !type.isPlain())
        return construct(type, list(std::move(operand)));
    Expression number = literal(operand.number, type.kind);
    number.place = operand.place;
    return type.isScalar() ? number : construct(type, list(std::move(number)));
}

Expression prefix(const QString& text, Expression operand) {
    Type type = operand.type;
    return operation(Kind::Prefix, std::move(type), text, list(std::move(operand)));
}

Expression binary(const QString& text, Expression left, Expression right) {
    Type type = resultOf(text, left.type, right.type);
    return operation(Kind::Binary, std::move(type), text, list(std::move(left), std::move(right)));
}

Expression assign(Expression target, Expression value, const QString& text) {
    const Type given = text == "=" ? value.type : resultOf(text.chopped(1), target.type, value.type);
    Type type = given == target.type ? given : Type();
    return operation(Kind::Assignment, std::move(type), text, list(std::move(target), std::move(value)));
}

Expression conditional(Expression condition, Expression ifTrue, Expression ifFalse) {
    Type type = condition.type == types::boolean && ifTrue.type == ifFalse.type ? ifTrue.type : Type();
    return operation(Kind::Conditional, std::move(type), {},
                     list(std::move(condition), std::move(ifTrue), std::move(ifFalse)));
}

Expression field(Expression structure, const QString& name) {
    const VariableRef found = structure.type.isStruct() ? structure.type.structure->field(name) : nullptr;
    return found ? operation(Kind::Field, found->type, name, list(std::move(structure))) : Expression();
}

Expression swizzle(Expression vector, const QString& letters) {
    const auto fits = [&](QChar letter) { return componentOf(letter) >= 0 && componentOf(letter) < vector.type.rows; };
    if (!vector.type.isPlain() || vector.type.isMatrix() || letters.isEmpty() || letters.size() > 4 ||
        !std::ranges::all_of(letters, fits))
        return {};
    const Type type = types::vector(int(letters.size()), vector.type.kind);
    if (vector.type.isScalar())
        return convert(std::move(vector), type);
    return operation(Kind::Swizzle, type, letters, list(std::move(vector)));
}

Expression index(Expression indexed, Expression at) {
    const Type& whole = indexed.type;
    const bool fits =
        (whole.isArray() || whole.isVector() || whole.isMatrix()) && at.type.isScalar() && at.type.isInteger();
    Type type = fits ? whole.element() : Type();
    return operation(Kind::Index, std::move(type), {}, list(std::move(indexed), std::move(at)));
}

Expression call(const FunctionRef& function, std::vector<Expression> arguments) {
    if (!function || arguments.size() != function->parameters.size())
        return {};
    Expression result = operation(Kind::Call, function->returned, {}, std::move(arguments));
    result.function = result.isError() ? nullptr : function;
    return result;
}

Expression call(const Scope& scope, const QString& name, std::vector<Expression> arguments) {
    const FunctionRef chosen = chooseOverload(scope.functions(name), arguments);
    for (size_t at = 0; chosen && at < arguments.size(); ++at)
        arguments[at] = convert(std::move(arguments[at]), chosen->parameters[at]->type);
    return call(chosen, std::move(arguments));
}

Statement evaluate(Expression expression) {
    return holding(Statement::Kind::Evaluate, std::move(expression));
}

Statement declare(const VariableRef& variable) {
    return {.kind = Statement::Kind::Declare, .place = variable->place, .variable = variable};
}

Statement declare(const VariableRef& variable, Expression initializer) {
    Statement statement = declare(variable);
    statement.expressions.push_back(std::move(initializer));
    return statement;
}

Statement declare(const StructureRef& structure) {
    return {.kind = Statement::Kind::Structure, .place = structure->place, .structure = structure};
}

Statement block(std::vector<Statement> statements) {
    return {.kind = Statement::Kind::Block, .statements = std::move(statements)};
}

Statement group(std::vector<Statement> statements) {
    return {.kind = Statement::Kind::Group, .statements = std::move(statements)};
}

Statement when(Expression condition, std::vector<Statement> statements) {
    Statement statement = holding(Statement::Kind::If, std::move(condition));
    statement.statements.push_back(block(std::move(statements)));
    return statement;
}

Statement countTo(const VariableRef& counter, int end, std::vector<Statement> body) {
    return {.kind = Statement::Kind::For,
            .expressions = list(binary("<", use(counter), integer(end)), prefix("++", use(counter))),
            .statements = list(group(list(declare(counter, integer(0)))), block(std::move(body)))};
}

Statement returning(Expression value) {
    return holding(Statement::Kind::Return, std::move(value));
}

Statement define(const FunctionRef& function, std::vector<Statement> body) {
    return {.kind = Statement::Kind::Function,
            .place = function->place,
            .statements = list(block(std::move(body))),
            .function = function};
}

} // namespace limn::shader::build
