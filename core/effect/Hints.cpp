#include "core/effect/Hints.h"

#include <QRegularExpression>

namespace limn {
namespace {

const QRegularExpression& hintForm() {
    static const QRegularExpression form(R"((?<!\S)@(\w+)(?:\(([^)]*)\))?)");
    return form;
}

} // namespace

std::vector<Hint> hintsIn(const QString& comment) {
    std::vector<Hint> hints;
    if (comment.contains('@'))
        for (const QRegularExpressionMatch& match : hintForm().globalMatch(comment))
            hints.push_back({match.captured(1), match.captured(2), match.capturedStart(), match.capturedLength()});
    return hints;
}

std::optional<QString> hintIn(const QString& comment, const QString& name) {
    for (const Hint& hint : hintsIn(comment))
        if (hint.name == name)
            return hint.arguments;
    return std::nullopt;
}

QString withoutHints(QString comment) {
    return comment.remove(hintForm()).simplified();
}

} // namespace limn
