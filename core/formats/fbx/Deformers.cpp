#include "core/formats/MeshAssembly.h"
#include "core/formats/fbx/Conversion.h"

#include <glm/gtc/type_ptr.hpp>

namespace limn::fbx {
namespace {

glm::mat4 restInModel(const Model& model, int node) {
    glm::mat4 matrix(1);
    for (; node > 0; node = model.nodes[node].parent)
        matrix = model.nodes[node].transform * matrix;
    return matrix;
}

/// A cluster's `Transform` takes the mesh into the bone's space as both stood when they were bound.
glm::mat4 meshToBone(const Conversion& conversion, const Object& cluster, int mesh, int bone) {
    const std::vector<float> stored = cluster.record["Transform"].numbers<float>();
    const Model& model = conversion.import.model;
    if (stored.size() < 16)
        return glm::inverse(restInModel(model, bone)) * restInModel(model, mesh);
    glm::mat4 matrix = glm::make_mat4(stored.data());
    matrix[3] = {glm::dvec3(matrix[3]) * conversion.metersPerUnit, 1};
    return matrix;
}

/// `byPoint` has a vertex for each control point.
void addCluster(Conversion& conversion, const Node& node, const Object& cluster, Mesh& byPoint) {
    const std::vector<int> points = cluster.record["Indexes"].numbers<int>();
    const std::vector<float> weights = cluster.record["Weights"].numbers<float>();
    const std::vector<const Object*> bones = cluster.parts("Model");
    if (points.empty())
        return;
    const auto bone = conversion.joints.find(bones.empty() ? nullptr : bones[0]);
    if (bone == conversion.joints.end() || byPoint.joints.size() + 1 >= std::numeric_limits<quint16>::max())
        return conversion.import.warn(
            tr("the bone '%1' is not in the scene").arg(bones.empty() ? cluster.name : bones[0]->name));
    const glm::mat4 fromMesh = meshToBone(conversion, cluster, node.scaled, bone->second);
    if (points.size() != weights.size() || !std::isfinite(glm::determinant(fromMesh)))
        throw Fault{tr("the file is damaged: the bone '%1' is not soundly bound").arg(bones[0]->name),
                    cluster.record.name.data()};
    for (size_t index = 0; index < points.size(); ++index)
        if (size_t(points[index]) < byPoint.jointWeights.size())
            addInfluence(byPoint, points[index], quint16(byPoint.joints.size()), weights[index]);
    byPoint.joints.push_back({bone->second, fromMesh});
}

void addSkin(Conversion& conversion, const Node& node, const Object& skin, size_t points, Mesh& byPoint) {
    if (const QByteArrayView type = skin.record["SkinningType"].text(); type == "DualQuaternion" || type == "Blend")
        conversion.import.warn(
            tr("the skin of '%1' asks for dual quaternions, and is blended linearly").arg(node.object->name));
    byPoint.jointIndices.resize(points);
    byPoint.jointWeights.resize(points);
    for (const Object* cluster : skin.parts("Deformer", "Cluster"))
        addCluster(conversion, node, *cluster, byPoint);
    if (byPoint.joints.empty())
        byPoint = {};
}

/// A shape lists only the control points that it moves.
std::vector<glm::vec3> offsetsOf(const BlendChannel::Shape& shape, const char* array, size_t count, double factor) {
    const std::vector<int> points = (*shape.record)["Indexes"].numbers<int>();
    const std::vector<double> numbers = (*shape.record)[array].numbers<double>();
    std::vector<glm::vec3> offsets(count);
    for (size_t index = 0; index < std::min(points.size(), numbers.size() / 3); ++index) {
        const double fraction = index < shape.mask.size() ? shape.mask[index] / 100 : 1;
        const glm::vec3 offset = glm::make_vec3(&numbers[3 * index]) * factor * fraction;
        if (size_t(points[index]) < count && isFinite(offset))
            offsets[points[index]] += offset;
    }
    return offsets;
}

BlendChannel channelOf(const Object& source) {
    constexpr QByteArrayView slider = "DeformPercent";
    const Record& stated = source.record[slider]; // where Blender has it
    const double rest = stated && !source.states(slider) ? stated.field().real : source.number(slider).value_or(0);
    BlendChannel channel{&source, slider, std::isfinite(rest) ? rest : 0};
    const std::vector<const Object*> shapes = source.parts("Geometry", "Shape");
    const std::vector<double> percents = source.record["FullWeights"].numbers<double>();
    for (size_t index = 0; index < shapes.size(); ++index) {
        BlendChannel::Shape shape{shapes[index]->name, &shapes[index]->record,
                                  100.0 * double(index + 1) / double(shapes.size())};
        if (percents.size() == shapes.size() && std::isfinite(percents[index]))
            shape.percent = percents[index];
        else if (shapes.size() == 1) // Blender lists the shape's vertex group there
            shape.mask = percents;
        channel.shapes.push_back(std::move(shape));
    }
    return channel;
}

} // namespace

void BlendChannel::addWeights(double percent, std::vector<double>& weights) const {
    // The stops of the slider. The mesh itself, which has no weight, stands at 0.
    std::vector<std::pair<double, int>> stops{{0, -1}};
    for (int shape = 0; shape < int(shapes.size()); ++shape)
        stops.emplace_back(shapes[shape].percent, shape);
    std::ranges::sort(stops);
    const auto to = std::lower_bound(stops.begin() + 1, stops.end() - 1, std::pair(percent, -1));
    const auto from = to - 1;
    const double fraction = to->first > from->first ? (percent - from->first) / (to->first - from->first) : 0;
    const size_t first = weights.size();
    weights.resize(first + shapes.size());
    if (from->second >= 0)
        weights[first + from->second] = 1 - fraction;
    if (to->second >= 0)
        weights[first + to->second] = fraction;
}

std::vector<BlendChannel> blendChannelsOf(const Object& geometry) {
    std::vector<BlendChannel> channels;
    for (const Object* deformer : geometry.parts("Deformer", "BlendShape"))
        for (const Object* source : deformer->parts("Deformer", "BlendShapeChannel"))
            if (BlendChannel channel = channelOf(*source); !channel.shapes.empty())
                channels.push_back(std::move(channel));
    // Up to version 7.1, the geometry itself holds the shapes, and a property for each.
    for (const Record& shape : geometry.record.children)
        if (shape.name == "Shape")
            channels.push_back({&geometry,
                                shape.text(),
                                geometry.number(shape.text()).value_or(0),
                                {{QString::fromUtf8(shape.text()), &shape}}});
    return channels;
}

void addDeformers(Conversion& conversion, const Node& node, std::span<const quint32> points, Mesh& mesh) {
    const Object& geometry = *geometryOf(*node.object);
    const size_t count = size_t(std::ranges::max(points)) + 1;
    Mesh byPoint;
    if (const std::vector<const Object*> skins = geometry.parts("Deformer", "Skin"); !skins.empty())
        addSkin(conversion, node, *skins.back(), count, byPoint);
    for (const BlendChannel& channel : blendChannelsOf(geometry)) {
        std::vector<double> weights;
        channel.addWeights(channel.restPercent, weights);
        for (size_t shape = 0; shape < weights.size(); ++shape)
            byPoint.morphs.push_back(
                {.positions = offsetsOf(channel.shapes[shape], "Vertices", count, conversion.metersPerUnit),
                 .normals = offsetsOf(channel.shapes[shape], "Normals", count, 1),
                 .restWeight = float(weights[shape]),
                 .name = channel.shapes[shape].name.toStdString()});
    }
    if (!geometry.parts("Deformer", "VertexCacheDeformer").empty())
        conversion.import.warn(tr("the vertex cache of '%1' is not played").arg(node.object->name));
    gatherVertices(byPoint, points);
    mesh.joints = std::move(byPoint.joints);
    mesh.jointIndices = std::move(byPoint.jointIndices);
    mesh.jointWeights = std::move(byPoint.jointWeights);
    mesh.morphs = std::move(byPoint.morphs);
    for (Morph& morph : mesh.morphs)
        for (size_t vertex = 0; vertex < points.size(); ++vertex)
            if (glm::vec3& turn = morph.normals[vertex]; turn != glm::vec3(0))
                turn = unitOr(mesh.normals[vertex] + turn, mesh.normals[vertex]) - mesh.normals[vertex];
}

} // namespace limn::fbx
