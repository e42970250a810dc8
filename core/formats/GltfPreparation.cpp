#include "core/formats/GltfPreparation.h"

#include "core/base/Limits.h"
#include "core/formats/Preflight.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSet>
#include <QtEndian>
#include <glm/glm.hpp>

namespace limn {
namespace {

constexpr char nameTag = '\x1f';

bool tagNames(QJsonObject& gltf, const QString& list) {
    QJsonArray items = gltf.value(list).toArray();
    QSet<QString> seen{QString()};
    bool changed = false;
    for (qsizetype index = 0; index < items.size(); ++index) {
        QJsonObject item = items.at(index).toObject();
        const QString name = item.value("name").toString();
        if (seen.contains(name)) {
            item["name"] = name + nameTag + QString::number(index);
            items[index] = item;
            changed = true;
        }
        seen << name;
    }
    if (changed)
        gltf[list] = items;
    return changed;
}

int append(QJsonObject& gltf, const QString& list, const QJsonObject& item) {
    const QJsonArray items = gltf.value(list).toArray() << item;
    gltf[list] = items;
    return int(items.size()) - 1;
}

/// A skin may leave out its bind matrices, which then are identities. Assimp crashes without them.
bool addBindMatrices(QJsonObject& gltf) {
    constexpr int glFloat = 5126;
    const glm::mat4 identity(1);
    QJsonArray skins = gltf.value("skins").toArray();
    bool changed = false;
    for (qsizetype index = 0; index < skins.size(); ++index) {
        QJsonObject skin = skins.at(index).toObject();
        const qsizetype count = skin.value("joints").toArray().size();
        if (skin.contains("inverseBindMatrices") || count == 0)
            continue;
        const QByteArray bytes = QByteArray(reinterpret_cast<const char*>(&identity), sizeof(identity)).repeated(count);
        const QString uri = "data:application/octet-stream;base64," + bytes.toBase64();
        const int buffer = append(gltf, "buffers", {{"uri", uri}, {"byteLength", bytes.size()}});
        const int view = append(gltf, "bufferViews", {{"buffer", buffer}, {"byteLength", bytes.size()}});
        skin["inverseBindMatrices"] = append(
            gltf, "accessors", {{"bufferView", view}, {"componentType", glFloat}, {"count", count}, {"type", "MAT4"}});
        skins[index] = skin;
        changed = true;
    }
    if (changed)
        gltf["skins"] = skins;
    return changed;
}

void warnOfExtensions(const QJsonObject& gltf, const QString& path, Diagnostics& diagnostics) {
    static const QStringList drawn{"KHR_draco_mesh_compression", "KHR_texture_transform", "KHR_materials_unlit",
                                   "KHR_materials_emissive_strength"};
    for (const auto& extension : gltf["extensionsUsed"].toArray()) {
        if (drawn.contains(extension.toString()))
            continue;
        // Assimp would read such geometry as garbage.
        if (extension == "KHR_mesh_quantization" || extension.toString().endsWith("_meshopt_compression"))
            diagnostics.error(path, 0,
                              tr("the extension %1 is not supported; export without it").arg(extension.toString()));
        else
            diagnostics.warning(path, 0, tr("the extension %1 is not supported").arg(extension.toString()));
    }
}

/// Level by level, since Assimp's recursion would overflow the stack.
void checkGltfHierarchy(const QJsonObject& gltf, const QString& path, Diagnostics& diagnostics) {
    const QJsonArray nodes = gltf["nodes"].toArray();
    std::vector<QJsonArray> level{gltf["scenes"][gltf["scene"].toInt()]["nodes"].toArray()};
    qint64 reached = 0;
    for (int depth = 0; !level.empty(); ++depth) {
        if (depth >= limits::hierarchyDepth)
            return diagnostics.error(
                path, 0,
                tr("the nodes contain themselves, or nest deeper than the limit of %1").arg(limits::hierarchyDepth));
        for (const QJsonArray& siblings : std::exchange(level, {})) {
            reached += siblings.size();
            if (std::max<qint64>(reached, nodes.size()) > limits::nodes)
                return diagnostics.error(path, 0,
                                         tr("the model has more nodes than the limit of %1").arg(limits::nodes));
            for (const auto& index : siblings)
                if (const QJsonArray children = nodes.at(index.toInt())["children"].toArray(); !children.isEmpty())
                    level.push_back(children);
        }
    }
}

void checkGltfTriangles(const QJsonObject& gltf, const QString& path, Diagnostics& diagnostics) {
    const QJsonArray accessors = gltf["accessors"].toArray();
    double corners = 0;
    for (const auto& mesh : gltf["meshes"].toArray()) {
        for (const auto& item : mesh.toObject().value("primitives").toArray()) {
            const QJsonValue primitive = item;
            corners += accessors.at(primitive["indices"].toInt(primitive["attributes"]["POSITION"].toInt(-1)))["count"]
                           .toDouble();
        }
    }
    if (corners / 3 > limits::triangles)
        reportTooManyTriangles(path, diagnostics);
}

} // namespace

QString untagged(const QString& name) {
    return name.left(name.indexOf(nameTag));
}

QJsonObject prepareGltf(QByteArray& bytes, const QString& path, Diagnostics& diagnostics) {
    const bool binary = bytes.startsWith("glTF") && bytes.size() > glbHeader;
    if (!binary && !path.endsWith(".gltf", Qt::CaseInsensitive))
        return {};
    const qsizetype length = binary ? qFromLittleEndian<quint32>(bytes.constData() + 12) : bytes.size();
    QJsonObject gltf = QJsonDocument::fromJson(bytes.mid(binary ? glbHeader : 0, length)).object();
    if (!gltf.value("asset")["version"].toString().startsWith('2'))
        return {};
    warnOfExtensions(gltf, path, diagnostics);
    checkGltfTriangles(gltf, path, diagnostics);
    checkGltfHierarchy(gltf, path, diagnostics);
    if (diagnostics.hasErrors())
        return {};
    const bool nodesTagged = tagNames(gltf, "nodes");
    const bool materialsTagged = tagNames(gltf, "materials");
    if (!addBindMatrices(gltf) && !nodesTagged && !materialsTagged)
        return gltf;
    QByteArray json = QJsonDocument(gltf).toJson(QJsonDocument::Compact);
    json.append(-json.size() & 3, ' ');
    bytes.replace(binary ? glbHeader : 0, length, json);
    if (binary) {
        qToLittleEndian(quint32(bytes.size()), bytes.data() + 8);
        qToLittleEndian(quint32(json.size()), bytes.data() + 12);
    }
    return gltf;
}

} // namespace limn
