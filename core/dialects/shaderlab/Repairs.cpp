#include "core/dialects/shaderlab/CodeTokens.h"
#include "core/dialects/shaderlab/Dialect.h"
#include "core/dialects/shaderlab/Hlsl.h"
#include "core/dialects/shaderlab/Spirv.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using Range = CodeTokens::Range;

bool isScalarType(const QString& word) {
    return word == "float" || word == "half" || word == "int" || word == "uint" || word == "bool";
}

bool isNumberType(const QString& word) {
    static const QRegularExpression shape(R"(\d(x\d)?$)");
    return isScalarType(QString(word).remove(shape));
}

/// The brackets that follow an array's name, with what they hold.
QString extentAfter(const CodeTokens& code, int name) {
    QString extent;
    for (int at = name + 1; code[name + 1].is("[") && at <= code.closing(name + 1); ++at)
        extent += code[at].text;
    return extent;
}

/// Unity lets a program write to a uniform. Here the rest of the program gets a copy of each that the line names.
void copyUniforms(CodeTokens& code, int line) {
    QSet<QString> named, copied;
    for (int at = 0; at < code.size(); ++at)
        if (code[at].line == line)
            named << code[at].text;
    for (const Range statement : code.statements()) {
        const int type = statement.first + int(code[statement.first].is("uniform"));
        const int last = statement.end - 1;
        if (isNumberType(code[type].text) && code[last].is(";") && !code[type + 2].is("(")) {
            for (const Range item : code.items({type + 1, last})) {
                const QString& name = code[item.first].text;
                if (!named.contains(name))
                    continue;
                const QString extent = extentAfter(code, item.first);
                code.insertAfter(last, QString(" static %1 limnCopy%2%3 = %2;").arg(code[type].text, name, extent));
                copied << name;
            }
        } else if (!code[type].is("struct")) {
            for (int at = statement.first; at < statement.end; ++at)
                if (copied.contains(code[at].text) && !code[at - 1].is("."))
                    code.insertBefore(at, "limnCopy");
        }
    }
}

/// Unity takes the first component of a vector that is passed for a scalar.
void narrowArguments(CodeTokens& code, const QString& function) {
    std::vector<Range> parameters;
    std::vector<int> calls;
    int definitions = 0;
    for (int at = 0; at < code.size(); ++at) {
        if (code[at].text != function || !code[at + 1].is("("))
            continue;
        if (!code.declaresFunction(at)) {
            calls.push_back(at);
        } else if (!code[code.closing(at + 1) + 1].is(";")) {
            parameters = code.items({at + 2, code.closing(at + 1)});
            ++definitions;
        }
    }
    for (const int call : definitions == 1 ? calls : std::vector<int>()) {
        const std::vector<Range> arguments = code.items({call + 2, code.closing(call + 1)});
        for (size_t index = 0; index < std::min(arguments.size(), parameters.size()); ++index) {
            int type = parameters[index].first;
            while (code[type].is("in") || code[type].is("const"))
                ++type;
            const auto [first, end] = arguments[index];
            const bool isCast = code[first].text == code[type].text && code.closing(first + 1) == end - 1;
            if (isScalarType(code[type].text) && !code[type + 2].is("[") && !isCast) {
                code.insertBefore(first, code[type].text + '(');
                code.insertAfter(end - 1, ")");
            }
        }
    }
}

/// In Unity the counter of a `for` lives on after the loop.
void hoistCounter(CodeTokens& code, const QString& name, int line) {
    int loop = -1;
    for (const auto [first, end] : code.statements())
        for (int at = first; at < end && code[at].line <= line && line <= code[end - 1].line; ++at)
            if (code[at].is("for") && isScalarType(code[at + 2].text) && code[at + 3].text == name && loop < 0)
                loop = at;
    if (loop < 0)
        return;
    int start = loop;
    for (int depth = 0;
         start > 0 && (depth > 0 || !(code[start].is(";") || code[start].is("{") || code[start].is("}"))); --start)
        depth += int(code[start].is(")")) - int(code[start].is("("));
    code.insertAfter(start, QString(" %1 %2;").arg(code[loop + 2].text, name));
    code.replace(loop + 2, {});
}

/// One of Limn's includes stands in for several of Unity's, and so may declare a name that the user is free to take.
void yieldName(CodeTokens& code, const QString& name) {
    // The code round a surface shader, which follows the user's, is to call the user's version.
    int end = code.size();
    while (end > 0 && code[end - 1].line >= firstOwnLine)
        --end;
    for (int at = 0; at < end; ++at)
        if (code[at].line >= firstOwnLine && code[at].text == name && !code[at - 1].is("."))
            code.insertBefore(at, "limnOwn");
}

struct Global {
    const Token* name = nullptr;
    QString type; ///< With `static`, and an array's brackets.
};

std::vector<Global> numberGlobals(const CodeTokens& code) {
    std::vector<Global> globals;
    for (const auto [first, end] : code.statements()) {
        int type = first;
        while (code[type].is("uniform") || code[type].is("static") || code[type].is("const"))
            ++type;
        if (!isNumberType(code[type].text) || !code[end - 1].is(";") || code[type + 2].is("("))
            continue;
        const QString element = (code.has({first, type}, "static") ? "static " : "") + code[type].text;
        for (const Range item : code.items({type + 1, end - 1}))
            globals.push_back({&code[item.first],
                               QString(element).replace("half", "float") + (code[item.first + 1].is("[") ? "[]" : "")});
    }
    return globals;
}

} // namespace

QString withGlobalsOfOneType(const QString& text) {
    CodeTokens code(text);
    QHash<QString, Global> firsts;
    QSet<QString> yielded;
    for (const Global& global : numberGlobals(code)) {
        const QString& name = global.name->text;
        const Global& first = firsts.contains(name) ? firsts[name] : firsts[name] = global;
        if (first.type == global.type)
            continue;
        if ((first.name->line >= firstOwnLine) == (global.name->line >= firstOwnLine))
            throw Failure{global.name->line, tr("'%1' is declared again, with another type").arg(name)};
        yielded << name;
    }
    for (const QString& name : yielded)
        yieldName(code, name);
    return code.edited();
}

QString repaired(const QString& code, int line, const QString& complaint) {
    CodeTokens tokens(code);
    const QString name = complaint.section('\'', 1, 1);
    if (complaint.contains("can't modify a uniform"))
        copyUniforms(tokens, line);
    else if (complaint.contains("no matching overloaded function"))
        narrowArguments(tokens, name);
    else if (complaint.contains("unknown variable"))
        hoistCounter(tokens, name, line);
    else if (complaint.contains("already has a body") || complaint.contains("redefinition") ||
             complaint.contains("Redeclaration"))
        yieldName(tokens, name);
    return tokens.edited();
}

} // namespace limn::unity
