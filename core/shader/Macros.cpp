#include "core/shader/Macros.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

#include <optional>

namespace limn::shader {
namespace {

using Run = std::vector<Token>;

const QString variadic = QStringLiteral("__VA_ARGS__");

/// What the expanders of a macro and of its arguments share.
struct Shared {
    Expansion& expansion;
    Faults& faults;
    bool isCondition = false;
    QSet<const Macro*> open; ///< A macro is not expanded inside itself.
};

class Expander {
public:
    Expander(Shared& shared, Tokens input, int depth) : m_shared(shared), m_input(input), m_depth(depth) {}

    void run(Run& output) {
        while (peek() && !m_shared.expansion.isSpent()) {
            Token token = next();
            if (token.isName() && !token.isFinal && !isLeftAlone(output) && expand(token))
                continue;
            output.push_back(std::move(token));
        }
        closeMacros(0);
    }

private:
    struct OpenMacro {
        const Macro* macro;
        size_t below; ///< The number of waiting tokens that follow its own.
    };

    const Token* peek() const {
        return !m_waiting.empty() ? &m_waiting.back() : m_input.empty() ? nullptr : m_input.data();
    }

    void closeMacros(size_t waiting) {
        for (; !m_open.empty() && m_open.back().below >= waiting; m_open.pop_back())
            m_shared.open.remove(m_open.back().macro);
    }

    Token next() {
        closeMacros(m_waiting.size());
        Token token = m_waiting.empty() ? Token(m_input[0]) : std::move(m_waiting.back());
        if (m_waiting.empty())
            m_input = m_input.subspan(1);
        else
            m_waiting.pop_back();
        spend(1, token);
        return token;
    }

    void spend(size_t tokens, const Token& at) {
        m_shared.expansion.spent += qsizetype(tokens);
        if (m_shared.expansion.isSpent() && m_shared.expansion.spent - qsizetype(tokens) <= limits::shaderTokens)
            m_shared.faults.add(at.place().line,
                                tr("with its macros written out, the code is longer than the limit of %1 tokens")
                                    .arg(limits::shaderTokens));
    }

    bool isLeftAlone(const Run& output) const {
        const size_t size = output.size();
        if (size == 0)
            return false;
        if (!m_shared.isCondition)
            return !m_shared.expansion.expandsMembers && output.back().is(".");
        return output.back().is("defined") || (size > 1 && output.back().is("(") && output[size - 2].is("defined"));
    }

    /// False if the name stays.
    bool expand(Token& name) {
        const auto found = m_shared.expansion.macros.constFind(name.text);
        if (found == m_shared.expansion.macros.cend()) {
            if (name.is("__LINE__") || name.is("__FILE__")) {
                name.text = QString::number(name.is("__LINE__") ? name.place().line % linesPerFile : 0);
                name.kind = Token::Kind::Number;
            }
            return false;
        }
        const Macro& macro = **found;
        name.isFinal = m_shared.open.contains(&macro);
        if (name.isFinal || (macro.takesArguments && !(peek() && peek()->is("("))))
            return false;
        const auto arguments = macro.takesArguments ? readArguments(macro, name) : std::vector<Run>();
        if (!arguments)
            return true;
        Run body = substituted(macro, *arguments, name);
        if (!body.empty())
            body[0].startsLine = name.startsLine;
        m_open.push_back({&macro, m_waiting.size()});
        m_shared.open.insert(&macro);
        m_waiting.insert(m_waiting.end(), std::move_iterator(body.rbegin()), std::move_iterator(body.rend()));
        return true;
    }

    std::optional<std::vector<Run>> readArguments(const Macro& macro, const Token& name) {
        const auto wanted = size_t(macro.parameters.size());
        const bool takesRest = macro.parameters.endsWith(variadic);
        std::vector<Run> arguments(1);
        next();
        for (int brackets = 0; peek() && (brackets > 0 || !peek()->is(")"));) {
            Token token = next();
            brackets += int(token.is("(")) - int(token.is(")"));
            if (brackets == 0 && token.is(",") && !(takesRest && arguments.size() == wanted))
                arguments.emplace_back();
            else
                arguments.back().push_back(std::move(token));
        }
        if (!peek()) {
            m_shared.faults.add(name.place().line, tr("the '(' after '%1' is never closed").arg(name.text));
            return std::nullopt;
        }
        next();
        if ((wanted == 0 && arguments.size() == 1 && arguments[0].empty()) ||
            (takesRest && arguments.size() + 1 == wanted))
            arguments.resize(wanted);
        if (arguments.size() == wanted)
            return arguments;
        m_shared.faults.add(
            name.place().line,
            tr("the macro '%1' takes %2 arguments, not %3").arg(name.text).arg(wanted).arg(arguments.size()));
        return std::nullopt;
    }

