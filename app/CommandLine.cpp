#include "app/CommandLine.h"

#include <QDir>

namespace limn {

void CommandLine::read(const QStringList& arguments, Files wanted) {
    m_command = arguments[0];
    addOption({{"h", "help"}, tr("Show this help.")});
    addPositionalArgument(wanted == Files::One ? "FILE" : "FILE...", {});
    if (!parse(arguments))
        return reject(errorText());
    if (isSet("help")) {
        print(tr("Usage: %1 [options] %2").arg(m_command, wanted == Files::One ? "FILE" : "FILE...") + '\n' +
              helpText().section('\n', 1).section("\nArguments:", 0, 0));
        std::exit(Done);
    }
    if (wanted != Files::Any && positionalArguments().isEmpty())
        reject(tr("a file is missing"));
    else if (wanted == Files::One && positionalArguments().size() > 1)
        reject(tr("'%1' is one file too many").arg(positionalArguments()[1]));
}

void CommandLine::reject(const QString& text) {
    if (std::exchange(m_wrong, true))
        return;
    printError("limn: error: " + text);
    printError(tr("See '%1 --help'.").arg(m_command));
}

QStringList CommandLine::files() const {
    QStringList paths = positionalArguments();
    std::ranges::transform(paths, paths.begin(), QDir::fromNativeSeparators);
    return paths;
}

QString CommandLine::output() const {
    return QDir::fromNativeSeparators(value("output"));
}

double CommandLine::number(const QString& option, double least, double most) {
    bool isNumber = false;
    const double found = value(option).toDouble(&isNumber);
    if (isNumber && found >= least && found <= most)
        return found;
    reject(tr("--%1 takes a number from %2 to %3, not '%4'")
               .arg(option, QString::number(least), QString::number(most), value(option)));
    return least;
}

int CommandLine::wholeNumber(const QString& option, int least, int most) {
    const double found = number(option, least, most);
    if (found != std::floor(found))
        reject(tr("--%1 takes a whole number, not '%2'").arg(option, value(option)));
    return int(found);
}

} // namespace limn
