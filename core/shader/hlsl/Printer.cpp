#include "core/shader/hlsl/Printer.h"

#include "core/base/Library.h"
#include "core/shader/Accesses.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Rewrite.h"
#include "core/shader/glsl/Glsl.h"

#include <QRegularExpression>

namespace limn::shader::hlsl {
namespace {

using Kind = Expression::Kind;
using Operands = std::vector<Expression>;

bool isReserved(const QString& name) {
    // Unity's macros, functions and structs start with a capital, and its globals with an underscore.
    static const QRegularExpression words(
        R"(^((?!Limn)[A-Z_]\w*|(unity|glstate|sampler|real|min1[026])_?\w*|k[A-Z]\w*|(half|fixed|float|int|uint|bool|dword)(\d(x\d)?)?|)"
        R"((?i:end(cg|hlsl))|lerp|frac|saturate|mul|clip|rsqrt|rcp|atan2|dd[xy]|fmod|mad|lit|dst|noise|sincos|log10|as(u?int|float)|)"
        R"(tex(2D|3D|CUBE)\w*|sample|triangle|line|point|linear|string|vector|matrix|pass|texture|technique|register|compile|)"
        R"(cbuffer|groupshared|nointerpolation|[su]norm|export|column_major|half|auto|catch|char|delete|new|signed|try)$)");
    return name.contains(words) || glsl::isReserved(name) || glsl::builtIns()->find(name) != nullptr;
}

/// What HLSL lacks, in GLSL.
const Program& polyfills() {
    static const Program program = [] {
        FileSyntax file = parseFile(builtInText(":/shaders/language/polyfills.glsl"), glsl::grammar());
        Faults faults;
        return glsl::readProgram(std::move(file.code.tokens), {}, faults);
    }();
    return program;
}

Expression operation(Kind kind, const QString& text, const Type& type, Operands operands) {
    return {.kind = kind, .type = type, .text = text, .operands = std::move(operands)};
}

Expression repeated(Expression scalar, const Type& vector) {
    if (scalar.kind == Kind::Literal)
        return build::construct(vector, Operands(vector.rows, scalar));
    return operation(Kind::Swizzle, QString(vector.rows, 'x'), vector, build::list(std::move(scalar)));
}

/// A global of Unity's that goes with a texture.
Expression companion(const QString& name, const Type& type) {
    return build::use(build::global(name, type));
}

Expression textureCall(const QString& name, Expression call) {
    static const QHash<QString, QString> methods{
        {"texture", "Sample"}, {"textureLod", "SampleLevel"}, {"textureGrad", "SampleGrad"}};
    Operands& operands = call.operands;
    if (!operands[0].variable)
        throw Inexpressible{call.place.line, "sampler2D[]"};
    const QString texture = operands[0].variable->name;
    const bool hasOffset = name.endsWith("Offset");
    const QString plain = QString(name).remove("Offset");
    if (name == "textureSize") {
        Expression size =
            build::convert(build::swizzle(companion(texture + "_TexelSize", types::vector(4)), "zw"), call.type);
        return callNamed("max", call.type,
                         build::list(build::binary(">>", std::move(size), operands[1]), build::integer(1)));
    }
    if (plain == "texelFetch") {
        operands[2] = build::construct(types::vector(3, Type::Kind::Int), build::list(operands[1], operands[2]));
        return callNamed(texture + ".Load", call.type, {operands.begin() + 2, operands.end()});
    }
    const bool hasBias = plain == "texture" && operands.size() > 2 + size_t(hasOffset);
    if (hasBias && hasOffset)
        std::swap(operands[2], operands[3]);
    operands[0] = companion("sampler" + texture, operands[0].type);
    return callNamed(texture + '.' + (hasBias ? "SampleBias" : methods[plain]), call.type, std::move(operands));
}

class Translator {
public:
    void translate(Expression& expression) {
        Expression made = expression.kind == Kind::Construct     ? constructor(std::move(expression))
                          : expression.kind == Kind::Call        ? call(std::move(expression))
                          : expression.kind == Kind::Assignment  ? assignment(std::move(expression))
                          : expression.kind == Kind::Conditional ? conditional(std::move(expression))
                                                                 : binary(std::move(expression));
        expression = std::move(made);
    }

