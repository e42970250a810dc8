#include "core/base/Json.h"
#include "core/export/hosted/HostedLook.h"
#include "core/export/hosted/Packages.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace limn {
namespace {

/// Also safe inside a page's script element.
QString literalOf(const QJsonValue& value) {
    return QString::fromUtf8(compactJson(value)).replace('<', "\\u003c");
}

/// One module that exports only `Look`. `data` takes the place of data.js.
QString joinedModules(const QStringList& names, const QString& data) {
    constexpr auto eachLine = QRegularExpression::MultilineOption;
    static const QRegularExpression foreign("^import .* from 'three.*';\n", eachLine);
    static const QRegularExpression framing(R"(^(import .*\n|/\*\* @import .*\n|export (?!class Look )))", eachLine);
    QStringList imports;
    QString code;
    for (const QString& name : names) {
        QString text = runtimeFile("threejs/" + name + ".js");
        for (const QRegularExpressionMatch& match : foreign.globalMatch(text))
            imports << match.captured();
        code += '\n' + text.remove(framing);
    }
    imports.removeDuplicates();
    return "// Written by Limn. The next export replaces this file.\n" + imports.join("") + data + code;
}

/// Translated GLSL has neither strings nor comments, so nothing in it can end a template.
QString sourcesOf(const std::vector<HostedProgram>& programs) {
    QString text = "const shaderSources = [\n";
    for (const HostedProgram& program : programs)
        text +=
            QString("// %1\n{ vertex: `%2`, fragment: `%3` },\n").arg(program.name, program.vertex, program.fragment);
    return text + "];\n";
}

QString typeOf(const QJsonValue& parameter) {
    static const QHash<QString, QString> byMeaning{
        {"color", "Color"}, {"gradient", "Ramp<Color>"}, {"curve", "Ramp<number>"}};
    static const QHash<QString, QString> byType{
        {"float", "number"}, {"int", "number"}, {"bool", "boolean"}, {"texture", "Image"}};
    QStringList choices;
    for (const auto& choice : parameter["choices"].toArray())
        choices << literalOf(choice);
    if (!choices.isEmpty())
        return choices.join(" | ");
    return byMeaning.value(parameter["meaning"].toString(), byType.value(parameter["type"].toString(), "Vector"));
}

QString declarationsOf(const QJsonObject& look) {
    QString members;
    for (const QJsonValue effect : look["effects"].toArray()) {
        if (effect["backdrop"].toBool())
            continue;
        members += "  readonly " + literalOf(effect["name"]) + ": Effect<{\n";
        for (const QJsonValue parameter : look["files"][effect["file"].toInt()]["parameters"].toArray()) {
            if (parameter["tooltip"].isString())
                members += "    /** " + parameter["tooltip"].toString().simplified().replace("*/", "* /") + " */\n";
            members += "    " + literalOf(parameter["name"]) + ": Keyable<" + typeOf(parameter) + ">;\n";
        }
        members += "  }>;\n";
    }
    return runtimeFile("threejs/api.d.ts").replace("  // effects\n", members);
}

} // namespace

ExportFiles threejsPackage(const ExportSource& source, Diagnostics& diagnostics) {
    const HostedLook hosted(source, HostLanguage::WebGl, diagnostics);
    const QStringList modules{"values", "textures", "geometry", "host",   "view", "lighting",
                              "facts",  "frame",    "device",   "player", "look"};
    const QString data = "\nconst lookData = " + literalOf(hosted.look) + ";\n" + sourcesOf(hosted.programs);
    const QString scene = literalOf(hosted.scene);
    const QString fetched =
        "const fetchScene = async () => (await fetch(new URL('./look.scene.json', import.meta.url))).json();\n";
    // A page that is opened as a file can fetch nothing beside it.
    const QString page =
        joinedModules(modules + QStringList("page"), data + "const fetchScene = async () => (" + scene + ");\n");
    return {{"look.scene.json", scene.toUtf8()},
            {"look.d.ts", declarationsOf(hosted.look).toUtf8()},
            {"look.js", joinedModules(modules, data + fetched).toUtf8()},
            {"index.html",
             runtimeFile("threejs/index.html")
                 .replace("<title>", "<title>" + source.name.toHtmlEscaped())
                 .replace("<script type=\"module\">", "<script type=\"module\">\n" + page)
                 .toUtf8(),
             ExportFile::Claim::Offered}};
}

} // namespace limn
