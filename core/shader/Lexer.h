#pragma once

#include "core/shader/Place.h"

#include <QRegularExpression>

#include <span>

namespace limn {

struct Token {
    enum class Kind {
        Name,
        Number,
        String,
        Symbol, ///< An operator, or any other one character.
        Comment,
        OpenComment, ///< A block comment that the text never closes.
    };

    Kind kind = Kind::Symbol;
    QString text;
    qsizetype offset = 0;
    int line = 1;
    bool startsLine = false; ///< Only space and comments precede it; a line after a `\` is no new one.
    bool spaced = false;     ///< Space or a comment precedes it.
    bool isFinal = false;    ///< A macro's name that was met inside that macro, and is never expanded.
    int useLine = 0;         ///< If it comes from a macro's body, the line that uses the macro.

    bool is(const char* spelling) const { return text == QLatin1String(spelling); }
    bool isAnyOf(const char* symbols) const {
        return kind == Kind::Symbol && text.size() == 1 && QLatin1String(symbols).contains(text[0]);
    }
    bool isName() const { return kind == Kind::Name; }
    bool isComment() const { return kind == Kind::Comment || kind == Kind::OpenComment; }
    qsizetype end() const { return offset + text.size(); }
    shader::Place place() const { return {useLine > 0 ? useLine : line, line / linesPerFile, int(offset)}; }
};

using Tokens = std::span<const Token>;

/// Splits text of the C family into tokens. Any text is accepted, with any line endings.
std::vector<Token> tokenize(const QString& text);
/// On one line, with a space wherever the text had any.
QString spelling(Tokens tokens);
/// One past the last token of the directive that starts at `at`, or `at` if none does.
size_t directiveEnd(Tokens tokens, size_t at);
/// Matches the text wherever it is no part of a longer name.
QRegularExpression wholeWord(const QString& text);

} // namespace limn
