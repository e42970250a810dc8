#pragma once

#include <QString>
#include <QStringList>

#include <vector>

namespace limn {

/// Translates a message of the layers below the widgets.
QString tr(const char* text);

struct Diagnostic {
    enum class Severity { Warning, Error };

    Severity severity = Severity::Error;
    QString file;
    int line = 0; ///< From 1; 0 where there is none.
    QString text;
    QString missingFile; ///< Set when choosing another file would mend the problem.
    QString strayValue;  ///< The name of a value that no parameter takes, where that is the problem.

    bool isError() const { return severity == Severity::Error; }
    /// `file:line: error: text`
    QString toString() const;
    bool operator==(const Diagnostic&) const = default;
};

/// Problems in the order found, each once.
class Diagnostics {
public:
    void add(const Diagnostic& diagnostic);
    void add(const Diagnostics& others);
    void error(const QString& file, int line, const QString& text);
    void warning(const QString& file, int line, const QString& text);

    bool hasErrors() const;
    bool empty() const { return m_items.empty(); }
    const std::vector<Diagnostic>& items() const { return m_items; }
    /// One a line.
    QString toString() const;
    bool operator==(const Diagnostics&) const = default;

private:
    std::vector<Diagnostic> m_items;
};

/// A sentence, led by a space, that offers the known word nearest to a misspelled one. Empty if none is near.
QString didYouMean(const QString& word, const QStringList& known);

} // namespace limn
