#pragma once

#include "core/base/Diagnostic.h"

// All output goes through here, since names from files and arguments could otherwise give orders to the terminal.

namespace limn {

/// With control characters, line ends too, spelled out as JSON spells them: `\u001b`.
QString printable(const QString& text);

/// To standard output. Of the control characters, only line ends stay.
void print(const QString& text);
/// One line to standard error.
void printError(const QString& line);
/// Prints to standard error, and returns the exit status that the diagnostics call for.
int report(const Diagnostics& diagnostics);
/// Reports if standard output could not take all that was printed, and returns the exit status for that.
int checkPrinting();

/// A message handler for Qt, whose warnings quote files too.
void printQtMessage(QtMsgType type, const QMessageLogContext& context, const QString& text);

} // namespace limn
