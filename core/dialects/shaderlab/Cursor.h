#pragma once

#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

struct SyntaxError {
    int line;
    QString text;
};

/// Steps through ShaderLab's tokens, in any letter case. Whatever expects something else throws a SyntaxError.
class Cursor {
public:
    Cursor(std::vector<Token> tokens, int firstLine, const Sources& sources);

    bool atEnd() const { return m_at == m_tokens.size(); }
    const Token& peek() const { return atEnd() ? m_end : m_tokens[m_at]; }
    const Token& peekNext() const { return m_at + 1 < m_tokens.size() ? m_tokens[m_at + 1] : m_end; }
    /// The token taken last, or one before it.
    const Token& taken(size_t back = 0) const { return m_tokens[m_at - 1 - back]; }
    bool at(const char* word) const { return peek().text.compare(QLatin1String(word), Qt::CaseInsensitive) == 0; }
    bool take(const char* word) { return at(word) && ++m_at; }
    [[noreturn]] void fail(const QString& wanted) const;
    void warnIgnored(int line, const QString& what) const;
    const Sources& sources() const { return m_sources; }

    const Token& next(const QString& wanted);
    void expect(const char* word);
    QString name();
    QString string();
    double number();
    glm::dvec4 vector();
    /// A property's name in square brackets.
    QString reference();
    /// A reference, a number, or a word that stands for its index in `words`, where `|` parts its spellings.
    Argument setting(const QStringList& words = {});
    Argument onOrOff();
    Argument comparison();
    void skipBlock();

private:
    std::vector<Token> m_tokens;
    const Sources& m_sources;
    Token m_end;
    size_t m_at = 0;
};

// The parts of the grammar that have files of their own.

Property readProperty(Cursor& in);
/// What a pass, a subshader and a category all take.
void readCommand(Cursor& in, PassSyntax& pass);
/// False if the next command is of another kind.
bool readFixedFunctionCommand(Cursor& in, FixedFunction& fixed);

} // namespace limn::unity
