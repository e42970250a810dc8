#pragma once

#include "core/shader/Lexer.h"

#include <map>
#include <optional>

namespace limn::unity {

/// Preprocessed HLSL as tokens, and edits to it. An index beyond either end gives an empty token.
class CodeTokens {
public:
    /// From `first` up to, but without, `end`.
    struct Range {
        int first = 0;
        int end = 0;
    };

    /// Takes `#line` out of the tokens, and numbers them by it.
    explicit CodeTokens(const QString& code);

    int size() const { return int(m_tokens.size()); }
    const Token& operator[](int at) const { return at >= 0 && at < size() ? m_tokens[at] : m_none; }
    /// The bracket that closes the one at `open`, or the end.
    int closing(int open) const;
    /// The parts of a range between its commas outside brackets.
    std::vector<Range> items(Range range) const;
    /// The declarations, structs and functions of the top level.
    std::vector<Range> statements() const;
    bool has(Range range, const char* word) const;
    /// Whether a function is declared under the name here, as against called.
    bool declaresFunction(int at) const;

    void replace(int at, const QString& text) { m_edits[at].text = text; }
    void insertBefore(int at, const QString& text) { m_edits[at].before += text; }
    void insertAfter(int at, const QString& text) { m_edits[at].after += text; }
    QString edited() const;

private:
    struct Edit {
        QString before, after;
        std::optional<QString> text;
    };

    QString m_code;
    std::vector<Token> m_tokens;
    Token m_none;
    std::map<int, Edit> m_edits;
};

} // namespace limn::unity
