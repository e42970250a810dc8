#include "app/CommandLine.h"
#include "core/base/Paths.h"
#include "core/convert/Convert.h"

namespace limn {

int runConvert(const QStringList& arguments) {
    CommandLine line;
    line.addOption({{"o", "output"}, tr("The file to write. Its images go into a folder beside it."), "OUT.glsl"});
    line.read(arguments, CommandLine::Files::One);
    if (!line.isWrong() && !line.output().endsWith(".glsl", Qt::CaseInsensitive))
        line.reject(tr("-o must name a .glsl file"));
    if (line.isWrong())
        return WrongCall;
    Diagnostics diagnostics;
    convertFile(absolutePath(line.files()[0]), absolutePath(line.output()), diagnostics);
    return report(diagnostics);
}

} // namespace limn
