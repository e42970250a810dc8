#include "core/dialects/limn/FunctionLibrary.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/effect/Hints.h"

#include <QDirIterator>

namespace limn {

const QStringList& builtInIncludes() {
    static const QStringList names = [] {
        const QDir root(":/shaders/include");
        QStringList found;
        for (QDirIterator file(root.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();)
            found << root.relativeFilePath(file.next());
        found.sort();
        return found;
    }();
    return names;
}

const std::vector<LibraryFunction>& libraryFunctions() {
    static const std::vector<LibraryFunction> functions = [] {
        std::vector<LibraryFunction> found;
        for (const QString& include : builtInIncludes()) {
            Diagnostics diagnostics;
            shader::Faults faults;
            const EffectSource source(":/shaders/include/" + include, readShaderText, diagnostics);
            for (const shader::Statement& item : readFragmentCode(source, faults).items)
                if (item.function && item.place.line < linesPerFile && hintIn(item.function->documentation, "group"))
                    found.push_back({include, item.function});
        }
        return found;
    }();
    return functions;
}

TextEdit editToInclude(const shader::FileSyntax& file, const QString& include) {
    const QString line = "#include \"" + include + '"';
    const QString& text = file.text;
    const qsizetype firstCode = file.code.tokens.empty() ? text.size() : file.code.tokens[0].offset;
    const auto lineEnd = [&](qsizetype from) {
        return text.indexOf('\n', from) < 0 ? text.size() : text.indexOf('\n', from);
    };
    qsizetype afterHeader = -1;
    qsizetype afterIncludes = -1;
    for (const std::vector<Token>& directive : file.directives) {
        if (directive.size() < 3 || directive[0].offset > firstCode || directive[1].text.startsWith("if"))
            break;
        if (directive[1].is("include"))
            afterIncludes = lineEnd(directive.back().end());
        if (directive[2].is("effect"))
            afterHeader = lineEnd(directive.back().end());
    }
    if (afterIncludes >= 0)
        return {int(afterIncludes), 0, '\n' + line};
    if (afterHeader < 0)
        return {0, 0, line + '\n'};
    while (QStringView(text).mid(afterHeader).startsWith(u"\n//"))
        afterHeader = lineEnd(afterHeader + 1);
    return {int(afterHeader), 0, "\n\n" + line};
}

} // namespace limn
