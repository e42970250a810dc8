#pragma once

#include <QByteArray>

#include <optional>
#include <string_view>

// The words of OBJ and MTL files.

namespace limn {

/// Steps through the statements of a text, past blank lines and comment lines.
class Statements {
public:
    explicit Statements(const QByteArray& text) : m_text(text.constData(), size_t(text.size())) {}

    /// False at the end.
    bool next();

    int line() const { return m_line; }
    /// In lower case.
    std::string_view keyword() const { return m_keyword; }
    /// All that follows it, comment and space included. A line that ends in `\` is joined to the next.
    std::string_view rest() const { return m_rest; }

private:
    std::string_view takeLine();

    std::string_view m_text;
    std::string m_keyword;
    std::string_view m_rest;
    std::string m_joined;
    int m_line = 0;
    int m_linesTaken = 0;
};

/// Removes the first word from the text, and returns it. Empty at the end, and at a comment.
std::string_view takeWord(std::string_view& text);
/// The word as a number, which may have a decimal comma. Not finite for such words as `nan` and `-1.#IND`.
std::optional<double> numberOf(std::string_view word);

/// Without the space around it.
QByteArray trimmedText(std::string_view text);
/// A name without the comment after it and the quotes around it. Both may also be part of a name.
QByteArray bareName(const QByteArray& written);

} // namespace limn
