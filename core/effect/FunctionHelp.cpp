#include "core/effect/FunctionHelp.h"

#include "core/effect/Hints.h"

#include <QRegularExpression>

namespace limn {

FunctionHelp helpFrom(const QString& documentation) {
    static const QRegularExpression argument(R"(^\s*([A-Za-z_]\w*) = ([^;]*);(.*)$)");
    FunctionHelp help;
    QString text;
    for (const QString& line : documentation.split('\n')) {
        if (const auto match = argument.match(line); match.hasMatch())
            help.arguments[match.captured(1)] = {match.captured(2).trimmed(), match.captured(3).trimmed()};
        else
            text += line + ' ';
    }
    help.description = withoutHints(text);
    help.group = hintIn(text, "group").value_or(QString()).trimmed();
    for (const QString& alias : hintIn(text, "alias").value_or(QString()).split(',', Qt::SkipEmptyParts))
        help.aliases << alias.trimmed();
    return help;
}

} // namespace limn
