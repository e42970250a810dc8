#include "core/base/Json.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace limn {
namespace {

/// The place of the quote that ends a string whose first letter is at `at`.
qsizetype endOfString(const QString& text, qsizetype at) {
    while (at < text.size() && text[at] != '"')
        at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// The line of every key and every object in a list, by pointer. The text is valid JSON.
QHash<QString, int> indexLines(const QString& text, const QString& file, Diagnostics& diagnostics) {
    struct Level {
        QString pointer;
        bool isArray = false;
        int index = 0;
    };
    constexpr size_t deepestIndexed = 32;
    QHash<QString, int> lines;
    std::vector<Level> levels;
    QStringView lastString;
    QString pointer;
    int line = 1;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter = text[at];
        const bool indexed = !levels.empty() && levels.size() <= deepestIndexed;
        if (letter == '\n') {
            ++line;
        } else if (letter == '"') {
            const qsizetype start = at + 1;
            at = endOfString(text, start);
            lastString = QStringView(text).mid(start, at - start);
        } else if (letter == ':' && indexed) {
            pointer = levels.back().pointer + '/' + lastString.toString();
            if (lines.contains(pointer))
                diagnostics.warning(file, line, tr("the key '%1' is repeated; the last one counts").arg(lastString));
            lines.insert(pointer, line);
        } else if (letter == '{' || letter == '[') {
            if (indexed && levels.back().isArray) {
                pointer = levels.back().pointer + '/' + QString::number(levels.back().index);
                lines.insert(pointer, line);
            }
            levels.push_back({pointer, letter == '['});
        } else if (letter == ',' && indexed) {
            ++levels.back().index;
        } else if ((letter == '}' || letter == ']') && !levels.empty()) {
            levels.pop_back();
        }
    }
    return lines;
}

/// Other programs allow comments and trailing commas, and Qt names neither. True if one starts up to `end`.
bool reportLooseSyntax(const QString& text, qsizetype end, const QString& file, Diagnostics& diagnostics) {
    const auto report = [&](qsizetype at, const QString& what) {
        diagnostics.error(file, int(text.left(at).count('\n')) + 1, tr("this is not valid JSON: %1").arg(what));
        return true;
    };
    qsizetype comma = -1;
    for (qsizetype at = 0; at < text.size() && at <= end; ++at) {
        const QStringView rest = QStringView(text).mid(at);
        if (rest.startsWith(u"//") || rest.startsWith(u"/*") || rest[0] == '#')
            return report(at, tr("it allows no comments, so remove this one"));
        if (comma >= 0 && (rest[0] == '}' || rest[0] == ']'))
            return report(comma, tr("remove the trailing comma before '%1'").arg(rest[0]));
        if (!rest[0].isSpace())
            comma = rest[0] == ',' ? at : -1;
        if (rest[0] == '"')
            at = endOfString(text, at + 1);
    }
    return false;
}

QByteArray format(const QJsonValue& value, const QStringList& leadingKeys, const QByteArray& indent) {
    const QByteArray inner = indent + "  ";
    QByteArrayList items;
    const auto block = [&](char open, char close) -> QByteArray {
        return open + ('\n' + inner) + items.join(",\n" + inner) + '\n' + indent + close;
    };
    if (const QJsonObject object = value.toObject(); !object.isEmpty()) {
        QStringList keys = object.keys();
        std::ranges::stable_sort(keys, [&](const QString& a, const QString& b) {
            return size_t(leadingKeys.indexOf(a)) < size_t(leadingKeys.indexOf(b));
        });
        for (const QString& key : keys)
            items << compactJson(key) + ": " + format(object[key], leadingKeys, inner);
        return block('{', '}');
    }
    if (!value.isArray())
        return compactJson(value);
    bool isVector = true;
    for (const auto& item : value.toArray()) {
        items << format(item, leadingKeys, inner);
        isVector = isVector && item.isDouble();
    }
    return isVector ? '[' + items.join(", ") + ']' : block('[', ']');
}

} // namespace

JsonSource JsonSource::child(const QString& key) const {
    return {value[key], file, pointer + '/' + key, lines};
}

JsonSource JsonSource::child(qsizetype index) const {
    return {value[index], file, pointer + '/' + QString::number(index), lines};
}

int JsonSource::line() const {
    for (QString at = pointer; lines && !at.isEmpty(); at.truncate(at.lastIndexOf('/')))
        if (const int found = lines->value(at))
            return found;
    return 0;
}

std::optional<JsonSource> parseJson(const QString& text, const QString& file, Diagnostics& diagnostics) {
    if (text.trimmed().isEmpty()) {
        diagnostics.error(file, 0, tr("the file is empty"));
        return std::nullopt;
    }
    const QByteArray utf8 = text.toUtf8();
    if (const qsizetype unreadable = text.indexOf(QChar::ReplacementCharacter); unreadable >= 0) {
        diagnostics.error(file, int(text.left(unreadable).count('\n')) + 1,
                          tr("a character cannot be read; save the file as UTF-8"));
        return std::nullopt;
    }
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(utf8, &error);
    if (error.error != QJsonParseError::NoError) {
        const int line = int(utf8.left(std::max(0, error.offset - 1)).count('\n')) + 1;
        if (!reportLooseSyntax(text, QString::fromUtf8(utf8.left(error.offset)).size(), file, diagnostics))
            diagnostics.error(file, line, tr("this is not valid JSON: %1").arg(error.errorString()));
        return std::nullopt;
    }
    if (!document.isObject()) {
        diagnostics.error(file, 1, tr("the file must hold one JSON object"));
        return std::nullopt;
    }
    const auto lines = std::make_shared<const QHash<QString, int>>(indexLines(text, file, diagnostics));
    return JsonSource{document.object(), file, {}, lines};
}

std::optional<JsonSource> readJson(const QString& path, Diagnostics& diagnostics) {
    const auto text = readText(path, limits::projectBytes, diagnostics);
    return text ? parseJson(*text, path, diagnostics) : std::nullopt;
}

QByteArray compactJson(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

QByteArray formatJson(const QJsonObject& root, const QStringList& leadingKeys) {
    // A model's node may have U+FFFD in its name. Left bare, it would be taken for a sign of a wrong encoding.
    return format(root, leadingKeys, {}).replace("\xEF\xBF\xBD", "\\ufffd") + '\n';
}

QString quoted(const QJsonValue& value) {
    constexpr qsizetype longest = 80;
    const QString text = QString::fromUtf8(compactJson(value));
    return text.size() > longest ? text.left(longest) + QChar(0x2026) : text;
}

} // namespace limn
