#include "core/convert/godot/Stages.h"

#include <ranges>

namespace limn::convert::godot {
namespace {

/// Given what follows a name.
bool isAssignedTo(Tokens rest) {
    static const QStringList assignments{"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"};
    int depth = 0;
    for (size_t at = 0; at < rest.size(); ++at) {
        if (depth == 0 && !rest[at].isAnyOf(".[") && (at == 0 || !rest[at - 1].is(".")))
            return assignments.contains(rest[at].text);
        depth += int(rest[at].is("[")) - int(rest[at].is("]"));
    }
    return false;
}

} // namespace

const Rules& rules() {
    static const Rules table("godot.rules");
    return table;
}

Facts factsOf(Tokens code, const QSet<QString>& functions) {
    Facts facts;
    QStringList calls; // what each open bracket belongs to
    for (size_t at = 1; at < code.size(); ++at) {
        const Token& token = code[at];
        if (token.is("("))
            calls << code[at - 1].text;
        else if (token.is(")") && !calls.isEmpty())
            calls.removeLast();
        if (!token.isName() || code[at - 1].is("."))
            continue;
        facts << token.text;
        const bool isArgument = !calls.isEmpty() && functions.contains(calls.back());
        if (isArgument || code[at - 1].is("++") || code[at - 1].is("--") || isAssignedTo(code.subspan(at + 1)))
            facts << token.text + '=';
    }
    return facts;
}

Stage stageFor(const QString& name, Facts& facts) {
    const auto noteNames = [&](const QString& line) {
        for (const Token& token : tokenize(line))
            if (token.isName())
                facts << token.text;
    };
    Stage stage{rules().matching(name, &facts)[0][0]};
    for (const QStringList& row : rules().matching(name + ".end", &facts))
        stage.end << row[0];
    std::ranges::for_each(stage.end, noteNames);
    const std::vector<QStringList> declarations = rules().matching(name + ".start", &facts);
    for (const QStringList& row : declarations | std::views::reverse) {
        if (!facts.contains(row[0].section(' ', 1, 1)))
            continue;
        stage.start.prepend(row[0]);
        noteNames(row[0]);
    }
    return stage;
}

} // namespace limn::convert::godot
