#include "core/probe/Instrument.h"

#include "core/codegen/Validation.h"
#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"
#include "core/shader/Build.h"
#include "core/shader/Soundness.h"
#include "core/shader/glsl/Printer.h"

namespace limn {
namespace {

using namespace shader;
using Kind = Statement::Kind;
using Statements = std::vector<Statement>;

Expression callEngine(const QString& name, std::vector<Expression> arguments = {}) {
    return build::call(*engine::allNames(), name, std::move(arguments));
}

/// A real `discard` would take the notes with it. Past the flag that replaces it, every loop must end.
void outliveDiscard(Statement& statement) {
    if (statement.kind == Kind::Discard) {
        statement.kind = Kind::Evaluate;
        statement.expressions = {callEngine("limnDiscard")};
    } else if (statement.isLoop()) {
        Expression& condition = statement.expressions[0];
        const Expression isAlive = build::prefix("!", build::use(engine::allNames()->find<VariableRef>("limnGone")));
        condition = condition.isError() ? isAlive : build::binary("&&", isAlive, condition);
    }
}

/// What a statement, or the start of a `for`, gives a value to.
void findTargets(const Expression& expression, std::vector<Expression>& targets) {
    if (expression.kind == Expression::Kind::Binary && expression.text == ",")
        for (const Expression& operand : expression.operands)
            findTargets(operand, targets);
    else if (expression.kind != Expression::Kind::Call && expression.writes(0))
        targets.push_back(expression.operands[0]);
}

void findTargets(const Statement& statement, std::vector<Expression>& targets) {
    if (statement.kind == Kind::Declare && !statement.expressions.empty())
        targets.push_back(build::use(statement.variable));
    if (statement.kind == Kind::Evaluate)
        findTargets(statement.expressions[0], targets);
    if (statement.kind == Kind::Group)
        for (const Statement& inner : statement.statements)
            findTargets(inner, targets);
}

class Instrumenter {
public:
    Instrumenter(const std::shared_ptr<const Effect>& effect, const Questions& questions)
        : m_questions(questions), m_effect(*effect),
          m_listedFile(int(effect->files.indexOf(questions.listedFile))), m_result{effect} {}

    Instrumented run() {
        for (int index = 0; index < int(m_questions.watches.size()); ++index)
            if (m_effect.files.contains(m_questions.watches[index].file))
                addWatch(index, m_result.ofWatches[index]);
        if (!std::ranges::equal(m_effect.passes, m_result.staged->passes, {}, &Pass::needs, &Pass::needs))
            m_result.staged = std::make_shared<const Effect>(m_effect);
        const auto code = std::make_shared<EffectCode>(*m_effect.code);
        code->fragment = std::make_shared<const Program>(instrumented(*code->fragment));
        m_effect.code = code;
        m_result.noting = std::make_shared<const Effect>(m_effect);
        check(*code->fragment);
        if (m_result.problems.hasErrors()) {
            m_result.noting = m_result.staged;
            m_result.sites.clear();
        }
        return std::move(m_result);
    }

private:
    /// The notes may take it over the limits, and a watch may use what a fragment lacks.
    void check(const Program& program) {
        Faults faults;
        checkCalls(program, faults);
        for (const Fault& fault : faults.items())
            m_result.problems.error(m_effect.files.value(fault.line / linesPerFile), fault.line % linesPerFile,
                                    fault.text);
        if (faults.empty() && !m_watches.empty())
            m_result.problems = validateFragments(m_result.noting, ProbeFeature::Notes);
    }

    void addWatch(int index, Diagnostics& errors) {
        const Watch& watch = m_questions.watches[index];
        std::optional<PlacedWatch> placed = placeWatch(watch, m_effect, errors);
        if (!placed)
            return;
        ValueType type;
        if (splitValue(placed->value, type).empty())
            return errors.error(watch.file, watch.line,
                                tr("a watch needs a value that is made of numbers, and not too many"));
        if (m_questions.asPicture && !type.parts[0].path.isEmpty())
            return errors.error(watch.file, watch.line, tr("only a number or a vector can be shown as an image"));
        m_result.readsAround = m_result.readsAround || placed->readsAround;
        m_watches.emplace(index, std::move(*placed));
    }

    Program instrumented(const Program& program) {
        Uses uses;
        Program result{{}, program.scope};
        for (const Statement& item : program.items) {
            uses.add(item);
            Statement& copy = result.items.emplace_back(item);
            if (canBeProbed(item))
                copy.statements = build::list(block(item.statements[0]));
        }
        if (uses.discards)
            for (Statement& item : result.items)
                forEachStatement(item, outliveDiscard);
        return result;
    }

    int addSite(Site site) {
        site.channel = m_channel;
        m_channel += site.notes();
        return m_result.sites.emplace_back(std::move(site)).channel;
    }

