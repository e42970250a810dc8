#include "core/unity/Bake.h"

#include "core/base/Color.h"
#include "core/base/Files.h"
#include "core/scene/MeshVariants.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>
#include <glm/gtc/quaternion.hpp>

namespace limn::unity {
namespace {

// glTF's codes.
constexpr int unsignedShort = 5123, unsignedInt = 5125, floatingPoint = 5126;
constexpr int wrapModes[] = {10497, 33071, 33648};
constexpr int nearestFilter = 9728, linearFilter = 9729;

QJsonArray arrayOf(const float* numbers, int count) {
    QJsonArray array;
    for (const float number : std::span(numbers, count))
        array << number;
    return array;
}

QJsonArray linearColor(const QJsonValue& json, int channels) {
    glm::dvec4 srgb(0, 0, 0, 1);
    decodeValue({.type = Parameter::Type::Vec4, .meaning = Parameter::Meaning::Color}, json, srgb);
    const glm::vec4 linear = glm::clamp(Color{srgb}.linear(), 0.0F, 1.0F);
    return arrayOf(&linear.x, channels);
}

QByteArray word(qsizetype value) {
    const auto little = qToLittleEndian(quint32(value));
    return {reinterpret_cast<const char*>(&little), sizeof(little)};
}

QByteArray padded(const QByteArray& bytes, char filler) {
    return bytes + QByteArray(-bytes.size() & 3, filler);
}

class Baker {
public:
    Baker(const Model& model, const QString& path, Diagnostics& diagnostics)
        : m_model(model), m_path(path), m_diagnostics(diagnostics) {}

    QByteArray run(EdgeKind edges) {
        for (const ModelMaterial& material : m_model.materials)
            addMaterial(material);
        for (const auto& mesh : m_model.meshes)
            addMesh(withDerivedAttributes(*mesh, {true, edges}));
        addNodes();
        for (const Clip& clip : m_model.clips)
            addClip(clip);
        add("buffers", {{"byteLength", m_binary.size()}});
        QJsonObject root{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "Limn"}}}, {"scene", 0}};
        for (const auto& [name, list] : m_lists)
            root[name] = list;
        if (!m_extensions.isEmpty())
            root["extensionsUsed"] = QJsonArray::fromStringList(m_extensions);
        const QByteArray json = padded(QJsonDocument(root).toJson(QJsonDocument::Compact), ' ');
        const QByteArray chunks =
            word(json.size()) + "JSON" + json + word(m_binary.size()) + QByteArray("BIN", 4) + m_binary;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    int add(const QString& list, const QJsonObject& item) {
        m_lists[list] << item;
        return int(m_lists[list].size()) - 1;
    }

    void extend(QJsonObject& owner, const QString& name, const QJsonObject& content) {
        QJsonObject extensions = owner.value("extensions").toObject();
        extensions[name] = content;
        owner["extensions"] = extensions;
        if (!m_extensions.contains(name))
            m_extensions << name;
    }

    int addView(const QByteArray& bytes) {
        const int view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", m_binary.size()}, {"byteLength", bytes.size()}});
        m_binary += padded(bytes, 0);
        return view;
    }

    template <class Values>
    int addAccessor(const Values& values, int components, int type = floatingPoint, bool bounded = false) {
        const QByteArray bytes(reinterpret_cast<const char*>(values.data()),
                               qsizetype(values.size() * sizeof(values[0])));
        const qsizetype count = bytes.size() / (type == unsignedShort ? 2 : 4) / components;
        QJsonObject accessor{{"bufferView", addView(bytes)},
                             {"componentType", type},
                             {"count", count},
                             {"type", components == 1    ? QString("SCALAR")
                                      : components == 16 ? QString("MAT4")
                                                         : QString("VEC%1").arg(components)}};
        if (bounded) {
            const auto* numbers = reinterpret_cast<const float*>(values.data());
            std::vector<float> low(numbers, numbers + components), high = low;
            for (qsizetype at = 0; at < count * components; ++at) {
                low[at % components] = std::min(low[at % components], numbers[at]);
                high[at % components] = std::max(high[at % components], numbers[at]);
            }
            accessor["min"] = arrayOf(low.data(), components);
            accessor["max"] = arrayOf(high.data(), components);
        }
        return add("accessors", accessor);
    }

    int imageOf(int index) {
        if (!m_images.contains(index)) {
            QBuffer png;
            m_model.images[index].image->pixels.mirrored().save(&png, "png");
            m_images[index] = add("images", {{"mimeType", "image/png"}, {"bufferView", addView(png.data())}});
        }
        return m_images[index];
    }

