#include "core/export/threejs/Package.h"

#include "core/export/native/Scene.h"
#include "core/export/native/StackData.h"
#include "core/export/threejs/Sources.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace limn {
namespace {

using namespace native;
using threejs::literalOf;

/// One module, which exports only `offered`.
QString joinedModules(const QStringList& names, const QString& data, const QString& offered) {
    constexpr auto eachLine = QRegularExpression::MultilineOption;
    static const QRegularExpression foreign("^import .* from 'three.*';\n", eachLine);
    // The types are in the declarations beside it.
    static const QRegularExpression framing(R"(^(import .*\n|export )|^ */\*\*[^/]*(/(?<!\*/)[^/]*)*(?<=\*)/\n)",
                                            eachLine);
    QStringList imports;
    QString code;
    for (const QString& name : names) {
        QString text = runtimeFile("threejs/" + name + ".js");
        for (const QRegularExpressionMatch& match : foreign.globalMatch(text))
            imports << match.captured();
        code += '\n' + text.remove(framing);
    }
    imports.removeDuplicates();
    return QString("// %1\n// The next export replaces this file.\n").arg(notice) + imports.join("") + data + code +
           (offered.isEmpty() ? QString() : "\nexport { " + offered + " };\n");
}

QString constant(const QString& name, const QString& literal) {
    return "\nconst " + name + " = " + literal + ";\n";
}

QString typeOf(const QJsonValue& parameter) {
    static const QHash<QString, QString> byMeaning{
        {"color", "Color"}, {"gradient", "Ramp<Color>"}, {"curve", "Ramp<number>"}};
    static const QHash<QString, QString> byType{
        {"float", "number"}, {"int", "number"}, {"bool", "boolean"}, {"texture", "Image"}};
    QStringList choices;
    for (const auto& choice : parameter["choices"].toArray())
        choices << literalOf(compactJson(choice));
    if (!choices.isEmpty())
        return choices.join(" | ");
    return byMeaning.value(parameter["meaning"].toString(), byType.value(parameter["type"].toString(), "Vector"));
}

/// `file` has a line `// members`, where each of the owners becomes a member of that type.
QByteArray declarationsOf(const QString& file, const QString& type, const QJsonArray& owners) {
    QString members;
    for (const QJsonValue owner : owners) {
        members += "  readonly " + literalOf(compactJson(owner["name"])) + ": " + type + "<{\n";
        for (const QJsonValue parameter : owner["parameters"].toArray()) {
            if (parameter["tooltip"].isString())
                members += "    /** " + parameter["tooltip"].toString().simplified().replace("*/", "* /") + " */\n";
            members += "    " + literalOf(compactJson(parameter["name"])) + ": Keyable<" + typeOf(parameter) + ">;\n";
        }
        members += "  }>;\n";
    }
    return (runtimeFile("threejs/api/values.d.ts.in") +
            runtimeFile("threejs/api/" + file).replace("  // members\n", members))
        .toUtf8();
}

QJsonObject materialData(const NativeMaterial& material, threejs::Sources& sources, GameValues& values) {
    QJsonArray draws;
    QJsonArray parameters;
    QJsonObject tuned;
    for (const MaterialDraw& draw : material.draws) {
        const QSet<QString>& flags = draw.code.flags;
        const QJsonObject data{
            {"code", sources.add(material.shaderName, identifierOf(material.shaderName) + '_', draw.code)},
            {"state", stateData(draw.state)},
            {"direct", flags.contains("isLit") && !flags.contains("hasLight")},
            {"ambient", flags.contains("isLit") && !flags.contains("hasAmbient")}};
        draws.insert(&draw == &material.draws[material.body] ? 0 : draws.size(), data);
        for (const Input& input : draw.code.inputs) {
            if (!tuned.contains(input.name))
                parameters << parameterData(input.parameter(), input.name);
            tuned[input.name] = values.valueOf(*input.look, input.index);
        }
    }
    return {{"name", material.name}, {"values", tuned}, {"parameters", parameters}, {"draws", draws}};
}

class Packer {
public:
    Packer(const ExportSource& source, Diagnostics& diagnostics)
        : m_planning(source, threejsHost(), diagnostics), m_values(m_planning) {}

