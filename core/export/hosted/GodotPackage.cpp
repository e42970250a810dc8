#include "core/export/hosted/HostedLook.h"
#include "core/export/hosted/Packages.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace limn {
namespace {

/// A script travels with an exported game, and needs no import. Translated GLSL has no quotes to end its strings.
QString sourcesOf(const std::vector<HostedProgram>& programs) {
    QString text = "extends RefCounted\n## Written by Limn: each program's vertex and fragment stage.\n\n"
                   "const SOURCES: Array[String] = [\n";
    for (const HostedProgram& program : programs)
        text += QString("# %1\n\"\"\"%2\"\"\",\n\"\"\"%3\"\"\",\n").arg(program.name, program.vertex, program.fragment);
    return text + "]\n";
}

QByteArray bytesOf(const QJsonObject& data) {
    return QJsonDocument(data).toJson(QJsonDocument::Compact);
}

} // namespace

ExportFiles godotPackage(const ExportSource& source, Diagnostics& diagnostics) {
    using Claim = ExportFile::Claim;
    static const QRegularExpression unfit(R"([^\w-])", QRegularExpression::UseUnicodePropertiesOption);
    const HostedLook hosted(source, HostLanguage::Vulkan, diagnostics);
    const QString name = QString(source.name).replace(unfit, "_");
    const QString folder = "addons/limn/looks/" + name + '/';
    ExportFiles files;
    for (const QString& script : QDir(":/resources/runtimes/godot/addons/limn").entryList(QDir::Files))
        files.push_back(
            {"addons/limn/" + script, runtimeFile("godot/addons/limn/" + script).toUtf8(), Claim::Reserved, true});
    // A running game loads the look again when the last of these changes.
    files.insert(files.end(), {{folder + "shaders.gd", sourcesOf(hosted.programs).toUtf8(), Claim::Reserved},
                               {folder + "scene.json", bytesOf(hosted.scene), Claim::Reserved},
                               {folder + "look.json", bytesOf(hosted.look), Claim::Reserved}});
    for (const QString file : {"look.tscn", "main.tscn", "project.godot"})
        files.push_back({file, runtimeFile("godot/" + file + ".in").arg(name).toUtf8(), Claim::Offered});
    return files;
}

} // namespace limn
