#pragma once

#include <QRegularExpression>
#include <QString>

#include <vector>

namespace limn {

struct Token {
    enum class Kind {
        Name,
        Number,
        String,
        Symbol, ///< One character.
        Comment,
        OpenComment, ///< A block comment that the text never closes.
    };

    Kind kind = Kind::Symbol;
    QString text;
    qsizetype offset = 0;
    int line = 1;
    bool startsLine = false; ///< Only space and comments precede it; a line after a `\` is no new one.
    bool spaced = false;     ///< Space or a comment precedes it.

    bool is(const char* spelling) const { return text == QLatin1String(spelling); }
    bool isAnyOf(const char* symbols) const { return kind == Kind::Symbol && QLatin1String(symbols).contains(text[0]); }
    bool isName() const { return kind == Kind::Name; }
    bool isComment() const { return kind == Kind::Comment || kind == Kind::OpenComment; }
    qsizetype end() const { return offset + text.size(); }
};

/// Splits text of the C family into tokens. Any text is accepted, with any line endings.
std::vector<Token> tokenize(const QString& text);
/// Matches the text wherever it is no part of a longer name.
QRegularExpression wholeWord(const QString& text);

} // namespace limn
