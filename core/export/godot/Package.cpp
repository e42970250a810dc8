#include "core/export/godot/Package.h"

#include "core/export/PlainValues.h"
#include "core/export/godot/MaterialFiles.h"
#include "core/export/godot/ShaderText.h"
#include "core/export/native/Scene.h"
#include "core/export/native/StackData.h"

#include <QCryptographicHash>
#include <QDir>

namespace limn {
namespace {

using namespace native;
using Claim = ExportFile::Claim;

void addLook(ExportFiles& files, Planning& planning, const std::vector<LookEffect>& effects, const QString& name) {
    for (const QString& script : QDir(":/resources/runtimes/godot/addons/limn").entryList(QDir::Files))
        files.push_back(
            {"addons/limn/" + script, runtimeFile("godot/addons/limn/" + script).toUtf8(), Claim::Reserved, true});
    const QString folder = "addons/limn/looks/" + name + '/';
    GameValues values(planning);
    QCryptographicHash code(QCryptographicHash::Md5);
    QJsonObject data = stackData(planning, effects, values, [&](const LookStep& step, const QString& prefix) {
        const godot::ShaderText shader = godot::stepShader(step.code, prefix);
        const QString file = prefix.chopped(1) + ".gdshaderinc";
        files.push_back({folder + file, shader.text.toUtf8(), Claim::Reserved});
        code.addData(files.back().bytes);
        return QJsonObject{{"code", file}, {"prefix", prefix}, {"uniforms", uniformData(step.code, shader.listing)}};
    });
    // A running game loads the look again when this file changes, which is written last.
    data["code"] = QString(code.result().toHex());
    std::ranges::move(godot::imageFiles(values, folder), std::back_inserter(files));
    files.push_back({folder + "look.json", formatted(data) + '\n', Claim::Reserved});
    files.push_back({"look.tscn", runtimeFile("godot/look.tscn.in").arg(name).toUtf8(), Claim::Offered});
    if (!effects.empty())
        files.back().usage =
            "var look = preload(\"res://look.tscn\").instantiate()\ncamera.add_child(look)\nlook.set_targets(" +
            compactJson(effects[0].name) + ", [mesh])";
}

void addScene(ExportFiles& files, GameScene scene, const QJsonObject& keys, const QString& name) {
    const QString stem = "scene/" + name;
    scene.data["materials"] = keys;
    files.push_back({stem + ".glb", scene.glb});
    files.push_back({stem + ".glb.import", runtimeFile("godot/scene.import.in").toUtf8(), Claim::Shared});
    files.push_back({stem + ".json", formatted(scene.data) + '\n'});
    if (!scene.panorama.isEmpty())
        files.push_back({stem + ".hdr", scene.panorama});
    for (const QString file : {"main.tscn", "project.godot"})
        files.push_back({file, runtimeFile("godot/" + file + ".in").arg(name).toUtf8(), Claim::Offered});
}

} // namespace

bool holdsGodotGame(const QString& folder) {
    constexpr qint64 enough = 4096;
    QFile main(QDir(folder).filePath("main.tscn"));
    return QDir(folder).exists("project.godot") &&
           !(main.open(QFile::ReadOnly) && main.read(enough).contains("res://addons/limn/player.gd"));
}

ExportFiles godotPackage(const ExportSource& source, Diagnostics& diagnostics) {
    Planning planning(source, godotHost(), diagnostics);
    FileNames names;
    const std::vector<NativeMaterial> materials = planMaterials(planning, names);
    godot::MaterialFiles folder(planning);
    for (const NativeMaterial& material : materials)
        planning.attempt(material.effect(), [&] { folder.add(material); });
    ExportFiles files = folder.finish();
    if (source.onlyMaterials)
        return files;
    const QString name = FileNames().take(source.name).replace(' ', '_');
    const std::vector<LookEffect> effects = planStack(planning);
    addLook(files, planning, effects, name);
    if (source.withScene)
        addScene(files, sceneOf(planning, materials, effects), folder.keys, name);
    return files;
}

} // namespace limn
