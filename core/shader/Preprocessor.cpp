#include "core/shader/Preprocessor.h"

#include "core/base/Diagnostic.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Syntax.h"

namespace limn::shader {
namespace {

/// Evaluates an `#if`, whose names have all become numbers.
class Condition {
public:
    Condition(const Syntax& syntax, int line, Faults& faults) : m_syntax(syntax), m_line(line), m_faults(faults) {}

    double valueOf(const Node& node) const {
        using Kind = Node::Kind;
        const QString& text = m_syntax.tokenOf(node).text;
        const auto operand = [&](size_t index) { return valueOf(node.children[index]); };
        switch (node.kind) {
        case Kind::Number:
            return checked(numberIn(text, "uUlLfFhH"));
        case Kind::Group:
            return operand(0);
        case Kind::Conditional:
            return operand(operand(0) != 0 ? 1 : 2);
        case Kind::Prefix:
            return checked(applyOperator(text, operand(0), Type::Kind::Int));
        case Kind::Binary: {
            const double left = operand(0);
            if ((text == "&&" && left == 0) || (text == "||" && left != 0))
                return double(left != 0);
            return checked(applyOperator(text, left, operand(1), Type::Kind::Int));
        }
        default:
            return checked(std::nullopt);
        }
    }

private:
    double checked(std::optional<double> value) const {
        if (!value)
            m_faults.add(m_line, tr("this condition cannot be worked out from whole numbers"));
        return value.value_or(0);
    }

    const Syntax& m_syntax;
    int m_line;
    Faults& m_faults;
};

/// Conditions do not reach from one file into another, and nor do a macro's arguments.
class FileRun {
public:
    FileRun(Preprocessor& state, const Preprocessor::Host& host, Faults& faults)
        : m_state(state), m_host(host), m_faults(faults) {}

    void run(Tokens file) {
        m_state.expansion.spent += 1;
        for (size_t at = 0; at < file.size() && !m_state.expansion.isSpent();) {
            const size_t end = directiveEnd(file, at);
            if (end > at + 1)
                directive(file.subspan(at, end - at));
            else if (end == at && isActive())
                m_text.push_back(file[at]);
            at = std::max(end, at + 1);
        }
        flush();
        if (!m_branches.empty() && !m_state.expansion.isSpent())
            m_faults.add(m_branches.back().line, tr("this #if has no #endif"));
    }

private:
    struct Branch {
        int line = 0; ///< Of its last directive.
        bool isActive = false;
        bool isDecided = false; ///< No later part of it counts.
        bool hasElse = false;
    };

    bool isActive() const { return m_branches.empty() || m_branches.back().isActive; }

    /// Text waits until the macros may change, so that a macro's arguments can hold a condition.
    void flush() {
        m_state.expansion.expand(m_text, m_state.output, m_faults);
        m_text.clear();
    }

    void directive(Tokens tokens) {
        const Token& word = tokens[1];
        const Tokens rest = tokens.subspan(2);
        if (word.is("if") || word.is("ifdef") || word.is("ifndef")) {
            const bool active = isActive() && holds(word, rest);
            return m_branches.push_back({word.line, active, active || !isActive()});
        }
        if (word.is("elif") || word.is("else") || word.is("endif"))
            return nextBranch(word, rest);
        if (!isActive()) {
            m_host(m_state, tokens, false);
            return;
        }
        flush();
        if (word.is("define"))
            define(rest, word.line);
        else if (word.is("undef") && !rest.empty())
            m_state.expansion.macros.remove(rest[0].text);
        else if (word.is("error"))
            m_faults.add(word.line, rest.empty() ? QString("#error") : spelling(rest));
        else if (!m_host(m_state, tokens, true))
            m_faults.add(word.line, tr("there is no directive '#%1'.").arg(word.text) +
                                        didYouMean(word.text, {"define", "undef", "include", "pragma", "if", "ifdef",
                                                               "ifndef", "elif", "else", "endif"}));
    }

    void define(Tokens definition, int line) {
        if (const auto macro = readMacro(definition, line, m_faults))
            m_state.expansion.macros.insert(macro->name, macro);
    }

    void nextBranch(const Token& word, Tokens rest) {
        if (m_branches.empty() || (m_branches.back().hasElse && !word.is("endif")))
            return m_faults.add(word.line, tr("this #%1 belongs to no #if").arg(word.text));
        Branch& branch = m_branches.back();
        if (!branch.isActive)
            m_state.skippedLines.emplace_back(branch.line, word.line);
        if (word.is("endif"))
            return m_branches.pop_back();
        branch.line = word.line;
        branch.hasElse = word.is("else");
        branch.isActive = !branch.isDecided && (branch.hasElse || holds(word, rest));
        branch.isDecided = branch.isDecided || branch.isActive;
    }

    bool isDefined(const QString& name) {
        m_state.testedNames.insert(name);
        return m_state.expansion.macros.contains(name);
    }

    bool holds(const Token& word, Tokens rest) {
        if (rest.empty()) {
            m_faults.add(word.line, tr("#%1 needs something to test").arg(word.text));
            return false;
        }
        if (word.is("ifdef") || word.is("ifndef"))
            return isDefined(rest[0].text) == word.is("ifdef");
        std::vector<Token> tokens;
        m_state.expansion.expand(rest, tokens, m_faults, true);
        Faults ofSyntax;
        const Syntax syntax = parseExpression(withoutNames(tokens), {}, ofSyntax);
        if (!ofSyntax.empty())
            m_faults.add(word.line, ofSyntax.items()[0].text);
        return ofSyntax.empty() && Condition(syntax, word.line, m_faults).valueOf(syntax.root) != 0;
    }

    /// `defined` is answered, and any other name is 0.
    std::vector<Token> withoutNames(Tokens tokens) {
        std::vector<Token> numbers;
        for (size_t at = 0; at < tokens.size(); ++at) {
            Token token = tokens[at];
            if (token.isName()) {
                const bool bracketed = at + 3 < tokens.size() && tokens[at + 1].is("(") && tokens[at + 3].is(")");
                bool value = token.is("true");
                if (token.is("defined") && at + 1 < tokens.size()) {
                    value = isDefined(tokens[at + (bracketed ? 2 : 1)].text);
                    at += bracketed ? 3 : 1;
                }
                m_state.testedNames.insert(token.text);
                token.kind = Token::Kind::Number;
                token.text = value ? "1" : "0";
            }
            numbers.push_back(std::move(token));
        }
        return numbers;
    }

    Preprocessor& m_state;
    const Preprocessor::Host& m_host;
    Faults& m_faults;
    std::vector<Branch> m_branches;
    std::vector<Token> m_text;
};

} // namespace

void Preprocessor::define(const QString& name, const QString& value) {
    std::vector<Token> body = tokenize(value);
    for (Token& token : body)
        token.offset = -1;
    expansion.macros.insert(name, std::make_shared<const Macro>(Macro{.name = name, .body = std::move(body)}));
}

void Preprocessor::run(Tokens file, const Host& host, Faults& faults) {
    FileRun(*this, host, faults).run(file);
}

} // namespace limn::shader