    std::vector<Statement> added;

private:
    static bool multipliesMatrix(const Type& left, const Type& right) {
        return (left.isMatrix() || right.isMatrix()) && !left.isScalar() && !right.isScalar();
    }

    static Expression binary(Expression each) {
        if (each.kind != Kind::Binary)
            return each;
        const Type left = each.operands[0].type;
        if (each.text == "*" && multipliesMatrix(left, each.operands[1].type))
            return callNamed("mul", each.type, build::list(std::move(each.operands[1]), std::move(each.operands[0])));
        if ((each.text != "==" && each.text != "!=") || left.isScalar())
            return each;
        if (!left.isPlain())
            throw Inexpressible{each.place.line, left.name() + ' ' + each.text + ' ' + left.name()};
        const QString reduction = each.text == "==" ? "all" : "any";
        return callNamed(reduction, types::boolean, build::list(std::move(each)));
    }

    static Expression assignment(Expression each) {
        Expression& target = each.operands[0];
        Expression& value = each.operands[1];
        const bool picks =
            target.kind == Kind::Index && target.operands[0].type.isVector() && !isConstant(target.operands[1]);
        if (each.text != "=" && (picks || (each.text == "*=" && multipliesMatrix(target.type, value.type))))
            value = binary(build::binary(std::exchange(each.text, "=").chopped(1), target, value));
        if (!picks)
            return each;
        // A component that is known only at run time cannot be written, so the whole vector is.
        const Expression vector = target.operands[0];
        const Type places = vector.type.as(Type::Kind::Int);
        Expression chosen =
            operation(Kind::Binary, "==", places.as(Type::Kind::Bool),
                      build::list(target.operands[1], build::constant(places, std::array{0.0, 1.0, 2.0, 3.0})));
        return build::assign(vector, operation(Kind::Conditional, {}, vector.type,
                                               build::list(std::move(chosen), repeated(value, vector.type), vector)));
    }

    Expression constructor(Expression each) {
        if (each.type.isVector() && each.operands.size() == 1 && each.operands[0].type.isScalar())
            return repeated(std::move(each.operands[0]), each.type);
        if (!each.type.isStruct())
            return each;
        FunctionRef& maker = m_makers[each.type.structure.get()];
        if (!maker) {
            const VariableRef made = build::local("made", each.type);
            std::vector<VariableRef> parameters;
            std::vector<Statement> body{build::declare(made)};
            for (const VariableRef& field : each.type.structure->fields) {
                parameters.push_back(build::parameter(field->name, field->type));
                body.push_back(build::evaluate(
                    build::assign(build::field(build::use(made), field->name), build::use(parameters.back()))));
            }
            body.push_back(build::returning(build::use(made)));
            maker = build::function("make" + each.type.structure->name, each.type, parameters);
            added.push_back(build::define(maker, std::move(body)));
        }
        return build::call(maker, std::move(each.operands));
    }

    /// HLSL's `?:` takes only scalars, vectors and matrices.
    Expression conditional(Expression each) {
        if (each.type.isArray())
            throw Inexpressible{each.place.line, "? " + each.type.name() + " : " + each.type.name()};
        if (!each.type.isStruct())
            return each;
        FunctionRef& selector = m_selectors[each.type.structure.get()];
        if (!selector) {
            const VariableRef condition = build::parameter("condition", types::boolean);
            const VariableRef ifTrue = build::parameter("ifTrue", each.type);
            const VariableRef ifFalse = build::parameter("ifFalse", each.type);
            selector = build::function("select" + each.type.structure->name, each.type, {condition, ifTrue, ifFalse});
            added.push_back(build::define(
                selector, {build::when(build::use(condition),
                                       {build::evaluate(build::assign(build::use(ifFalse), build::use(ifTrue)))}),
                           build::returning(build::use(ifFalse))}));
        }
        return build::call(selector, std::move(each.operands));
    }

