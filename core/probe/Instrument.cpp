#include "core/probe/Instrument.h"

#include "core/dialects/common/SourceText.h"

namespace limn {
namespace {

using Kind = Statement::Kind;

/// A site, before the compiler has said whether it can be one.
struct Candidate {
    enum class Role { Ran, Watched, Assigned, Returned, Tested };

    Role role = Role::Ran;
    const Statement* statement = nullptr;
    QString code; ///< The value.
    Site site;
};
using Role = Candidate::Role;

/// Adds text round tokens. What is added later lies inside what was added before.
class Insertions {
public:
    explicit Insertions(const Outline& outline) : m_outline(outline) {}

    void wrap(const TokenRun& run, const QString& before, const QString& after) {
        m_texts[{m_outline.tokens()[run.first].offset, true}] += before;
        m_texts[{m_outline.tokens()[run.last].end(), false}].prepend(after);
    }

    /// After all that goes before the token.
    void replace(size_t token, const QString& text) {
        const Token& old = m_outline.tokens()[token];
        m_texts[{old.offset, true}] += text;
        m_dropped[old.offset] = old.text.size();
    }

    QString code() const {
        QString code;
        qsizetype done = 0;
        for (const auto& [place, text] : m_texts) {
            code += m_outline.code().mid(done, place.first - done) + text;
            done = place.first + (place.second ? m_dropped.value(place.first) : 0);
        }
        return code + m_outline.code().mid(done);
    }

private:
    const Outline& m_outline;
    std::map<std::pair<qsizetype, bool>, QString> m_texts; ///< By offset, and whether it belongs to what follows.
    QHash<qsizetype, qsizetype> m_dropped;                 ///< Lengths, by offset.
};

QString notesOf(const Site& site, const QString& value) {
    int channel = site.channel;
    QString code;
    const auto note = [&](const QString& numbers) {
        code += "limnNote(" + QString::number(channel++) + ", " + numbers + "); ";
    };
    for (const ValuePart& part : site.type.parts) {
        const QString own = '(' + value + ')' + part.path;
        if (part.isWhole()) {
            for (int index = 0; index < part.size; ++index)
                note("uint(" + own + (part.size > 1 ? QString("[%1])").arg(index) : ")"));
            continue;
        }
        note("vec3(" + own + (part.size == 2 ? ", 0.0)" : ")"));
        if (part.size == 4)
            note("vec3(" + own + ".w)");
    }
    if (site.type.parts.empty())
        note("vec3(0.0)");
    return code;
}

/// The functions that a watch calls take no notes, and cannot discard.
QString watchingCode(const Candidate& watch, bool asPicture) {
    const ValueType& type = watch.site.type;
    const int size = type.parts[0].size;
    const QString floats = size == 1 ? "float" : "vec" + QString::number(size);
    return "{ bvec2 limnWas = bvec2(limnGone, limnQuiet); limnQuiet = true; " + type.name + " limnValue = (" +
           watch.code + "); limnGone = limnWas.x; limnQuiet = limnWas.y; " +
           (asPicture ? "limnShow(" + floats + "(limnValue)); " : notesOf(watch.site, "limnValue")) + "} ";
}

/// A real `discard` would take the notes with it. Past the flag that stands in for it, every loop must end.
QString outlivingDiscard(const QString& code) {
    const std::vector<Token> tokens = markedTokens(code);
    if (!namesIn(tokens).contains("discard"))
        return code;
    struct Bracket {
        bool isLoop = false;
        int clausesToSkip = 0;
    };
    std::vector<Bracket> open;
    QString result;
    qsizetype done = 0;
    for (size_t at = 1; at + 1 < tokens.size(); ++at) {
        const Token& token = tokens[at];
        QString text = token.is("discard") ? "limnDiscard()" : token.text;
        const QString guard = tokens[at + 1].is(";") ? "!limnGone && (true" : "!limnGone && (";
        if (token.is("(")) {
            open.push_back({tokens[at - 1].is("for") || tokens[at - 1].is("while"), int(tokens[at - 1].is("for"))});
            text += tokens[at - 1].is("while") ? guard : QString();
        } else if (token.is(";") && !open.empty() && open.back().isLoop) {
            open.back().isLoop = open.back().clausesToSkip-- > 0;
            text = open.back().isLoop ? text + guard : ");";
        } else if (token.is(")") && !open.empty()) {
            text += open.back().isLoop ? ")" : "";
            open.pop_back();
        }
        result += code.mid(done, token.offset - done) + text;
        done = token.end();
    }
    return result + code.mid(done);
}

class Instrumenter {
public:
    Instrumenter(const std::shared_ptr<const Effect>& effect, const Questions& questions)
        : m_questions(questions), m_outline(effect->code), m_effect(*effect), m_result{effect} {}

