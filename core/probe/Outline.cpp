#include "core/probe/Outline.h"

#include "core/base/Limits.h"
#include "core/dialects/common/SourceText.h"
#include "core/effect/Effect.h"

namespace limn {
namespace {

using Kind = Statement::Kind;

std::vector<Token> withoutDirectives(const std::vector<Token>& all) {
    std::vector<Token> tokens;
    int toEncoded = 0;
    for (size_t at = 0; at < all.size();) {
        const size_t end = directiveEnd(all, at);
        if (end == at + 3 && all[at + 1].is("line"))
            toEncoded = all[at + 2].text.toInt() - all[at].line - 1;
        if (end == at) {
            tokens.push_back(all[at]);
            tokens.back().line += toEncoded;
        }
        at = std::max(end, at + 1);
    }
    return tokens;
}

} // namespace

std::vector<Token> markedTokens(const QString& code) {
    std::vector<Token> tokens;
    for (Token& token : tokenize(code)) {
        if (!tokens.empty() && tokens.back().text == Effect::nameMark) {
            tokens.back().kind = token.kind;
            tokens.back().text += token.text;
        } else {
            tokens.push_back(std::move(token));
        }
    }
    return tokens;
}

QSet<QString> namesIn(std::span<const Token> tokens) {
    QSet<QString> names;
    for (size_t at = 0; at < tokens.size(); ++at)
        if (tokens[at].isName())
            names << (at > 0 && tokens[at - 1].is(".") ? '.' + tokens[at].text : tokens[at].text);
    return names;
}

Outline::Outline(QString code) : m_code(std::move(code)), m_tokens(withoutDirectives(markedTokens(m_code))) {
    for (size_t at = 1; at < m_tokens.size(); ++at) {
        if (!m_tokens[at].isAnyOf("({"))
            continue;
        const size_t open = std::exchange(at, closing(at));
        if (!is(open, "(") || !is(at + 1, "{"))
            continue;
        const bool ofVertices = namesIn(Tokens(m_tokens).subspan(open, at - open)).contains("Vertex");
        m_functions.push_back({m_tokens[open - 1].text, {open - 1, closing(at + 1)}});
        if (!ofVertices)
            readBlock(at + 1, 0);
        at = m_functions.back().whole.last;
    }
}

/// The last token, if the bracket is never closed.
size_t Outline::closing(size_t open) const {
    int depth = 0;
    for (size_t at = open; at < m_tokens.size(); ++at) {
        depth += int(m_tokens[at].isAnyOf("([{")) - int(m_tokens[at].isAnyOf(")]}"));
        if (depth <= 0)
            return at;
    }
    return m_tokens.size() - 1;
}

/// The first of these symbols outside brackets, or else the last token.
size_t Outline::find(size_t from, const char* symbols) const {
    for (size_t at = from; at < m_tokens.size(); at = closing(at) + 1)
        if (m_tokens[at].isAnyOf(symbols))
            return at;
    return m_tokens.size() - 1;
}

/// This and the next two give the last token that they read.
size_t Outline::readBlock(size_t open, int depth) {
    const size_t close = closing(open);
    for (size_t at = open + 1; at < close;)
        at = (is(at, "case") || is(at, "default") ? find(at, ":") : readStatement(at, false, depth + 1)) + 1;
    m_statements.push_back({Kind::Closing, {close, close}, close, false, m_functions.size() - 1});
    return close;
}

size_t Outline::readStatement(size_t at, bool alone, int depth) {
    if (at >= m_tokens.size() || depth > limits::shaderNesting)
        return m_tokens.size() - 1;
    if (is(at, "{"))
        return readBlock(at, depth);
    const size_t index = m_statements.size();
    m_statements.push_back({Kind::Simple, {at, at}, at, alone, m_functions.size() - 1});
    size_t last = 0;
    if (is(at, "if") || is(at, "while") || is(at, "for") || is(at, "do") || is(at, "switch")) {
        last = readCompound(index, depth + 1);
    } else {
        last = find(at, is(at, "struct") ? ";}" : ";{}");
        const bool isPlain = is(last, ";");
        if (!isPlain && last > at) // a macro has hidden its end, or stands for a loop's head
            --last;
        m_statements[index].headEnd = last;
        m_statements[index].kind = !isPlain || is(at, "struct")        ? Kind::Other
                                   : is(at, "return") && last > at + 1 ? Kind::Return
                                                                       : Kind::Simple;
        if (!isPlain && is(last + 1, "{"))
            last = readBlock(last + 1, depth + 1);
    }
    m_statements[index].whole.last = last;
    return last;
}

size_t Outline::readCompound(size_t index, int depth) {
    const size_t at = m_statements[index].whole.first;
    const size_t headEnd = is(at, "do") ? at : closing(at + 1);
    const size_t last = readStatement(headEnd + 1, true, depth);
    Statement& statement = m_statements[index];
    statement.kind = Kind::Other;
    statement.headEnd = headEnd;
    statement.body = {std::min(headEnd + 1, last), last};
    if (headEnd > at + 2 && !is(at, "switch"))
        statement.kind = is(at, "for") ? Kind::For : Kind::Test;
    if (is(at, "do"))
        return find(last + 1, ";");
    return is(at, "if") && is(last + 1, "else") ? readStatement(last + 2, true, depth) : last;
}

const Statement* Outline::statementAt(int line) const {
    const auto lineOf = [&](size_t token) { return m_tokens[token].line; };
    const Statement* next = nullptr;
    for (const Statement& statement : m_statements) {
        const TokenRun& function = m_functions[statement.function].whole;
        if (lineOf(function.first) > line || lineOf(function.last) < line || lineOf(statement.headEnd) < line)
            continue;
        if (lineOf(statement.whole.first) == line && statement.kind != Kind::Closing)
            return &statement;
        next = next ? next : &statement;
    }
    return next;
}

/// What comes before the `=`, `+=` and so on, or what `++` or `--` applies to.
std::optional<TokenRun> Outline::targetOf(const TokenRun& piece) const {
    const auto steps = [&](size_t at) {
        return m_tokens[at].isAnyOf("+-") && m_tokens[at].text == m_tokens[at + 1].text;
    };
    size_t end = find(piece.first, "=;,");
    if (is(end, "=") && end > piece.first && !is(end + 1, "=")) {
        if (is(end - 1, "!") || (m_tokens[end - 1].isAnyOf("<>") && m_tokens[end - 2].text != m_tokens[end - 1].text))
            return std::nullopt;
        while (end > piece.first + 1 && m_tokens[end - 1].isAnyOf("+-*/%<>&|^"))
            --end;
        return TokenRun{piece.first, end - 1};
    }
    if (piece.last >= piece.first + 2 && steps(piece.first))
        return TokenRun{piece.first + 2, piece.last};
    if (piece.last >= piece.first + 2 && steps(piece.last - 1))
        return TokenRun{piece.first, piece.last - 2};
    return std::nullopt;
}

std::vector<TokenRun> Outline::assignedBy(const Statement& statement) const {
    const size_t first = statement.whole.first + (statement.kind == Kind::For ? 2 : 0);
    const size_t end = std::min(find(first, ";"), statement.headEnd);
    // The last name that is no member and in no bracket: in a declaration, the type comes before it.
    const auto nameIn = [&](const TokenRun& run) {
        size_t name = run.first;
        for (size_t at = run.first; at <= run.last; at = closing(at) + 1)
            name = m_tokens[at].isName() && !is(at - 1, ".") ? at : name;
        return name;
    };
    std::vector<TokenRun> targets;
    bool declares = false;
    for (size_t at = first; at < end; at = find(at, ",;") + 1) {
        const size_t stop = find(at, ",;");
        const std::optional<TokenRun> target = stop > at ? targetOf({at, stop - 1}) : std::nullopt;
        if (!target) {
            declares = declares || (m_tokens[at].isName() && m_tokens[at + 1].isName());
            continue;
        }
        const size_t name = nameIn(*target);
        declares = declares || name != target->first;
        targets.push_back(declares ? TokenRun{name, name} : *target);
    }
    return targets;
}

QString Outline::textOf(const TokenRun& run) const {
    QString text;
    for (size_t at = run.first; at <= run.last; ++at)
        text += (at > run.first && m_tokens[at].spaced ? " " : "") + m_tokens[at].text;
    return text;
}

QSet<QString> Outline::reachedFrom(QSet<QString> names) const {
    std::vector<bool> visited(m_functions.size());
    for (bool grew = true; std::exchange(grew, false);) {
        for (size_t index = m_functions.size(); index-- > 0;) { // callers mostly follow what they call
            const auto& [name, whole] = m_functions[index];
            if (visited[index] || !names.contains(name))
                continue;
            names |= namesIn(Tokens(m_tokens).subspan(whole.first, whole.last - whole.first));
            visited[index] = true;
            grew = true;
        }
    }
    return names;
}

} // namespace limn
