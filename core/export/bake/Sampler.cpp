#include "core/export/bake/Sampler.h"

#include "core/base/Library.h"
#include "core/dialects/EffectParser.h"
#include "core/effect/SurfaceMembers.h"
#include "core/frame/PlanParts.h"

namespace limn::bake {
namespace {

// The passes of shaders/engine/bake.glsl.
constexpr int lookHeadOn = 0, ofSurface = 1, ofMesh = 2;
// The resources of the graph.
constexpr int sumsResource = 0, depthResource = 1, skyResource = 2;

constexpr int tileSide = 1024;
/// From a texel's middle, in eighths: a rotated grid.
constexpr std::array<std::array<float, 2>, 4> sampleOffsets{{{-1, -3}, {3, -1}, {1, 3}, {-3, 1}}};

std::shared_ptr<const Graph> bakingGraph() {
    Graph graph;
    graph.add({.name = "baked sums", .format = Format::Rgba32F});
    graph.add({.name = "baked depth", .format = Format::DepthStencil});
    graph.add({.name = "baked sky", .format = Format::DepthStencil});
    graph.passes.push_back({.name = tr("bake"), .draws = Draws::All});
    graph.results.color = {sumsResource};
    return std::make_shared<const Graph>(std::move(graph));
}

glm::ivec2 withMargin(const glm::ivec2& size) {
    return size + glm::max(size / 8, 1);
}

double placeOfMember(const QString& name) {
    return name.isEmpty()
               ? 0
               : double(std::ranges::find(surfaceMembers(), name, &shader::Variable::name) - surfaceMembers().begin());
}

/// Each sum becomes the direction along these axes, times its number of samples.
void toTangentSpace(std::span<glm::vec4> sums, std::span<const glm::vec4> normals,
                    std::span<const glm::vec4> tangents) {
    for (size_t at = 0; at < sums.size(); ++at) {
        if (sums[at].w <= 0)
            continue;
        const glm::vec3 direction(sums[at]);
        const glm::vec3 normal = glm::normalize(glm::vec3(normals[at]));
        const glm::vec3 tangent = glm::normalize(glm::vec3(tangents[at]));
        const glm::vec3 across = glm::normalize(glm::cross(normal, tangent));
        // A tangent need not be square to its normal, so this solves for the two.
        const glm::vec3 square = glm::cross(across, normal);
        const float along = glm::dot(direction, square) / glm::dot(tangent, square);
        const float side = 2 * tangents[at].w < normals[at].w ? -1 : 1;
        const glm::vec3 local = glm::normalize(
            glm::vec3(along, side * glm::dot(direction, across), glm::dot(direction - along * tangent, normal)));
        sums[at] = glm::vec4(std::isfinite(local.x + local.y + local.z) ? local : glm::vec3(0, 0, 1), 1) * sums[at].w;
    }
}

void addTile(Texels& texels, const Region& region, bool isFlipped, const std::vector<glm::vec4>& sums) {
    const glm::vec4* from = sums.data();
    for (int y = 0; y < region.size.y; ++y) {
        glm::vec4* const row = &texels.sums[size_t(region.origin.y + y) * texels.size.x + region.origin.x];
        for (int x = 0; x < region.size.x; ++x, ++from) {
            glm::vec4& sum = row[isFlipped ? region.size.x - 1 - x : x];
            sum = sum.w > 0 ? sum + *from : *from;
        }
    }
}

} // namespace

Sampler::Sampler(const Stage& stage, const BakeOptions& options, Diagnostics& diagnostics)
    : m_stage(stage), m_options(options), m_diagnostics(diagnostics),
      m_reader(Look::withDefaults(parseEffect(enginePath("bake.glsl")).effect)), m_graph(bakingGraph()) {}

glm::vec2 Sampler::extentForTiling(const glm::ivec2& size) {
    return glm::vec2(withMargin(size)) / glm::vec2(size);
}

Material Sampler::study(const StagedMaterial& material) {
    constexpr glm::ivec2 size(8);
    Material studied(material, m_stage, m_reader, ofSurface);
    const Layout plane = layOutPlane(glm::vec2(1), {studied.meshNeeds});
    for (const QString& member : studied.inputs.members.keys())
        if (!varies(studied.inputs.members[member]))
            if (const Spread spread = spreadOf(values({studied, plane}, {.members = {member}}, size));
                !spread.isEmpty())
                studied.constants[member] = spread.mean;
    return studied;
}

/// The camera is for code that asks a pixel's size: one is about as large as a texel.
FramePlan Sampler::planFor(const Tile& tile) const {
    const std::optional<int>& part = tile.subject.part;
    const std::shared_ptr<const Pose> pose = m_stage.poseAt(m_options.seconds);
    const Bounds bounds = part ? pose->partBounds[*part] : Bounds{glm::vec3(-0.5, 0, -0.5), glm::vec3(0.5, 0, 0.5)};
    const double side = std::max(2.0 * bounds.radius(), 1e-6);
    View view = makeView({.position = glm::dvec3(bounds.center()) + glm::dvec3(0, 0, 2 * side),
                          .target = bounds.center(),
                          .orthographic = true,
                          .height = side},
                         bounds, tile.mapSize);
    view.region.size = tile.texels.size;
    FramePlan plan{m_graph, &m_stage, view, m_options.seconds, pose};
    plan.sceneTriangles = qint64(tile.subject.layout.seen.mesh->triangles.size());
    plan.sizes.assign(m_graph->resources.size(), tile.texels.size);
    plan.values = frameValues(plan);
    plan.instances = {part ? instanceOf(plan, *part)
                           : Instance{.rows = glm::mat3x4(1), .id = 1, .fromEye = glm::vec4(-view.eye, 1)}};
    return plan;
}

Sampler::Sums Sampler::draw(const Tile& tile, const Reading& reading) {
    const auto& [material, layout, part] = tile.subject;
    const bool isOfMesh = reading.kind >= Reading::Kind::Normal;
    const FlatMesh& flat = isOfMesh ? layout.written : layout.seen;
    Look reader = m_reader;
    reader.values[reader.effect->parameterIndex("places")].texture = {flat.places};
    reader.set("reading", glm::dvec4(int(reading.kind)));
    reader.set("members", {placeOfMember(reading.members.value(0)), placeOfMember(reading.members.value(1)),
                           placeOfMember(reading.members.value(2)), 0});

    FramePlan plan = planFor(tile);
    const BlendEquation add{BlendFactor::One, BlendFactor::One};
    Style style{.state = {.cull = Cull::Back,
                          .depthTest = tile.countsLayers ? Compare::Always : Compare::Less,
                          .depthWrite = true,
                          .blend = {add, add}}};
    if (!isOfMesh) {
        style.addLayer(reader, lookHeadOn, Layer::Role::Paint);
        style.addLayer(material.look, material.pass, Layer::Role::Base);
    }
    style.addLayer(reader, isOfMesh ? ofMesh : ofSurface, Layer::Role::Paint);
    style.recipe.features = featuresOf(*flat.mesh).setFlag(MeshFeature::MadeTangents, layout.hasMadeTangents);
    const Draw mesh{style, flat.mesh, {flat.mesh->sections[0].triangles}, 0, 1, plan.instances[0].handedness < 0};

    const Region canvas{{0, 0}, tile.texels.size};
    const glm::vec2 toClip = glm::vec2(tile.isFlipped ? -2 : 2, 2) / glm::vec2(canvas.size);
    const GraphPass* const pass = m_graph->passes.data();
    plan.steps.push_back(
        {{.pass = pass,
          .writes = {.color = {sumsResource, Write::Load::Clear}, .depth = {skyResource, Write::Load::Clear}}},
         canvas});
    for (const auto& [x, y] : sampleOffsets) {
        const glm::vec2 middle = glm::vec2(tile.texels.origin) + glm::vec2(canvas.size) / 2.0F + glm::vec2(x, y) / 8.0F;
        glm::mat4 toOnePoint(0);
        toOnePoint[3] = {-middle * toClip, 0, 1};
        plan.steps.push_back({{.pass = pass,
                               .reads = {{"limnSceneDepth", skyResource}},
                               .writes = {.color = {sumsResource}, .depth = {depthResource, Write::Load::Clear}}},
                              canvas});
        plan.steps.back().draws = {mesh};
        plan.steps.back().values = {{"limnEyeToClip", toOnePoint},
                                    {"limnPixelToClip", toClip * glm::vec2(tile.mapSize)},
                                    {"limnCanvasToPixel", glm::vec4(1, 1, 0, 0)},
                                    {"limnCanvasSize", glm::vec2(canvas.size)}};
    }
    Sums sums = m_hasFailed ? Sums() : m_options.draw(plan, m_diagnostics);
    m_hasFailed = sums.empty();
    sums.resize(size_t(canvas.size.x) * canvas.size.y);
    return sums;
}

/// Triangles that the map mirrors are drawn on a mirrored canvas. So each shows its front, and derivatives have the
/// signs that they have on a screen.
Texels Sampler::gather(const Subject& subject, const glm::ivec2& size, const std::function<Sums(Tile)>& sumsOf) {
    const Layout& layout = subject.layout;
    Texels texels{layout.tiles ? withMargin(size) : size};
    texels.sums.resize(size_t(texels.size.x) * texels.size.y);
    const bool mirrored = planFor({subject, size}).instances[0].handedness < 0;
    for (const bool isClockwise : {false, true}) {
        for (int y = 0; y < texels.size.y && layout.hasWinding.at(isClockwise); y += tileSide) {
            for (int x = 0; x < texels.size.x; x += tileSide) {
                const Tile tile{subject, texels.size,
                                Region{{x, y}, glm::ivec2(tileSide)}.within({{0, 0}, texels.size}),
                                isClockwise != mirrored};
                addTile(texels, tile.texels, tile.isFlipped, sumsOf(tile));
            }
        }
    }
    constexpr float leastSeen = 0.005F;
    if (layout.tiles && foldMargin(texels, size) > leastSeen)
        m_hasBlendedEdges = true;
    return texels;
}

Texels Sampler::values(const Subject& subject, const Reading& reading, const glm::ivec2& size) {
    return gather(subject, size, [&](const Tile& tile) { return draw(tile, reading); });
}

Texels Sampler::coverage(const Subject& subject, const std::optional<Reading>& alpha, const glm::ivec2& size) {
    return gather(subject, size, [&](const Tile& tile) {
        Sums sums = draw(tile, alpha.value_or(Reading()));
        const Sums whole = draw(tile, {Reading::Kind::Normal});
        for (size_t at = 0; at < sums.size(); ++at)
            sums[at] = {glm::vec3(alpha ? std::clamp(sums[at].x, 0.0F, sums[at].w) : sums[at].w), whole[at].w};
        return sums;
    });
}

Texels Sampler::directions(const Subject& subject, const Reading& reading, const glm::ivec2& size) {
    return gather(subject, size, [&](const Tile& tile) {
        Sums sums = draw(tile, reading);
        toTangentSpace(sums, draw(tile, {Reading::Kind::Normal}), draw(tile, {Reading::Kind::Tangent}));
        return sums;
    });
}

bool Sampler::overlaps(const Subject& subject) {
    constexpr glm::ivec2 size(256);
    constexpr double trace = 0.002;
    const Texels layers = gather(subject, size, [&](Tile tile) {
        tile.countsLayers = true;
        return draw(tile, {Reading::Kind::Normal});
    });
    double all = 0, extra = 0;
    for (const glm::vec4& sum : layers.sums) {
        all += sum.w;
        extra += std::max(sum.w - float(sampleOffsets.size()), 0.0F);
    }
    return extra > trace * all;
}

} // namespace limn::bake