    Instrumented run() {
        for (int index = 0; index < int(m_questions.watches.size()); ++index)
            if (m_effect.files.contains(m_questions.watches[index].file))
                addWatch(index, m_result.ofWatches[index]);
        if (const qsizetype file = m_effect.files.indexOf(m_questions.listedFile); file >= 0)
            addListing(int(file));
        if (!std::ranges::equal(m_effect.passes, m_result.staged->passes, {}, &Pass::needs, &Pass::needs))
            m_result.staged = std::make_shared<const Effect>(m_effect);
        std::ranges::stable_sort(m_chosen, {}, &Candidate::statement);
        int channel = channel::ofSites;
        for (Candidate& candidate : m_chosen) {
            candidate.site.channel = std::exchange(channel, channel + candidate.site.notes());
            m_result.sites.push_back(candidate.site);
        }
        m_result.noting = withCode(outlivingDiscard(codeWith(m_chosen, false)));
        typesOfSites(m_result.noting, m_result.problems);
        if (m_result.problems.hasErrors()) { // for one, the notes may take it over the limits
            m_result.noting = m_result.staged;
            m_result.sites.clear();
        }
        return std::move(m_result);
    }

private:
    std::shared_ptr<const Effect> withCode(const QString& code) const {
        auto copy = std::make_shared<Effect>(m_effect);
        copy->code = code;
        return copy;
    }

    /// `asks` is for the compiler alone: it only marks each value.
    QString codeWith(const std::vector<Candidate>& candidates, bool asks) const {
        Insertions insertions(m_outline);
        for (size_t index = 0; index < candidates.size(); ++index) {
            const Candidate& each = candidates[index];
            const Statement& statement = *each.statement;
            if (statement.alone && (index == 0 || candidates[index - 1].statement != &statement))
                insertions.wrap(statement.whole, "{ ", " }");
            if (!asks)
                insert(each, insertions);
            else if (!each.code.isEmpty())
                place(each, "limnSite(" + QString::number(index) + "), (" + each.code + "); ", insertions);
        }
        return insertions.code();
    }

    static void place(const Candidate& each, const QString& text, Insertions& insertions) {
        const Statement& statement = *each.statement;
        if (each.role != Role::Assigned)
            insertions.wrap(statement.whole, text, {});
        else if (statement.kind == Kind::For)
            insertions.wrap(statement.body, "{ " + text, " }");
        else
            insertions.wrap(statement.whole, {}, ' ' + text);
    }

    void insert(const Candidate& each, Insertions& insertions) const {
        const Statement& statement = *each.statement;
        if (each.role == Role::Tested) {
            insertions.wrap({statement.whole.first + 2, statement.headEnd - 1},
                            "limnTest(" + QString::number(each.site.channel) + ", (", "))");
        } else if (each.role == Role::Returned) {
            insertions.wrap(statement.whole, "{ ", ' ' + notesOf(each.site, "limnValue") + "return limnValue; }");
            insertions.replace(statement.whole.first, each.site.type.name + " limnValue = ");
            insertions.wrap({statement.whole.first + 1, statement.whole.last - 1}, "(", ")");
        } else {
            place(each,
                  each.role == Role::Watched ? watchingCode(each, m_questions.asPicture)
                                             : notesOf(each.site, each.code),
                  insertions);
        }
    }

