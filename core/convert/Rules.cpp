#include "core/convert/Rules.h"

#include "core/base/Library.h"

#include <QRegularExpression>

namespace limn::convert {

Rules::Rules(const QString& name) {
    static const QRegularExpression bar(R"(\s*(?<=\s)\|(?=\s)\s*?)");
    for (const QString& line : builtInText(":/shaders/convert/" + name).split('\n', Qt::SkipEmptyParts)) {
        QStringList cells = line.split(bar);
        for (QString& cell : cells)
            cell = cell.trimmed();
        if (line.startsWith('#'))
            continue;
        for (const QString& subject : cells[0].split(' ', Qt::SkipEmptyParts))
            m_rows[subject].push_back({cells.value(1).split(' ', Qt::SkipEmptyParts), cells.mid(2)});
    }
}

std::vector<QStringList> Rules::matching(const QString& subject, const Facts* facts) const {
    const auto holds = [&](const QString& condition) {
        const bool isNegated = condition.startsWith('!');
        return std::ranges::any_of(condition.mid(int(isNegated)).split('/'),
                                   [&](const QString& fact) { return facts->contains(fact); }) != isNegated;
    };
    std::vector<QStringList> found;
    for (const Row& row : m_rows.value(subject))
        if (!facts || std::ranges::all_of(row.conditions, holds))
            found.push_back(row.cells);
    return found;
}

} // namespace limn::convert