    ExportFiles run() {
        FileNames names;
        const std::vector<NativeMaterial> materials = planMaterials(m_planning, names);
        const QString ofMaterials = addMaterials(materials);
        if (m_planning.source.onlyMaterials)
            return finish();
        const std::vector<LookEffect> effects = planStack(m_planning);
        const QString ofLook = addLook(effects);
        const GameScene scene = sceneOf(m_planning, materials, effects);
        const QString ofScene = constant("sceneData", literalOf(formatted(scene.data)));
        m_assets["scene.glb"] = scene.glb;
        if (!scene.panorama.isEmpty())
            m_assets["panorama.hdr"] = scene.panorama;
        m_files.push_back({"scene.js", joinedModules({"values", "scene"},
                                                     "import { createMaterial } from './materials.js';\n" + ofScene +
                                                         urlsOf(m_assets.keys()),
                                                     "playScene")
                                           .toUtf8()});
        addPage(ofMaterials + ofLook + ofScene);
        return finish();
    }

private:
    static inline const QStringList materialModules{"values", "tuning", "geometry", "layers", "surface", "materials"};
    static inline const QStringList lookModules{"values", "tuning", "geometry", "layers", "twins", "frame", "look"};

    /// Spelled out, so that a bundler finds them.
    static QString urlsOf(const QStringList& files) {
        QString text = "{\n";
        for (const QString& file : files)
            text += QString("  %1: new URL(%2, import.meta.url).href,\n")
                        .arg(literalOf(compactJson(file)), literalOf(compactJson("./" + file)));
        return constant("urls", text + '}');
    }

    QStringList imageFiles() const {
        QStringList files;
        for (const GameValues::ImageFile& image : m_values.images)
            files << "textures/" + image.name + ".png";
        return files;
    }

    QString addMaterials(const std::vector<NativeMaterial>& materials) {
        threejs::Sources sources;
        QJsonArray list;
        for (const NativeMaterial& material : materials)
            m_planning.attempt(material.effect(), [&] { list << materialData(material, sources, m_values); });
        QString data =
            constant("materialData", literalOf(formatted({{"materials", list}, {"images", m_values.imageData()}}))) +
            constant("materialSources", sources.text());
        m_files.push_back(
            {"materials.js", joinedModules(materialModules, data + urlsOf(imageFiles()), "createMaterial").toUtf8()});
        if (!materials.empty())
            m_files.back().usage =
                "import { createMaterial } from './materials.js';\nmesh.material = await createMaterial('" +
                materials[0].name + "');";
        m_files.push_back({"materials.d.ts", declarationsOf("materials.d.ts.in", "LimnMaterial", list)});
        return data;
    }

    QString addLook(const std::vector<LookEffect>& effects) {
        threejs::Sources sources;
        const QJsonObject look =
            stackData(m_planning, effects, m_values, [&](const LookStep& step, const QString& prefix) {
                return QJsonObject{{"code", sources.add(prefix.chopped(1), prefix, step.code)}};
            });
        QString data = constant("lookData", literalOf(formatted(look))) + constant("lookSources", sources.text());
        m_files.push_back(
            {"look.js",
             joinedModules(lookModules,
                           data + urlsOf(imageFiles()) + constant("importScene", "() => import('./scene.js')"), "Look")
                 .toUtf8()});
        if (!effects.empty())
            m_files.back().usage =
                "import { Look } from './look.js';\nconst look = await Look.load(renderer);\nlook.effects[" +
                compactJson(effects[0].name) +
                "].targets = [mesh];\nlook.render(scene, camera, seconds); // in place of renderer.render";
        m_files.push_back({"look.d.ts", declarationsOf("look.d.ts.in", "Effect", look["effects"].toArray())});
        return data;
    }

    /// A page that is opened as a file can fetch nothing beside it.
    void addPage(const QString& data) {
        QJsonObject urls;
        for (const GameValues::ImageFile& image : m_values.images)
            urls["textures/" + image.name + ".png"] = "data:image/png;base64," + QString(image.png.toBase64());
        for (const QString& name : m_assets.keys())
            urls[name] = "data:application/octet-stream;base64," + QString(m_assets[name].toBase64());
        QStringList modules = materialModules + lookModules + QStringList{"scene", "page"};
        modules.removeDuplicates();
        const QString script = joinedModules(modules,
                                             data + constant("urls", literalOf(compactJson(urls))) +
                                                 constant("importScene", "async () => ({ playScene })"),
                                             {});
        m_files.push_back({"index.html",
                           runtimeFile("threejs/index.html")
                               .replace("<title>", "<title>" + m_planning.source.name.toHtmlEscaped())
                               .replace("<script type=\"module\">", "<script type=\"module\">\n" + script)
                               .toUtf8(),
                           ExportFile::Claim::Offered});
    }

    ExportFiles finish() {
        for (const GameValues::ImageFile& image : m_values.images)
            m_files.push_back({"textures/" + image.name + ".png", image.png});
        for (const QString& name : m_assets.keys())
            m_files.push_back({name, m_assets[name]});
        return std::move(m_files);
    }

    Planning m_planning;
    GameValues m_values;
    QMap<QString, QByteArray> m_assets;
    ExportFiles m_files;
};

} // namespace

ExportFiles threejsPackage(const ExportSource& source, Diagnostics& diagnostics) {
    return Packer(source, diagnostics).run();
}

} // namespace limn
