#include "core/dialects/shaderlab/Cursor.h"

namespace limn::unity {

Cursor::Cursor(std::vector<Token> tokens, int firstLine, const Sources& sources)
    : m_tokens(std::move(tokens)), m_sources(sources) {
    m_end.line = m_tokens.empty() ? firstLine : m_tokens.back().line;
}

void Cursor::warnIgnored(int line, const QString& what) const {
    m_sources.warning(line, tr("%1 is not supported, and is ignored").arg(what));
}

void Cursor::fail(const QString& wanted) const {
    throw SyntaxError{peek().line, m_at < m_tokens.size()
                                       ? tr("expected %1, not '%2'").arg(wanted, peek().text.left(40))
                                       : tr("expected %1, but the file ends").arg(wanted)};
}

const Token& Cursor::next(const QString& wanted) {
    if (m_at == m_tokens.size())
        fail(wanted);
    return m_tokens[m_at++];
}

void Cursor::expect(const char* word) {
    if (!take(word))
        fail(QString("'%1'").arg(word));
}

QString Cursor::name() {
    if (!peek().isName())
        fail(tr("a name"));
    return m_tokens[m_at++].text;
}

QString Cursor::string() {
    if (peek().kind != Token::Kind::String || peek().text.size() < 2 || !peek().text.endsWith('"'))
        fail(tr("text in quotes"));
    return m_tokens[m_at++].text.mid(1).chopped(1);
}

double Cursor::number() {
    const double sign = take("-") ? -1 : 1;
    take("+");
    bool valid = false;
    const QString& text = peek().text;
    const double value = (text.endsWith('f', Qt::CaseInsensitive) ? text.chopped(1) : text).toDouble(&valid);
    if (!valid || !std::isfinite(value))
        fail(tr("a number"));
    ++m_at;
    return sign * value;
}

glm::dvec4 Cursor::vector() {
    glm::dvec4 numbers(0, 0, 0, 1);
    expect("(");
    for (int i = 0; i < 4 && (i == 0 || take(",")); ++i)
        numbers[i] = number();
    expect(")");
    return numbers;
}

QString Cursor::reference() {
    expect("[");
    const QString property = name();
    expect("]");
    return property;
}

void Cursor::skipBlock() {
    expect("{");
    for (int depth = 1; depth > 0;) {
        const Token& token = next("'}'");
        depth += int(token.is("{")) - int(token.is("}"));
    }
}

Argument Cursor::setting(const QStringList& words) {
    if (at("["))
        return {reference()};
    if (!peek().isName())
        return {{}, number()};
    QStringList plain;
    for (const QString& spellings : words) {
        if (spellings.split('|').contains(peek().text, Qt::CaseInsensitive) && ++m_at)
            return {{}, double(plain.size())};
        plain << spellings.section('|', 0, 0);
    }
    fail(words.isEmpty() ? tr("a number") : tr("one of %1").arg(plain.join(", ")));
}

Argument Cursor::onOrOff() {
    return setting({"off|false", "on|true"});
}

Argument Cursor::comparison() {
    // In the order of Unity's enumeration.
    return setting(
        {"off|disabled|false", "never", "less", "equal", "lequal|on|true", "greater", "notequal", "gequal", "always"});
}

} // namespace limn::unity
