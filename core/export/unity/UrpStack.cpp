#include "core/export/unity/UrpStack.h"

#include "core/formats/unity/ValueText.h"

namespace limn::unity {
namespace {

QString listOf(const QStringList& items) {
    return items.isEmpty() ? " []" : "\n    - " + items.join("\n    - ");
}

} // namespace

QString stackEntry(const UnityShader& shader, const std::vector<ShaderProperty>& properties,
                   const QString& materialGuid) {
    constexpr int materialId = 2100000;
    const Look& look = shader.effect->staged->look;
    const Needs needs = shader.needs();
    const Argument& width = look.effect->silhouetteWidth;
    const bool widthIsProperty = width.parameter >= 0;
    QStringList steps;
    QStringList divisors;
    QStringList parameters;
    for (const UnityShader::Draw& draw : shader.draws)
        steps << QString("into: %1\n      readsColor: %2")
                     .arg(draw.into)
                     .arg(int(draw.code.needs.testAnyFlags(Need::SceneColor | Need::SceneBlur)));
    for (const Buffer& buffer : shader.effect->buffers)
        divisors << QString("divisor: %1").arg(buffer.divisor);
    for (const ShaderProperty& property : properties)
        parameters << "name: " + yamlText(property.parameter->name) + "\n      property: " + property.name;
    const auto flag = [](bool on) { return QString(on ? " 1" : " 0"); };
    const std::pair<const char*, QString> fields[] = {
        {"name", ' ' + yamlText(shader.effect->name)},
        {"enabled", flag(shader.effect->staged->enabled)},
        {"everything", flag(shader.effect->staged->everything)},
        {"targets", " []"},
        {"material", ' ' + yamlReference(materialId, materialGuid, 2)},
        {"drawsMeshes", flag(shader.kind == UnityShader::Kind::Object)},
        {"readsShapes", flag(needs.testAnyFlags(Need::Silhouette | Need::TargetNormals))},
        {"reach", ' ' + numberText(widthIsProperty ? width.factor : look.number(width))},
        {"reachProperty", ' ' + yamlText(widthIsProperty ? properties[width.parameter].name : QString())},
        {"steps", listOf(steps)},
        {"buffers", listOf(divisors)},
        {"parameters", listOf(parameters)}};
    QString text;
    for (const auto& [key, value] : fields)
        text += (text.isEmpty() ? "  - " : "    ") + QString(key) + ':' + value + '\n';
    return text;
}

void addUrpStack(AssetFiles& assets, const QString& prefabPath, const QString& entries) {
    const auto add = [&](const QString& name, ExportFile::Claim claim = ExportFile::Claim::Needed) {
        return assets.add(name, runtimeFile("unity/package/" + name).toUtf8(), {}, claim);
    };
    add("package.json", ExportFile::Claim::Offered);
    add("Runtime/Limn.asmdef");
    add("Runtime/LimnFeature.cs");
    const QString script = add("Runtime/LimnLook.cs");
    const QString helpers = add("Runtime/LimnTargets.shader");
    const QString prefab =
        runtimeFile("unity/Look.prefab.in").arg(script, helpers, entries.isEmpty() ? " []\n" : '\n' + entries);
    assets.add(prefabPath, (yamlHeader + prefab.trimmed() + '\n').toUtf8(), {}, ExportFile::Claim::Shared);
}

} // namespace limn::unity
