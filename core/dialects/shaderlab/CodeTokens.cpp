#include "core/dialects/shaderlab/CodeTokens.h"

#include <algorithm>

namespace limn::unity {
namespace {

bool opens(const Token& token) {
    return token.is("(") || token.is("{") || token.is("[");
}

} // namespace

CodeTokens::CodeTokens(const QString& code) : m_code(code) {
    const std::vector<Token> tokens = tokenize(code);
    qint64 shift = 0;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].is("#") && at + 2 < tokens.size() && tokens[at + 1].is("line")) {
            shift = qint64(tokens[at + 2].text.toInt()) - tokens[at].line - 1;
            at += 2;
        } else if (tokens[at].kind == Token::Kind::Symbol) {
            for (qsizetype letter = 0; letter < tokens[at].text.size(); ++letter)
                m_tokens.push_back({Token::Kind::Symbol, tokens[at].text[letter], tokens[at].offset + letter,
                                    int(tokens[at].line + shift), tokens[at].startsLine && letter == 0,
                                    tokens[at].spaced && letter == 0});
        } else if (!tokens[at].isComment()) {
            m_tokens.emplace_back(tokens[at]).line = int(tokens[at].line + shift);
        }
    }
}

int CodeTokens::closing(int open) const {
    int depth = 0;
    for (int at = open; at < size(); ++at) {
        const Token& token = m_tokens[at];
        depth += int(opens(token)) - int(token.is(")") || token.is("}") || token.is("]"));
        if (depth == 0)
            return at;
    }
    return size();
}

std::vector<CodeTokens::Range> CodeTokens::items(Range range) const {
    std::vector<Range> found;
    for (int at = range.first; at < range.end; at = closing(at) + 1) {
        if (m_tokens[at].is(",")) {
            found.push_back({range.first, at});
            range.first = at + 1;
        }
        if (m_tokens[at].is(")") || m_tokens[at].is("}") || m_tokens[at].is("]"))
            break;
    }
    if (range.first < range.end)
        found.push_back(range);
    return found;
}

std::vector<CodeTokens::Range> CodeTokens::statements() const {
    std::vector<Range> found;
    int first = 0;
    for (int at = 0; at < size(); ++at) {
        const bool isBlock = m_tokens[at].is("{") && !(*this)[at - 1].is("=");
        if (opens(m_tokens[at]))
            at = closing(at);
        if (isBlock || (*this)[at].is(";")) {
            found.push_back({first, std::min(at + 1, size())});
            first = at + 1;
        }
    }
    return found;
}

bool CodeTokens::has(Range range, const char* word) const {
    return std::any_of(m_tokens.begin() + range.first, m_tokens.begin() + range.end,
                       [&](const Token& token) { return token.is(word); });
}

bool CodeTokens::declaresFunction(int at) const {
    const Token& before = (*this)[at - 1];
    return (*this)[at + 1].is("(") && before.isName() && !before.is("return") && !before.is("else");
}

QString CodeTokens::edited() const {
    QString text;
    qsizetype copied = 0;
    for (const auto& [at, edit] : m_edits) {
        if (at < 0 || at >= size())
            continue;
        const Token& token = m_tokens[at];
        text += m_code.mid(copied, token.offset - copied) + edit.before + edit.text.value_or(token.text) + edit.after;
        copied = token.end();
    }
    return text + m_code.mid(copied);
}

} // namespace limn::unity