    /// Adds a site, and the statements that take its notes. With no value it only says that it ran.
    void note(Site site, const Expression& value, Statements& output) {
        const std::vector<Expression> parts = splitValue(value, site.type);
        if (parts.empty())
            site.label.clear();
        int channel = addSite(std::move(site));
        const auto take = [&](const Type& type, std::vector<Expression> numbers) {
            output.push_back(build::evaluate(
                callEngine("limnNote", {build::integer(channel++), build::construct(type, std::move(numbers))})));
        };
        for (const Expression& part : parts) {
            const int size = part.type.rows;
            if (part.type.isInteger()) {
                for (int index = 0; index < size; ++index)
                    take(types::unsignedInteger, {size > 1 ? build::index(part, build::integer(index)) : part});
                continue;
            }
            take(types::vector(3), size == 2 ? build::list(part, build::literal(0)) : build::list(part));
            if (size == 4)
                take(types::vector(3), {build::swizzle(part, "w")});
        }
        if (parts.empty())
            take(types::vector(3), {build::literal(0)});
    }

    void addWatches(const Statement& statement, bool atEnd, Statements& output) {
        for (const auto& [index, placed] : m_watches) {
            if (placed.statement != &statement || placed.atEnd != atEnd)
                continue;
            const Watch& watch = m_questions.watches[index];
            const VariableRef before = build::local("limnBefore", types::vector(2, Type::Kind::Bool));
            const VariableRef value = build::local("limnValue", placed.value.type);
            Statements body{build::declare(before, callEngine("limnHush")), build::declare(value, placed.value),
                            build::evaluate(callEngine("limnResume", {build::use(before)}))};
            Statements notes;
            note({int(m_effect.files.indexOf(watch.file)) * linesPerFile + watch.line, watch.expression, index},
                 build::use(value), notes);
            const Expression floats = build::convert(build::use(value), value->type.as(Type::Kind::Float));
            body.push_back(m_questions.asPicture ? build::evaluate(callEngine("limnShow", {floats}))
                                                 : build::group(notes));
            output.push_back(build::block(std::move(body)));
        }
    }

    void noteTargets(const Statement& statement, int line, Statements& output) {
        std::vector<Expression> targets;
        findTargets(statement, targets);
        // What is assigned is worked out a second time for its notes.
        for (const Expression& target : targets)
            note({line, glsl::print(target)}, changesState(target) ? Expression() : target, output);
    }

    Statement block(const Statement& original) {
        Statement made{Kind::Block, original.place};
        for (const Statement& inner : original.statements)
            add(inner, made.statements);
        addWatches(original, true, made.statements);
        return made;
    }

    /// The statement, with notes and watches in the blocks that it holds.
    Statement withBlocks(const Statement& original) {
        Statement made = original;
        for (size_t index = 0; index < made.statements.size(); ++index)
            if (made.statements[index].kind == Kind::Block)
                made.statements[index] = block(original.statements[index]);
        return made;
    }

    void add(const Statement& original, Statements& output) {
        if (original.kind == Kind::Block)
            return output.push_back(block(original));
        addWatches(original, false, output);
        if (original.kind == Kind::Group) {
            for (const Statement& inner : original.statements)
                add(inner, output);
        } else if (original.place.line / linesPerFile == m_listedFile && original.kind != Kind::Case) {
            addListed(original, output);
        } else {
            output.push_back(withBlocks(original));
        }
    }

    void addListed(const Statement& original, Statements& output) {
        const int line = original.place.line;
        if (original.kind == Kind::If || original.kind == Kind::While) {
            const int channel = addSite({.line = line, .type = {{{.kind = ValuePart::Kind::Bool}}}});
            Expression& condition = output.emplace_back(withBlocks(original)).expressions[0];
            condition = callEngine("limnTest", {build::integer(channel), condition});
            return;
        }
        if (original.kind == Kind::Return && !original.expressions.empty()) {
            const VariableRef value = build::local("limnValue", original.expressions[0].type);
            Statements body{build::declare(value, original.expressions[0])};
            note({line, "return"}, build::use(value), body);
            body.push_back(build::returning(build::use(value)));
            return output.push_back(build::block(std::move(body)));
        }
        Statements after;
        noteTargets(original, line, after);
        if (after.empty())
            note({line}, {}, output);
        Statements opening;
        if (original.kind == Kind::For)
            noteTargets(original.statements[0], line, opening);
        output.push_back(withBlocks(original));
        if (!opening.empty()) {
            Statements& turn = output.back().statements.back().statements;
            turn.insert(turn.begin(), build::group(std::move(opening)));
        }
        output.push_back(build::group(std::move(after)));
    }

    const Questions& m_questions;
    Effect m_effect;
    int m_listedFile;
    Instrumented m_result;
    std::map<int, PlacedWatch> m_watches; ///< By their places among the questions.
    int m_channel = channel::ofSites;
};

} // namespace

Instrumented instrument(const std::shared_ptr<const Effect>& effect, const Questions& questions) {
    return Instrumenter(effect, questions).run();
}

} // namespace limn
