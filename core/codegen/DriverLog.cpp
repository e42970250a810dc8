#include "core/codegen/DriverLog.h"

#include <QRegularExpression>

namespace limn {

Diagnostics parseDriverLog(const QString& log, const Effect& effect, const Pass& pass) {
    static const QRegularExpression forms[] = {
        QRegularExpression(R"(^\d+:(\d+)\(\d+\): (?:preprocessor )?error: (.*))"), // Mesa
        QRegularExpression(R"(^\d+\((\d+)\) ?: (?:fatal )?error(?: \w+)?: (.*))"), // NVIDIA
        QRegularExpression(R"(^ERROR: \d+:(\d+): (?:error\(#\d+\) )?(.*))"),       // glslang, AMD and Apple
    };
    static const QRegularExpression prefix(R"(\bL\d+x)"); // of a layer's names
    Diagnostics diagnostics;
    const auto report = [&](int line, QString text) {
        const int at = line > 0 && line / linesPerFile < effect.files.size() ? line : pass.line;
        const QString file = effect.files.value(at / linesPerFile);
        // One mistake causes several errors on its line, and the first names it.
        if (diagnostics.empty() || diagnostics.items().back().line != at % linesPerFile ||
            diagnostics.items().back().file != file)
            diagnostics.error(file, at % linesPerFile, text.remove(prefix).remove("'' : ").simplified());
    };
    for (const QString& line : log.split('\n'))
        for (const QRegularExpression& form : forms)
            if (const auto match = form.match(line.trimmed()); match.hasMatch())
                report(match.captured(1).toInt(), match.captured(2));
    if (diagnostics.empty())
        report(0, log);
    return diagnostics;
}

} // namespace limn
