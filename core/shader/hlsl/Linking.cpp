#include "core/shader/hlsl/Linking.h"

#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Soundness.h"
#include "core/shader/Uses.h"

#include <algorithm>
#include <ranges>

namespace limn::shader::hlsl {
namespace {

/// Nothing that has an Error in it may reach a printer, whether or not a reader has named its cause.
void checkWhole(const Statement& item, Faults& faults) {
    forEachStatement(item, [&](const Statement& each) {
        if (each.kind != Statement::Kind::For && std::ranges::any_of(each.expressions, &Expression::isError))
            faults.add(each.place.line > 0 ? each.place.line : item.place.line, tr("the types here do not fit"));
    });
}

void moveInitializers(Program& program, const FunctionRef& root) {
    std::vector<Statement> start;
    for (Statement& item : program.items)
        if (item.variable && !item.expressions.empty() && !isConstant(item.expressions[0]))
            start.push_back(
                build::evaluate(build::assign(build::use(item.variable), std::exchange(item.expressions, {})[0])));
    std::vector<Statement>& body =
        std::ranges::find(program.items, root, &Statement::function)->statements[0].statements;
    body.insert(body.begin(), build::group(std::move(start)));
}

/// After those that it holds.
void declareStruct(const StructureRef& structure, QSet<const Structure*>& declared, Program& program) {
    if (declared.contains(structure.get()))
        return;
    declared << structure.get();
    for (const VariableRef& field : structure->fields)
        if (field->type.kind == Type::Kind::Struct)
            declareStruct(field->type.structure, declared, program);
    program.items.push_back(build::declare(structure));
}

} // namespace

Program linked(Program reached, const FunctionRef& root, const HandleOf& handleOf, Faults& faults) {
    for (const Statement& item : reached.items)
        checkWhole(item, faults);
    if (!faults.empty())
        return {};
    moveInitializers(reached, root);
    std::vector<Statement> functions = withKnownHandles(reached, root, handleOf, faults);
    if (!faults.empty())
        return {};

    std::erase_if(reached.items, [](const Statement& item) { return !item.variable; });
    Uses uses;
    for (const Statement& function : functions)
        uses.add(function);
    uses.follow(reached);

    Program program;
    QSet<const Structure*> declared;
    for (const Symbol& symbol : uses.symbols)
        if (const auto* structure = std::get_if<StructureRef>(&symbol))
            declareStruct(*structure, declared, program);
    for (Statement& global : reached.items)
        if (uses.has(global.variable))
            program.items.push_back(std::move(global));
    for (const Statement& function : functions | std::views::drop(1))
        program.items.push_back({.kind = Statement::Kind::Function, .function = function.function});
    std::ranges::move(std::views::reverse(functions), std::back_inserter(program.items));
    checkCalls(program, faults);
    return program;
}

} // namespace limn::shader::hlsl
