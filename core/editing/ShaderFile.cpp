#include "core/editing/ShaderFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/formats/unity/Defaults.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>
#include <ranges>

namespace limn {
namespace {

const char* const utf8Mark = "\xEF\xBB\xBF";

struct Include {
    int start = 0; ///< Of the path between the quotes.
    int length = 0;
    QString file;
};

/// The last first, so that replacing one leaves the places of the rest.
std::vector<Include> includesIn(const QString& text, const QString& folder) {
    static const QRegularExpression form(R"re(^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)")re",
                                         QRegularExpression::MultilineOption);
    std::vector<Include> found;
    for (const QRegularExpressionMatch& match : form.globalMatch(text))
        found.insert(found.begin(), {int(match.capturedStart(1)), int(match.capturedLength(1)),
                                     resolvePath(folder, match.captured(1))});
    return found;
}

QString literal(const Parameter& parameter, const glm::dvec4& numbers) {
    if (parameter.type == Parameter::Type::Bool)
        return numbers.x != 0 ? "true" : "false";
    if (parameter.type == Parameter::Type::Int)
        return QString::number(qint64(numbers.x));
    QStringList parts;
    for (int i = 0; i < parameter.components(); ++i) {
        const QString digits = QString::number(numbers[i], 'g', parameter.meaning == Parameter::Meaning::Color ? 4 : 8);
        parts << (digits.contains('.') || digits.contains('e') ? digits : digits + ".0");
    }
    return parts.size() == 1 ? parts[0] : parameterTypeNames()[int(parameter.type)] + '(' + parts.join(", ") + ')';
}

} // namespace

std::optional<ShaderFile> ShaderFile::read(const QString& path, Diagnostics& diagnostics) {
    const auto bytes = readFile(path, limits::shaderBytes, diagnostics);
    if (!bytes)
        return std::nullopt;
    QString text = QTextStream(*bytes).readAll();
    if (const qsizetype at = text.indexOf(QChar::ReplacementCharacter); at >= 0) {
        diagnostics.error(path, int(text.left(at).count('\n')) + 1,
                          tr("a character cannot be read, and editing would damage it; save the file as UTF-8"));
        return std::nullopt;
    }
    const bool windows = text.contains("\r\n");
    return ShaderFile{text.replace("\r\n", "\n"), windows, bytes->startsWith(utf8Mark)};
}

bool ShaderFile::write(const QString& path, Diagnostics& diagnostics) const {
    return writeFile(path,
                     (byteOrderMark ? utf8Mark : "") + text.toUtf8().replace('\n', windowsLineEnds ? "\r\n" : "\n"),
                     diagnostics);
}

QString withIncludesMoved(const QString& text, const QString& fromFolder, const QString& toFolder) {
    QString moved = text;
    for (const Include& include : includesIn(text, fromFolder))
        if (QFileInfo(include.file).isFile() &&
            resolvePath(toFolder, text.mid(include.start, include.length)) != include.file)
            moved.replace(include.start, include.length, relativePath(toFolder, include.file));
    return moved;
}

std::vector<TextEdit> redirectIncludes(const QString& text, const QString& folder, const QString& from,
                                       const QString& to) {
    std::vector<TextEdit> edits;
    for (const Include& include : includesIn(text, folder))
        if (include.file == from)
            edits.push_back({include.start, include.length, relativePath(folder, to)});
    return edits;
}

QStringList saveValuesAsDefaults(const QString& path, const QJsonObject& values, Diagnostics& diagnostics) {
    if (unity::isShaderFile(path))
        return unity::writeDefaults(path, path, values, diagnostics).value_or(QStringList());
    std::map<QString, ShaderFile> files;
    const ParsedEffect parsed = parseEffect(path, [&](const QString& file, Diagnostics& reading) {
        const auto read = ShaderFile::read(file, reading);
        return read ? std::optional((files[file] = *read).text) : std::nullopt;
    });
    diagnostics.add(parsed.diagnostics);
    if (!parsed.effect)
        return {};
    std::map<QString, QStringList> rewritten;
    // From the last, so that the earlier spans stay true.
    for (const auto& parameter : std::views::reverse(parsed.effect->parameters)) {
        const TextSpan& span = parameter.initializer;
        glm::dvec4 numbers(0);
        if (parameter.type == Parameter::Type::Texture || isBuiltIn(span.file) ||
            !decodeValue(parameter, values[parameter.name], numbers).isEmpty())
            continue;
        files[span.file].text.replace(span.start, span.length, " = " + literal(parameter, numbers));
        rewritten[span.file] << parameter.name;
    }
    QStringList names;
    for (const auto& [file, own] : rewritten)
        if (files[file].write(file, diagnostics))
            names += own;
    return names;
}

} // namespace limn
