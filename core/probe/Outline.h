#pragma once

#include "core/shader/Lexer.h"

#include <QSet>

#include <optional>
#include <span>

namespace limn {

/// A run of tokens, with both its ends.
struct TokenRun {
    size_t first = 0;
    size_t last = 0;
};

struct Statement {
    enum class Kind {
        Simple,
        Return,  ///< With a value.
        Test,    ///< An `if` or a `while`.
        For,     ///< It has a `body`.
        Other,   ///< A `do` or a `switch`.
        Closing, ///< The brace that ends a block.
    };

    Kind kind = Kind::Simple;
    TokenRun whole;
    size_t headEnd = 0; ///< The last token before the statements that it holds.
    bool alone = false; ///< It is the body of another, without braces.
    size_t function = 0;
    TokenRun body;
};

/// Where the statements of an effect's fragment code are. It is only a guide for adding text: the compiler says
/// what the text means. Any code is accepted.
class Outline {
public:
    struct Function {
        QString name;
        TokenRun whole;
    };

    explicit Outline(QString code);

    const QString& code() const { return m_code; }
    /// Without directives. They carry encoded lines, and a name includes its Effect::nameMark.
    const std::vector<Token>& tokens() const { return m_tokens; }
    /// Each before those that it holds.
    const std::vector<Statement>& statements() const { return m_statements; }
    const std::vector<Function>& functions() const { return m_functions; }

    /// What runs first on that line, or else next after it in its function. Null outside fragment functions.
    const Statement* statementAt(int line) const;
    /// What a simple statement, or the start of a `for`, gives a value to.
    std::vector<TokenRun> assignedBy(const Statement& statement) const;
    /// On one line.
    QString textOf(const TokenRun& run) const;
    /// These names, and all that the functions among them use. A member is listed as `.name`.
    QSet<QString> reachedFrom(QSet<QString> names) const;

private:
    bool is(size_t at, const char* text) const { return at < m_tokens.size() && m_tokens[at].is(text); }
    size_t closing(size_t open) const;
    size_t find(size_t from, const char* symbols) const;
    size_t readBlock(size_t open, int depth);
    size_t readStatement(size_t at, bool alone, int depth);
    size_t readCompound(size_t index, int depth);
    std::optional<TokenRun> targetOf(const TokenRun& piece) const;

    QString m_code;
    std::vector<Token> m_tokens;
    std::vector<Statement> m_statements;
    std::vector<Function> m_functions;
};

/// As `tokenize`, but a name includes its Effect::nameMark.
std::vector<Token> markedTokens(const QString& code);
/// A member is listed as `.name`.
QSet<QString> namesIn(std::span<const Token> tokens);

} // namespace limn
