#include "core/shader/godot/Printer.h"

#include "core/shader/Build.h"
#include "core/shader/Rewrite.h"
#include "core/shader/glsl/Glsl.h"

#include <QRegularExpression>

namespace limn::shader::godot {
namespace {

bool isReserved(const QString& name) {
    // Its built-in variables and macros are in capitals, and grow with each version.
    static const QRegularExpression words(
        "^([A-Z][A-Z0-9_]*|(hint|filter|repeat)_\\w+|source_color|color_conversion_disabled|instance|instance_index|"
        "global|"
        "group_uniforms|shader_type|render_mode|stencil_mode|samplerExternalOES|vertex|fragment|light|start|process|"
        "sky|"
        "fog|blit|limnFromEngine|limnToEngine|limnFlip|limnDecode|limnEncode|limnPlanes|limnUnpackDepth)$");
    return name.contains(words) || glsl::isReserved(name);
}

bool isBuiltIn(const QString& name) {
    static const QRegularExpression later(
        "^(fma|ldexp|frexp|bitCount|find[LM]SB|(un)?pack[A-Z]\\w+x\\d+|textureGather)$");
    return glsl::builtIns()->find(name) != nullptr || name.contains(later);
}

void check(const Type& type, const Place& place) {
    if (type.columns > 1 && type.columns != type.rows)
        throw Inexpressible{place.line, glsl::plainTypeName(type, false)};
}

bool isNegation(const Expression& expression) {
    return expression.kind == Expression::Kind::Prefix && expression.text == "-";
}

void adapt(Expression& expression) {
    check(expression.type, expression.place);
    const QString name = builtInCalledBy(expression);
    if (name == "dFdy") // its y runs down the screen
        expression = build::prefix("-", Expression(expression));
    if (expression.text.startsWith("<<") ||
        expression.text.startsWith(">>")) // it shifts only by a number of the same kind
        expression.operands[1] =
            build::convert(expression.operands[1], expression.operands[1].type.as(expression.type.kind));
    if (isNegation(expression) && isNegation(expression.operands[0])) // it loses one of the two signs
        expression = Expression(expression.operands[0].operands[0]);
    if (name.endsWith("Offset"))
        throw Inexpressible{expression.place.line, name};
}

/// It has no comma operator.
void splitCommas(Statement& statement) {
    if (statement.kind != Statement::Kind::Evaluate || statement.expressions[0].text != ",")
        return;
    std::vector<Statement> both;
    for (Expression& operand : statement.expressions[0].operands)
        splitCommas(both.emplace_back(build::evaluate(std::move(operand))));
    statement = build::group(std::move(both));
}

} // namespace

glsl::Listing list(Program program, const std::vector<Symbol>& roots, glsl::Dialect dialect) {
    // A helper sees no built-in variable but the time.
    passGlobals(program, roots, [](const Variable& global) {
        return global.storage == Variable::Storage::Plain && global.name != "TIME";
    });
    useExactConstructors(program);
    for (Statement& item : program.items) {
        forEachExpression(item, adapt);
        forEachStatement(item, splitCommas);
    }
    dialect.names.isReserved = isReserved;
    dialect.names.isBuiltIn = isBuiltIn;
    dialect.names.renamesInterface = dialect.names.localsHideNothing = true;
    return glsl::list(program, dialect);
}

} // namespace limn::shader::godot
