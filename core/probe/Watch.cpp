#include "core/probe/Watch.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/effect/Engine.h"
#include "core/shader/glsl/Glsl.h"

namespace limn {
namespace {

using namespace shader;
using Kind = Statement::Kind;

/// Finds what runs first on a line, or else next after it in its function, and the names that can be used there.
class Finder {
public:
    Finder(const Program& program, int line) : m_line(line) {
        for (const Statement& item : program.items) {
            if (canBeProbed(item) && item.place.line <= line && line <= item.statements[0].lastLine) {
                function = item.function;
                m_names.emplace_back(function);
                m_names.insert(m_names.end(), function->parameters.begin(), function->parameters.end());
                search(item.statements[0]);
                break;
            }
            m_names.push_back(declaredBy(item));
        }
    }

    FunctionRef function;
    PlacedWatch place;
    std::vector<Symbol> names; ///< Later ones hide earlier ones.

private:
    void offer(const Statement& statement, int lastLine, bool atEnd) {
        const bool startsThere = !atEnd && statement.place.line == m_line;
        if (m_isExact || lastLine < m_line || (place.statement && !startsThere))
            return;
        place = {&statement, atEnd};
        names = m_names;
        m_isExact = startsThere;
    }

    void search(const Statement& statement) {
        const size_t known = m_names.size();
        if (statement.kind != Kind::Block && statement.kind != Kind::Case) {
            int lastLine = statement.place.line;
            if (statement.kind != Kind::Do)
                for (const Expression& expression : statement.expressions)
                    forEachExpression(expression,
                                      [&](const Expression& each) { lastLine = std::max(lastLine, each.place.line); });
            offer(statement, lastLine, false);
        }
        for (const Statement& inner : statement.statements) {
            if (statement.kind == Kind::For && &inner == statement.statements.data())
                declare(inner);
            else
                search(inner);
        }
        if (statement.kind == Kind::Block && statement.lastLine > 0)
            offer(statement, statement.lastLine, true);
        m_names.resize(known);
        declare(statement);
    }

    void declare(const Statement& statement) {
        if (statement.variable || statement.structure)
            m_names.push_back(declaredBy(statement));
        if (statement.kind == Kind::Group)
            for (const Statement& inner : statement.statements)
                declare(inner);
    }

    int m_line;
    std::vector<Symbol> m_names;
    bool m_isExact = false;
};

Expression readWatch(const Watch& watch, const EffectCode& code, const std::vector<Symbol>& names, Faults& faults) {
    const std::vector<Token> written = tokenize(watch.expression);
    if (written.empty() ||
        std::ranges::any_of(written, [](const Token& token) { return token.isComment() || token.isAnyOf("#;{}"); })) {
        faults.add(1, tr("a watch takes one expression, not '%1'").arg(watch.expression));
        return {};
    }
    std::vector<Token> tokens;
    Expansion{code.macros, false}.expand(written, tokens, faults);
    const auto scope = std::make_shared<Scope>(code.fragment->scope->outer());
    for (const Symbol& name : names)
        scope->add(name);
    Expression value = glsl::readExpression(std::move(tokens), {scope}, faults);
    forEachExpression(value, [&](const Expression& each) { checkTextureQuestions(each, faults); });
    if (changesState(value))
        faults.add(1, tr("a watch may not assign to anything"));
    return value;
}

/// What can be added to a pass without changing what it draws.
Needs addable(const Pass& pass) {
    const Needs ofSurface = Need::Lighting | Need::SmoothNormals;
    return pass.isCoat() ? ofSurface
                         : ofSurface | Need::SceneColor | Need::SceneDepth | Need::SceneNormals | Need::SceneIds;
}

void meetNeeds(const Watch& watch, const Uses& uses, const FunctionRef& function, Effect& effect, Faults& faults) {
    const Program& program = *effect.code->fragment;
    for (size_t index = 0; index < effect.passes.size(); ++index) {
        Pass& pass = effect.passes[index];
        if (!reachedFrom(program, {effect.code->passes[index].shade}).has(function))
            continue;
        const Needs wanted = engine::needsOf(uses, pass.drawsScreen()) & ~Needs(Need::Discard);
        pass.needs |= wanted & addable(pass);
        bool isMet = !(wanted & ~pass.needs);
        for (int buffer = 0; buffer < int(effect.buffers.size()); ++buffer)
            isMet = isMet && (!uses.has(program.scope->outer()->find<VariableRef>(effect.buffers[buffer].name)) ||
                              std::ranges::count(pass.buffersRead, buffer) > 0);
        if (!isMet)
            faults.add(1, tr("'%1' reads something that the pass '%2' is not given; use it in the code first")
                              .arg(watch.expression, pass.function));
    }
}

} // namespace

bool canBeProbed(const Statement& item) {
    return item.function && !item.statements.empty() &&
           std::ranges::count(item.function->parameters, engine::typeNamed("Vertex"), &Variable::type) == 0;
}

bool changesState(const Expression& expression) {
    for (size_t operand = 0; operand < expression.operands.size(); ++operand)
        if (expression.writes(operand) || changesState(expression.operands[operand]))
            return true;
    return false;
}

std::optional<PlacedWatch> placeWatch(const Watch& watch, Effect& effect, Diagnostics& diagnostics) {
    const EffectCode& code = *effect.code;
    const int line = int(effect.files.indexOf(watch.file)) * linesPerFile + std::clamp(watch.line, 0, linesPerFile - 1);
    if (std::ranges::any_of(code.skippedLines,
                            [&](const auto& ends) { return ends.first < line && line < ends.second; }))
        return std::nullopt;
    Finder finder(*code.fragment, line);
    if (!finder.place.statement) {
        diagnostics.error(watch.file, watch.line, tr("this line is in no fragment function"));
        return std::nullopt;
    }
    Faults faults;
    PlacedWatch& placed = finder.place;
    placed.value = readWatch(watch, code, finder.names, faults);
    Uses uses;
    uses.add(placed.value);
    uses.follow(*code.fragment);
    if (uses.has(finder.function))
        faults.add(1, tr("a watch cannot call the function that it is in"));
    if (faults.empty())
        meetNeeds(watch, uses, finder.function, effect, faults);
    if (!faults.empty()) {
        diagnostics.error(watch.file, watch.line, faults.items()[0].text);
        return std::nullopt;
    }
    placed.readsAround = std::ranges::any_of(uses.symbols, [](const Symbol& symbol) {
        const auto* function = std::get_if<FunctionRef>(&symbol);
        return function && engine::readsAtPixel(*function);
    });
    return placed;
}

} // namespace limn