    QString faultOf(const ValueType& type) const {
        if (type.changesState)
            return tr("a watch may not assign to anything");
        if (type.parts.empty())
            return tr("a watch needs a value that is made of numbers, and not too many");
        if (m_questions.asPicture && !type.parts[0].path.isEmpty())
            return tr("only a number or a vector can be shown as a picture");
        return {};
    }

    void addWatch(int index, Diagnostics& errors) {
        const Watch& watch = m_questions.watches[index];
        const int line = int(m_effect.files.indexOf(watch.file)) * linesPerFile + watch.line;
        const Statement* statement = watch.line < linesPerFile ? m_outline.statementAt(line) : nullptr;
        if (!statement)
            return errors.error(watch.file, watch.line, tr("this line is in no fragment function"));
        const std::optional<QString> code = watchCode(watch, m_effect, errors);
        if (!code)
            return;
        Candidate candidate{Role::Watched, statement, *code, {line, watch.expression, index}};
        std::map<int, ValueType> types = typesOfSites(withCode(codeWith({candidate}, true)), errors);
        if (!types.contains(0)) // `#if` has left the line out, so it never runs
            return;
        if (const QString fault = faultOf(types[0]); !fault.isEmpty())
            return errors.error(watch.file, watch.line, fault);
        if (m_outline.reachedFrom(namesIn(markedTokens(*code)))
                .contains(m_outline.functions()[statement->function].name))
            return errors.error(watch.file, watch.line, tr("a watch cannot call the function that it is in"));
        m_result.readsAround |= meetNeeds(watch, *code, m_outline, *statement, m_effect, errors);
        candidate.site.type = types[0];
        if (!errors.hasErrors())
            m_chosen.push_back(candidate);
    }

    void addCandidates(const Statement& statement, std::vector<Candidate>& candidates) const {
        const int line = m_outline.tokens()[statement.whole.first].line;
        if (statement.kind == Kind::Test)
            return candidates.push_back(
                {Role::Tested, &statement, {}, {.line = line, .type = {"bool", {{.kind = ValuePart::Kind::Bool}}}}});
        if (statement.kind == Kind::Return)
            return candidates.push_back({Role::Returned,
                                         &statement,
                                         m_outline.textOf({statement.whole.first + 1, statement.whole.last - 1}),
                                         {line, "return"}});
        std::vector<TokenRun> targets;
        if (statement.kind == Kind::Simple || statement.kind == Kind::For)
            targets = m_outline.assignedBy(statement);
        if (targets.empty() || statement.kind == Kind::For)
            candidates.push_back({Role::Ran, &statement, {}, {line}});
        if (statement.kind == Kind::Simple) // each lands before the one before it
            std::ranges::reverse(targets);
        for (const TokenRun& target : targets) {
            const QString code = m_outline.textOf(target);
            candidates.push_back({Role::Assigned, &statement, code, {line, QString(code).remove(Effect::nameMark)}});
        }
    }

    void addListing(int file) {
        std::vector<Candidate> candidates;
        for (const Statement& statement : m_outline.statements())
            if (statement.kind != Kind::Closing &&
                m_outline.tokens()[statement.whole.first].line / linesPerFile == file)
                addCandidates(statement, candidates);
        std::map<int, ValueType> types = typesOfSites(withCode(codeWith(candidates, true)), m_result.problems);
        for (int index = 0; index < int(candidates.size()); ++index) {
            Candidate& candidate = candidates[index];
            const ValueType& type = types[index];
            // What is assigned is worked out a second time for its notes.
            const bool isSafe = !type.changesState || candidate.role == Role::Returned;
            if (!candidate.code.isEmpty() && !type.parts.empty() && isSafe)
                candidate.site.type = type;
            else if (!candidate.code.isEmpty())
                candidate.role = Role::Ran;
            m_chosen.push_back(std::move(candidate));
        }
    }

    const Questions& m_questions;
    Outline m_outline;
    Effect m_effect;
    Instrumented m_result;
    std::vector<Candidate> m_chosen;
};

} // namespace

Instrumented instrument(const std::shared_ptr<const Effect>& effect, const Questions& questions) {
    return Instrumenter(effect, questions).run();
}

} // namespace limn
