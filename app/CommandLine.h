#pragma once

#include "app/Commands.h"
#include "app/Terminal.h"

#include <QCommandLineParser>

namespace limn {

/// A command's words. The first thing wrong with them is printed, and remembered.
class CommandLine : public QCommandLineParser {
public:
    enum class Files { One, OneOrMore, Any };

    /// Ends the program after `--help`.
    void read(const QStringList& arguments, Files wanted);
    bool isWrong() const { return m_wrong; }
    void reject(const QString& text);

    /// These two use `/`, whichever separator was typed.
    QStringList files() const;
    QString output() const;
    double number(const QString& option, double least, double most);
    int wholeNumber(const QString& option, int least, int most);

private:
    QString m_command;
    bool m_wrong = false;
};

} // namespace limn
