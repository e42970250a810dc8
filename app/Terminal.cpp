#include "app/Terminal.h"

#include "app/Commands.h"

#include <QTextStream>

namespace limn {
namespace {

/// Those that turn the direction of writing count, since they can disguise the rest of a line.
bool isControl(QChar letter) {
    const char16_t code = letter.unicode();
    return letter.category() == QChar::Other_Control || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

QString spelledOut(const QString& text, bool keepLineEnds) {
    QString safe;
    safe.reserve(text.size());
    for (const QChar letter : text)
        if (isControl(letter) && !(keepLineEnds && letter == '\n'))
            safe += QString::asprintf("\\u%04x", unsigned(letter.unicode()));
        else
            safe += letter;
    return safe;
}

} // namespace

QString printable(const QString& text) {
    return spelledOut(text, false);
}

void print(const QString& text) {
    QTextStream(stdout) << spelledOut(text, true);
}

void printError(const QString& line) {
    QTextStream(stderr) << printable(line) << '\n';
}

int report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.items())
        printError(diagnostic.toString());
    return diagnostics.hasErrors() ? BadInput : Done;
}

int checkPrinting() {
    if (std::ferror(stdout) == 0)
        return Done;
    printError("limn: error: " + tr("cannot write to standard output"));
    return BadInput;
}

void printQtMessage(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    // Image decoders remark on files that they read well, such as a PNG with an odd color profile.
    if (!QByteArrayView(context.category).startsWith("qt.gui.imageio") &&
        QByteArrayView(context.category) != "qt.gui.icc")
        printError(qFormatLogMessage(type, context, text));
}

} // namespace limn
