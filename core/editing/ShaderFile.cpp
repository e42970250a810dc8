#include "core/editing/ShaderFile.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/formats/unity/Defaults.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

namespace limn {
namespace {

const char* const utf8Mark = "\xEF\xBB\xBF";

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
    static const QRegularExpression include(R"re(^\s*#\s*include\s*"([^"]+)")re");
    QStringList lines = text.split('\n');
    for (QString& line : lines) {
        const auto match = include.match(line);
        const QString file = match.hasMatch() ? resolvePath(fromFolder, match.captured(1)) : QString();
        if (QFileInfo(file).isFile() && resolvePath(toFolder, match.captured(1)) != file)
            line.replace(match.capturedStart(1), match.capturedLength(1), relativePath(toFolder, file));
    }
    return lines.join('\n');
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
    for (auto parameter = parsed.effect->parameters.rbegin(); parameter != parsed.effect->parameters.rend();
         ++parameter) {
        const TextSpan& span = parameter->initialiser;
        glm::dvec4 numbers(0);
        if (parameter->type == Parameter::Type::Texture || isBuiltIn(span.file) ||
            !decodeValue(*parameter, values[parameter->name], numbers).isEmpty())
            continue;
        files[span.file].text.replace(span.start, span.length, " = " + literal(*parameter, numbers));
        rewritten[span.file] << parameter->name;
    }
    QStringList names;
    for (const auto& [file, own] : rewritten)
        if (files[file].write(file, diagnostics))
            names += own;
    return names;
}

} // namespace limn