    /// Undefined if the material has no such map.
    QJsonValue textureOf(const ModelMaterial& material, const QString& parameter, QJsonObject info = {}) {
        const auto map = std::ranges::find(material.maps, parameter, &ModelMaterial::Map::parameter);
        if (map == material.maps.end() || !m_model.images[map->image].image)
            return QJsonValue::Undefined;
        const QJsonObject& values = material.values;
        const int sampler = add("samplers", {{"wrapS", wrapModes[int(map->sampling.u)]},
                                             {"wrapT", wrapModes[int(map->sampling.v)]},
                                             {"magFilter", map->sampling.nearest ? nearestFilter : linearFilter}});
        info["index"] = add("textures", {{"source", imageOf(map->image)}, {"sampler", sampler}});
        info["texCoord"] = int(values[parameter == "occlusionMap" ? "occlusionUv2" : "useUv2"].toBool());
        const double angle = glm::radians(values["rotation"].toDouble());
        const glm::dvec2 scale(values["tiling"][0].toDouble(1), values["tiling"][1].toDouble(1));
        const glm::dvec2 offset(values["offset"][0].toDouble() - std::sin(angle) * scale.y,
                                1 - std::cos(angle) * scale.y - values["offset"][1].toDouble());
        if (angle != 0 || scale != glm::dvec2(1) || offset != glm::dvec2(0))
            extend(info, "KHR_texture_transform",
                   {{"rotation", angle},
                    {"scale", QJsonArray{scale.x, scale.y}},
                    {"offset", QJsonArray{offset.x, offset.y}}});
        return info;
    }

    void addMaterial(const ModelMaterial& material) {
        const QJsonObject& values = material.values;
        QSet<int> packed;
        for (const ModelMaterial::Map& map : material.maps)
            if (map.parameter == "metallicMap" || map.parameter == "roughnessMap")
                packed << map.image;
        if (packed.size() > 1)
            m_diagnostics.warning(m_path, 0,
                                  tr("material '%1' loses its metallic map, since glTF shares one image with roughness")
                                      .arg(material.name));
        QJsonObject surface{{"metallicFactor", values["metallic"].toDouble()},
                            {"roughnessFactor", values["roughness"].toDouble(1)}};
        if (values.contains("color"))
            surface["baseColorFactor"] = linearColor(values["color"], 4);
        surface.insert("baseColorTexture", textureOf(material, "colorMap"));
        const QJsonValue roughness = textureOf(material, "roughnessMap");
        surface.insert("metallicRoughnessTexture",
                       roughness.isUndefined() ? textureOf(material, "metallicMap") : roughness);
        QJsonObject json{{"name", material.name},
                         {"pbrMetallicRoughness", surface},
                         {"doubleSided", values["twoSided"].toBool()},
                         {"emissiveFactor", linearColor(values["emissive"], 3)},
                         {"alphaMode", values["alphaMode"].toString("opaque").toUpper()}};
        if (values["alphaMode"] == "mask")
            json["alphaCutoff"] = values["alphaCutoff"].toDouble(0.5);
        json.insert("normalTexture", textureOf(material, "normalMap", {{"scale", values["normalScale"].toDouble(1)}}));
        json.insert("occlusionTexture",
                    textureOf(material, "occlusionMap", {{"strength", values["occlusionStrength"].toDouble(1)}}));
        json.insert("emissiveTexture", textureOf(material, "emissiveMap"));
        if (values["emissiveStrength"].toDouble(1) != 1)
            extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", values["emissiveStrength"]}});
        if (!values["lit"].toBool(true))
            extend(json, "KHR_materials_unlit", {});
        add("materials", json);
    }

