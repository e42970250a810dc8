#pragma once

#include <QString>

#include <vector>

namespace limn {

/// Mesa drops the file number of `#line`, so a line is encoded as `file * linesPerFile + line`.
constexpr int linesPerFile = 100'000;

namespace shader {

/// Where a piece of code came from.
struct Place {
    int line = 0;    ///< Encoded. For what a macro holds, the line that uses the macro.
    int file = 0;    ///< With `offset`, where its name or operator is spelled.
    int offset = -1; ///< In characters; -1 for code that nobody wrote.

    bool operator==(const Place&) const = default;
};

struct Fault {
    int line = 0; ///< Encoded.
    QString text;
};

/// The errors in a shader. One mistake causes others, so only the first of a line is kept.
class Faults {
public:
    bool accepts(int line) const { return m_items.size() < most && (m_items.empty() || m_items.back().line != line); }
    void add(int line, const QString& text) {
        if (accepts(line))
            m_items.push_back({line, text});
    }
    bool empty() const { return m_items.empty(); }
    const std::vector<Fault>& items() const { return m_items; }

private:
    static constexpr size_t most = 20;
    std::vector<Fault> m_items;
};

} // namespace shader
} // namespace limn
