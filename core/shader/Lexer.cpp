#include "core/shader/Lexer.h"

namespace limn {
namespace {

class Lexer {
public:
    explicit Lexer(const QString& text) : m_text(text) {}

    std::vector<Token> run() {
        std::vector<Token> tokens;
        bool startsLine = true;
        bool spaced = false;
        while (m_at < m_text.size()) {
            if (peek() == '\\' && isLineBreak(peek(1))) {
                m_at += peek(1) == '\r' && peek(2) == '\n' ? 2 : 1;
                advance();
                spaced = true;
            } else if (peek().isSpace() || peek() == QChar::ByteOrderMark) {
                startsLine = startsLine || isLineBreak(peek());
                spaced = true;
                advance();
            } else {
                Token token{.offset = m_at, .line = m_line, .startsLine = startsLine, .spaced = spaced};
                token.kind = scan();
                token.text = m_text.mid(token.offset, m_at - token.offset);
                spaced = token.isComment();
                startsLine = startsLine && token.isComment();
                tokens.push_back(std::move(token));
            }
        }
        return tokens;
    }

private:
    static bool isLineBreak(QChar letter) { return letter == '\n' || letter == '\r'; }
    static bool isWordLetter(QChar letter) { return letter.isLetterOrNumber() || letter == '_'; }
    QChar peek(qsizetype ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar(); }
    bool inLine() const { return m_at < m_text.size() && !isLineBreak(peek()); }

    void advance() {
        if (peek() == '\n' || (peek() == '\r' && peek(1) != '\n'))
            ++m_line;
        ++m_at;
    }

    Token::Kind scanBlockComment() {
        for (m_at += 2; m_at < m_text.size(); advance()) {
            if (peek() == '*' && peek(1) == '/') {
                m_at += 2;
                return Token::Kind::Comment;
            }
        }
        return Token::Kind::OpenComment;
    }

    Token::Kind scanNumber(bool isHexadecimal) {
        // A swizzle may follow a number, as in `0.5f.xxx` and `1.xx`.
        const auto isPoint = [this] { return peek() == '.' && !QLatin1String("xr").contains(peek(1)); };
        while (isWordLetter(peek()) || isPoint() ||
               ((peek() == '-' || peek() == '+') && peek(-1).toLower() == 'e' && !isHexadecimal))
            ++m_at;
        return Token::Kind::Number;
    }

    Token::Kind scanOperator(QChar first) {
        const bool isDoubled = peek() == first && QLatin1String("+-&|^<>#").contains(first);
        m_at += int(isDoubled);
        if (first == '.' && peek() == '.' && peek(1) == '.')
            m_at += 2;
        else if (peek() == '=' && QLatin1String(isDoubled ? "<>" : "+-*/%&|^<>=!").contains(first))
            ++m_at;
        return Token::Kind::Symbol;
    }

    Token::Kind scan() {
        const QChar first = peek();
        if (first == '/' && peek(1) == '*')
            return scanBlockComment();
        if (first == '/' && peek(1) == '/') {
            while (inLine())
                ++m_at;
            return Token::Kind::Comment;
        }
        ++m_at;
        if (first == '"') {
            while (inLine() && m_text[m_at++] != '"') {
            }
            return Token::Kind::String;
        }
        if (first.isDigit() || (first == '.' && peek().isDigit()))
            return scanNumber(first == '0' && peek().toLower() == 'x');
        if (!isWordLetter(first))
            return scanOperator(first);
        while (isWordLetter(peek()))
            ++m_at;
        return Token::Kind::Name;
    }

    const QString& m_text;
    qsizetype m_at = 0;
    int m_line = 1;
};

} // namespace

std::vector<Token> tokenize(const QString& text) {
    return Lexer(text).run();
}

QString spelling(Tokens tokens) {
    QString text;
    for (const Token& token : tokens)
        text += token.spaced && !text.isEmpty() ? ' ' + token.text : token.text;
    return text;
}

size_t directiveEnd(Tokens tokens, size_t at) {
    if (!tokens[at].startsLine || !tokens[at].is("#"))
        return at;
    size_t end = at + 1;
    while (end < tokens.size() && !tokens[end].startsLine)
        ++end;
    return end;
}

QRegularExpression wholeWord(const QString& text) {
    return QRegularExpression("\\b" + QRegularExpression::escape(text) + "\\b");
}

} // namespace limn
