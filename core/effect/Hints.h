#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace limn {

/// `@name` or `@name(arguments)`, in a comment.
struct Hint {
    QString name;
    QString arguments;
    qsizetype start = 0; ///< In the comment, with its `@` and brackets.
    qsizetype length = 0;
};

std::vector<Hint> hintsIn(const QString& comment);
/// The arguments of the first hint of that name, if there is one.
std::optional<QString> hintIn(const QString& comment, const QString& name);
/// The rest of the comment, on one line.
QString withoutHints(QString comment);

} // namespace limn
