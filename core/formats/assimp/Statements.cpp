#include "core/formats/assimp/Statements.h"

#include <algorithm>
#include <charconv>
#include <limits>

namespace limn {
namespace {

bool isSpace(char letter) {
    return uchar(letter) <= ' ';
}

} // namespace

std::string_view Statements::takeLine() {
    const auto* const end = std::ranges::find_if(m_text, [](char letter) { return letter == '\n' || letter == '\r'; });
    const std::string_view line(m_text.begin(), end);
    m_text.remove_prefix(line.size());
    m_text.remove_prefix(m_text.starts_with("\r\n") ? 2 : std::min<size_t>(m_text.size(), 1));
    ++m_linesTaken;
    return line;
}

bool Statements::next() {
    m_keyword.clear();
    while (m_keyword.empty()) {
        if (m_text.empty())
            return false;
        m_rest = takeLine();
        m_keyword = takeWord(m_rest);
    }
    m_line = m_linesTaken;
    for (char& letter : m_keyword)
        letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
    if (m_keyword.ends_with('\\') && m_rest.empty()) {
        m_keyword.pop_back();
        m_rest = "\\";
    }
    if (m_rest.ends_with('\\')) {
        for (m_joined = m_rest; m_joined.ends_with('\\'); m_joined += takeLine())
            m_joined.back() = ' ';
        m_rest = m_joined;
    }
    return true;
}

std::string_view takeWord(std::string_view& text) {
    const auto* const start = std::ranges::find_if_not(text, isSpace);
    const auto* end = start;
    // A `#` after a point is no comment, but how Windows prints what is not a number.
    while (end != text.end() && !isSpace(*end) && (*end != '#' || (end != start && end[-1] == '.')))
        ++end;
    text = {end, text.end()};
    return {start, end};
}

std::optional<double> numberOf(std::string_view word) {
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc::invalid_argument && end == word.data() + word.size())
        return error == std::errc() ? number : QByteArrayView(word).toDouble();
    if (word.find(".#") != std::string_view::npos)
        return std::numeric_limits<double>::quiet_NaN();
    if (const size_t comma = word.find(','); comma != std::string_view::npos && word.rfind(',') == comma)
        return numberOf(std::string(word).replace(comma, 1, "."));
    // Printed as in C, or parted by commas.
    return word.ends_with('f') || word.ends_with(',') ? numberOf(word.substr(0, word.find_last_not_of("f,") + 1))
                                                      : std::nullopt;
}

QByteArray trimmedText(std::string_view text) {
    return QByteArrayView(text).trimmed().toByteArray();
}

QByteArray bareName(const QByteArray& written) {
    if (const qsizetype close = written.indexOf('"', 1); written.startsWith('"') && close > 0)
        return written.mid(1, close - 1);
    for (qsizetype at = 1; at < written.size(); ++at)
        if (written[at] == '#' && isSpace(written[at - 1]))
            return written.left(at).trimmed();
    return written;
}

} // namespace limn