    Run expanded(const Run& argument, const Token& name) {
        constexpr int deepest = 256;
        Run result;
        if (m_depth < deepest)
            Expander(m_shared, argument, m_depth + 1).run(result);
        else
            m_shared.faults.add(name.place().line, tr("macros nest deeper than the limit of %1").arg(deepest));
        return result;
    }

    /// Joins the first of `tokens` to the last of `result`.
    void paste(Run& result, Tokens tokens, const Token& name) {
        const Token left = std::move(result.back());
        result.pop_back();
        spend(left.text.size() + tokens[0].text.size(), name);
        for (Token& token : tokenize(left.text + tokens[0].text)) {
            token.line = token.useLine = name.place().line;
            token.offset = -1;
            token.startsLine = false;
            result.push_back(std::move(token));
        }
        result.insert(result.end(), tokens.begin() + 1, tokens.end());
    }

    const Run& expandedOnce(std::optional<Run>& done, const Run& argument, const Token& name) {
        return done ? *done : done.emplace(expanded(argument, name));
    }

    Run substituted(const Macro& macro, const std::vector<Run>& arguments, const Token& name) {
        std::vector<std::optional<Run>> done(arguments.size());
        Run result;
        bool hasLeft = false; // of a `##`, which an empty argument lacks
        for (size_t at = 0; at < macro.body.size() && !m_shared.expansion.isSpent(); ++at) {
            Token token = macro.body[at];
            if (token.is("##"))
                continue;
            token.useLine = name.place().line;
            const bool joinsLast = at > 0 && macro.body[at - 1].is("##");
            const bool joinsNext = at + 1 < macro.body.size() && macro.body[at + 1].is("##");
            Tokens tokens(&token, 1);
            if (const qsizetype index = token.isName() ? macro.parameters.indexOf(token.text) : -1; index >= 0) {
                std::optional<Run>& own = done[index];
                tokens = joinsLast || joinsNext ? arguments[index] : expandedOnce(own, arguments[index], name);
            }
            spend(size_t(tokens.empty()), name);
            if (joinsLast && hasLeft && !tokens.empty() && !result.empty())
                paste(result, tokens, name);
            else
                result.insert(result.end(), tokens.begin(), tokens.end());
            hasLeft = !tokens.empty() || (joinsLast && hasLeft);
            if (const size_t held = result.size() + m_waiting.size(); held > size_t(limits::shaderTokens))
                spend(held, name);
        }
        return result;
    }

    Shared& m_shared;
    Tokens m_input;
    int m_depth;
    Run m_waiting; ///< What macros have put before the input, last token first.
    std::vector<OpenMacro> m_open;
};

} // namespace

std::shared_ptr<const Macro> readMacro(Tokens definition, int line, Faults& faults) {
    constexpr qsizetype mostParameters = 128;
    if (definition.empty() || !definition[0].isName()) {
        faults.add(line, tr("#define needs a name"));
        return nullptr;
    }
    Macro macro{definition[0].text, definition[0].place()};
    macro.takesArguments = definition.size() > 1 && definition[1].is("(") && !definition[1].spaced;
    size_t at = macro.takesArguments ? 2 : 1;
    for (; macro.takesArguments && at < definition.size() && !definition[at].is(")"); ++at) {
        const Token& token = definition[at];
        const bool wantsName = at % 2 == 0;
        if ((wantsName ? !token.isName() && !token.is("...") : !token.is(",")) ||
            macro.parameters.size() == mostParameters)
            break;
        if (wantsName)
            macro.parameters << (token.isName() ? token.text : variadic);
    }
    if (macro.takesArguments && (at == definition.size() || !definition[at].is(")"))) {
        faults.add(line,
                   tr("the parameters of the macro '%1' must be names, with commas between them").arg(macro.name));
        return nullptr;
    }
    macro.body.assign(definition.begin() + qsizetype(at) + int(macro.takesArguments), definition.end());
    return std::make_shared<const Macro>(std::move(macro));
}

bool Expansion::isSpent() const {
    return spent > limits::shaderTokens;
}

void Expansion::expand(Tokens input, std::vector<Token>& output, Faults& faults, bool isCondition) {
    Shared shared{*this, faults, isCondition};
    Expander(shared, input, 0).run(output);
}

} // namespace limn::shader
