#include "app/CommandLine.h"
#include "core/convert/Convert.h"

namespace limn {

int runConvert(const QStringList& arguments) {
    CommandLine line;
    line.addOption({{"o", "output"}, tr("The file to write. Its images go into a folder beside it."), "OUT.glsl"});
    line.read(arguments, CommandLine::Files::One);
    if (!line.isWrong() && !line.value("output").endsWith(".glsl", Qt::CaseInsensitive))
        line.reject(tr("-o must name a .glsl file"));
    if (line.isWrong())
        return WrongCall;
    const auto absolute = [](const QString& path) { return QDir::cleanPath(QFileInfo(path).absoluteFilePath()); };
    Diagnostics diagnostics;
    convertFile(absolute(line.positionalArguments()[0]), absolute(line.value("output")), diagnostics);
    return report(diagnostics);
}

} // namespace limn