    static Expression call(Expression each) {
        static const QHash<QString, QString> renamed{{"mix", "lerp"},
                                                     {"fract", "frac"},
                                                     {"inversesqrt", "rsqrt"},
                                                     {"dFdx", "ddx"},
                                                     {"dFdy", "ddy"},
                                                     {"roundEven", "round"},
                                                     {"floatBitsToInt", "asint"},
                                                     {"floatBitsToUint", "asuint"},
                                                     {"intBitsToFloat", "asfloat"},
                                                     {"uintBitsToFloat", "asfloat"}};
        static const QHash<QString, QString> operators{
            {"lessThan", "<"}, {"lessThanEqual", "<="}, {"greaterThan", ">"},    {"greaterThanEqual", ">="},
            {"equal", "=="},   {"notEqual", "!="},      {"matrixCompMult", "*"}, {"not", "!"}};
        const QString name = builtInCalledBy(each);
        Operands& operands = each.operands;
        if (name.startsWith("tex"))
            return textureCall(name, std::move(each));
        if (operators.contains(name))
            return operation(name == "not" ? Kind::Prefix : Kind::Binary, operators[name], each.type,
                             std::move(operands));
        if (name == "mix" && operands[2].type.kind == Type::Kind::Bool)
            return operation(Kind::Conditional, {}, each.type, {operands.rbegin(), operands.rend()});
        if (renamed.contains(name) || (name == "atan" && operands.size() == 2))
            return callNamed(renamed.value(name, "atan2"), each.type, std::move(operands));
        if (name == "sign") // it gives integers
            return build::construct(each.type, build::list(Expression(each)));
        if (name == "outerProduct")
            throw Inexpressible{each.place.line, name};
        return each;
    }

    QHash<const Structure*, FunctionRef> m_makers;
    QHash<const Structure*, FunctionRef> m_selectors;
};

/// HLSL has a list in braces only as a variable's initializer, and no function returns an array.
void refuseArrayValues(const Statement& statement) {
    if (statement.function && statement.function->returned.isArray())
        throw Inexpressible{statement.place.line, statement.function->signature()};
    for (const Expression& outermost : statement.expressions)
        forEachExpression(outermost, [&](const Expression& each) {
            if (each.kind == Kind::Construct && each.type.isArray() && !(statement.variable && &each == &outermost))
                throw Inexpressible{each.place.line, each.type.name() + "(...)"};
        });
}

void usePolyfills(Program& program) {
    program.items.insert(program.items.begin(), polyfills().items.begin(), polyfills().items.end());
    forEachExpression(program, [](Expression& each) {
        const QString name = builtInCalledBy(each) + "Of";
        if (polyfills().scope->functions(name).empty())
            return;
        for (Expression& operand : each.operands)
            operand = build::convert(std::move(operand), each.type);
        each = build::call(*polyfills().scope, name, std::move(each.operands));
    });
}

/// HLSL evaluates all operands of `&&`, `||` and `?:`, where GLSL skips some.
void refuseSkippedSideEffects(const Program& program) {
    const Accesses accesses(program);
    for (const Statement& item : program.items)
        forEachExpression(item, [&](const Expression& each) {
            const bool chooses = each.kind == Kind::Conditional;
            if (!chooses && (each.kind != Kind::Binary || (each.text != "&&" && each.text != "||")))
                return;
            if (!accesses.isPure(each.operands[1]) || !accesses.isPure(each.operands.back()))
                throw Inexpressible{each.place.line, (chooses ? "?" : each.text) + " a side effect"};
        });
}

} // namespace

glsl::Listing list(Program program, const FunctionRef& vertexEntry, const std::vector<Symbol>& roots,
                   glsl::Dialect dialect) {
    usePolyfills(program);
    program = inOrderOfUse(std::move(program), roots);
    for (const Statement& item : program.items)
        forEachStatement(item, refuseArrayValues);
    refuseSkippedSideEffects(program);
    removeGradients(program, vertexEntry, roots);
    useExactConstructors(program);
    Translator translator;
    forEachExpression(program, [&](Expression& each) { translator.translate(each); });
    std::ranges::move(translator.added, std::back_inserter(program.items));
    dialect.isHlsl = true;
    dialect.names = {isReserved, [](const QString&) { return false; }};
    return glsl::list(inOrderOfUse(std::move(program), roots), dialect);
}

} // namespace limn::shader::hlsl