    QJsonObject attributesOf(const Mesh& mesh) {
        std::vector<std::vector<glm::vec2>> sets(mesh.edges.empty() ? 4 : 6);
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const auto flipped = [&](const std::vector<glm::vec2>& uv) {
                return uv.empty() ? glm::vec2(0) : glm::vec2(uv[vertex].x, 1 - uv[vertex].y);
            };
            const glm::vec3 normal = mesh.smoothNormals[vertex];
            const glm::vec4 edges = mesh.edges.empty() ? glm::vec4(0) : glm::vec4(mesh.edges[vertex]);
            const glm::vec2 values[] = {flipped(mesh.uv), flipped(mesh.uv2),  {normal.x, normal.y},
                                        {normal.z, 0},    {edges.x, edges.y}, {edges.z, edges.w}};
            for (size_t set = 0; set < sets.size(); ++set)
                sets[set].push_back(values[set]);
        }
        QJsonObject attributes{{"POSITION", addAccessor(mesh.positions, 3, floatingPoint, true)},
                               {"NORMAL", addAccessor(mesh.normals, 3)}};
        for (size_t set = 0; set < sets.size(); ++set)
            attributes[QString("TEXCOORD_%1").arg(set)] = addAccessor(sets[set], 2);
        if (!mesh.tangents.empty())
            attributes["TANGENT"] = addAccessor(mesh.tangents, 4);
        if (!mesh.colors.empty())
            attributes["COLOR_0"] = addAccessor(mesh.colors, 4);
        if (!mesh.joints.empty()) {
            attributes["JOINTS_0"] = addAccessor(mesh.jointIndices, 4, unsignedShort);
            attributes["WEIGHTS_0"] = addAccessor(mesh.jointWeights, 4);
        }
        return attributes;
    }

    void addMesh(const Mesh& mesh) {
        QJsonObject primitive{{"attributes", attributesOf(mesh)}};
        QJsonObject json;
        QJsonArray targets, weights, primitives;
        for (const Morph& morph : mesh.morphs) {
            targets << QJsonObject{{"POSITION", addAccessor(morph.positions, 3, floatingPoint, true)},
                                   {"NORMAL", addAccessor(morph.normals, 3)}};
            weights << morph.restWeight;
            primitive["targets"] = targets;
            json["weights"] = weights;
        }
        for (const Section& section : mesh.sections) {
            primitive["indices"] = addAccessor(
                std::span(mesh.triangles).subspan(section.triangles.first, section.triangles.count), 1, unsignedInt);
            primitive["material"] = section.material;
            primitives << primitive;
        }
        json["primitives"] = primitives;
        add("meshes", json);
    }

    int addSkin(const Mesh& mesh, int node) {
        QJsonArray joints;
        std::vector<glm::mat4> matrices;
        for (const Joint& joint : mesh.joints) {
            joints << (joint.node < 0 ? node : joint.node) - m_firstNode;
            matrices.push_back(joint.fromMesh);
        }
        return add("skins", {{"joints", joints}, {"inverseBindMatrices", addAccessor(matrices, 16)}});
    }

    /// glTF animates only a node that is given in parts.
    static void place(QJsonObject& node, const glm::mat4& matrix, bool animated) {
        if (!animated) {
            if (matrix != glm::mat4(1))
                node["matrix"] = arrayOf(&matrix[0].x, 16);
            return;
        }
        glm::mat3 axes(matrix);
        const glm::vec3 scale(glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F), glm::length(axes[1]),
                              glm::length(axes[2]));
        for (int axis = 0; axis < 3; ++axis)
            axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::mat3(1)[axis];
        const glm::quat turn = glm::normalize(glm::quat_cast(axes));
        node["translation"] = arrayOf(&matrix[3].x, 3);
        node["rotation"] = QJsonArray{turn.x, turn.y, turn.z, turn.w};
        node["scale"] = arrayOf(&scale.x, 3);
    }

    void addNodes() {
        const std::vector<ModelNode>& nodes = m_model.nodes;
        QSet<int> animated;
        for (const Clip& clip : m_model.clips)
            for (const Track& track : clip.tracks)
                animated << track.node;
        const bool rootIsJoint = std::ranges::any_of(
            m_model.meshes, [](const auto& mesh) { return std::ranges::count(mesh->joints, 0, &Joint::node) > 0; });
        m_firstNode =
            int(nodes[0].mesh < 0 && nodes[0].transform == glm::mat4(1) && !animated.contains(0) && !rootIsJoint);
        std::vector<QJsonArray> children(nodes.size());
        for (int index = 1; index < int(nodes.size()); ++index)
            children[nodes[index].parent] << index - m_firstNode;
        for (int index = m_firstNode; index < int(nodes.size()); ++index) {
            QJsonObject node{{"name", index == 0 ? QString("Root") : nodes[index].name}};
            place(node, nodes[index].transform, animated.contains(index));
            if (!children[index].isEmpty())
                node["children"] = children[index];
            if (const int mesh = nodes[index].mesh; mesh >= 0) {
                node["mesh"] = mesh;
                if (!m_model.meshes[mesh]->joints.empty())
                    node["skin"] = addSkin(*m_model.meshes[mesh], index);
            }
            add("nodes", node);
        }
        add("scenes", {{"nodes", m_firstNode == 0 ? QJsonArray{0} : children[0]}});
    }

    void addClip(const Clip& clip) {
        const char* const paths[] = {"translation", "rotation", "scale", "weights"};
        constexpr int widths[] = {3, 4, 3, 1};
        QJsonArray samplers, channels;
        for (const Track& track : clip.tracks) {
            channels << QJsonObject{
                {"sampler", samplers.size()},
                {"target", QJsonObject{{"node", track.node - m_firstNode}, {"path", paths[int(track.property)]}}}};
            samplers << QJsonObject{{"input", addAccessor(track.seconds, 1, floatingPoint, true)},
                                    {"output", addAccessor(track.values, widths[int(track.property)])},
                                    {"interpolation", track.stepped ? "STEP" : "LINEAR"}};
        }
        if (!channels.isEmpty())
            add("animations", {{"name", clip.name}, {"samplers", samplers}, {"channels", channels}});
    }

    const Model& m_model;
    const QString& m_path;
    Diagnostics& m_diagnostics;
    std::map<QString, QJsonArray> m_lists;
    std::map<int, int> m_images;
    QStringList m_extensions;
    QByteArray m_binary;
    int m_firstNode = 0; ///< 1 where the model's root adds nothing.
};

} // namespace

bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics) {
    const QByteArray bytes = Baker(model, path, diagnostics).run(edges);
    if (bytes.size() <= std::numeric_limits<quint32>::max())
        return writeFile(path, bytes, diagnostics);
    diagnostics.error(path, 0, tr("the baked model is larger than the 4 GB that a GLB can hold"));
    return false;
}

} // namespace limn::unity
