#include "core/base/Diagnostic.h"

#include <QCoreApplication>

#include <algorithm>
#include <numeric>

namespace limn {
namespace {

constexpr size_t mostDiagnostics = 500;
constexpr qsizetype longestComparedWord = 200;

int editDistance(const QString& a, const QString& b) {
    std::vector<int> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        int diagonal = row[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j) {
            const int replaced = diagonal + (letter.toLower() == b[j - 1].toLower() ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

QString tr(const char* text) {
    return QCoreApplication::translate("limn", text);
}

QString Diagnostic::toString() const {
    const QString place = line > 0 ? file + ':' + QString::number(line) : file;
    return place + (isError() ? ": error: " : ": warning: ") + text;
}

void Diagnostics::add(const Diagnostic& diagnostic) {
    // A flood is cut off, but never so that it hides the first error.
    if (m_items.size() >= mostDiagnostics && (!diagnostic.isError() || hasErrors()))
        return;
    if (std::ranges::find(m_items, diagnostic) == m_items.end())
        m_items.push_back(diagnostic);
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others.m_items)
        add(diagnostic);
}

void Diagnostics::error(const QString& file, int line, const QString& text) {
    add({Diagnostic::Severity::Error, file, line, text});
}

void Diagnostics::warning(const QString& file, int line, const QString& text) {
    add({Diagnostic::Severity::Warning, file, line, text});
}

bool Diagnostics::hasErrors() const {
    return std::ranges::any_of(m_items, [](const Diagnostic& item) { return item.isError(); });
}

QString Diagnostics::toString() const {
    QStringList lines;
    for (const Diagnostic& diagnostic : m_items)
        lines << diagnostic.toString();
    return lines.join('\n');
}

QString didYouMean(const QString& word, const QStringList& known) {
    if (word.size() > longestComparedWord)
        return {};
    QString nearest;
    int least = std::max(2, int(word.size()) / 3) + 1;
    for (const QString& candidate : known) {
        if (std::abs(candidate.size() - word.size()) >= least)
            continue;
        if (const int distance = editDistance(word, candidate); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : ' ' + tr("Did you mean '%1'?").arg(nearest);
}

} // namespace limn
