#include "core/export/bake/Baker.h"

#include "core/base/Limits.h"
#include "core/export/PlainValues.h"

namespace limn::bake {
namespace {

constexpr int mostBakes = 64; // of one section in one material
constexpr qint64 mostBytes = 2048 * limits::mebibyte;
constexpr glm::ivec2 smallSize(64);

Stage stageAt(Stage stage, double seconds) {
    stage.seek(seconds);
    return stage;
}

LayoutRules rulesFor(const Material& material) {
    return {material.meshNeeds, material.needsDirectionMap("normal") || material.needsDirectionMap("clearcoatNormal") ||
                                    material.needsDirectionMap("tangent")};
}

/// About the node %1.
QString describe(UvFault fault) {
    if (fault == UvFault::Missing)
        return tr("'%1' has no UVs");
    if (fault == UvFault::Collapsed)
        return tr("the UVs of '%1' leave some faces no area");
    return fault == UvFault::OutOfRange ? tr("the UVs of '%1' reach outside 0 to 1") : tr("the UVs of '%1' overlap");
}

} // namespace

Baker::Baker(const ExportSource& source, Uvs uvs, Diagnostics& diagnostics)
    : m_source(source), m_uvs(uvs), m_diagnostics(diagnostics), m_stage(stageAt(source.stage, source.bake.seconds)),
      m_sampler(m_stage, source.bake, diagnostics) {}

QString Baker::labelOf(int material) const {
    return '\'' + effectName(m_stage.materials[material]) + '\'';
}

const Material& Baker::study(int material) {
    if (const auto found = m_materials.find(material); found != m_materials.end())
        return found->second;
    const Material& studied = m_materials.emplace(material, m_sampler.study(m_stage.materials[material])).first->second;
    for (const QString& text : studied.losses(labelOf(material), m_source.bake.seconds))
        m_source.warn(m_diagnostics, text);
    if (!materialCurves(m_stage, material).empty())
        m_source.warn(m_diagnostics, tr("the keyed values of %1 are baked as they are at %2 s")
                                         .arg(labelOf(material), QString::number(m_source.bake.seconds)));
    return studied;
}

void Baker::warnOfLosses(const Maps& maps, int material) {
    for (const QString& member : maps.clipped)
        m_source.warn(m_diagnostics,
                      tr("glTF's colors end at white, so '%1' of %2 is clipped").arg(member, labelOf(material)));
    for (const QString& member : maps.averaged)
        m_source.warn(m_diagnostics,
                      tr("glTF has no map for '%1', so %2 gets its mean").arg(member, labelOf(material)));
}

/// Where the maps could not use them, they still spread the samples for a mean.
void Baker::giveNewUvs(Family& family, int part, const Material& material, LayoutRules rules) {
    constexpr glm::ivec2 roomForAny(1 << 15);
    const Part& own = m_stage.scene->parts[part];
    const glm::mat3 toWorld(m_stage.poseAt(m_source.bake.seconds)->meshToWorld[own.node]);
    const glm::vec3 scale(glm::length(toWorld[0]), glm::length(toWorld[1]), glm::length(toWorld[2]));
    AtlasRules atlas{m_source.bake.size, std::isnormal(scale.x * scale.y * scale.z) ? scale : glm::vec3(1)};
    rules.hasNewUvs = true;
    for (const size_t mostTriangles : {SIZE_MAX, size_t(256), size_t(16), size_t(1)}) {
        atlas.mostTriangles = mostTriangles;
        const Corners corners = m_uvs == Uvs::Fixed ? Corners() : packAtlas(*own.mesh, own.section().triangles, atlas);
        if (corners.empty())
            break;
        family.layout = layOut(*own.mesh, own.slot, corners, rules);
        if (!m_sampler.overlaps({material, family.layout, part}))
            return;
    }
    family.layout =
        layOut(*own.mesh, own.slot, packAtlas(*own.mesh, own.section().triangles, {roomForAny, atlas.scale}), rules);
    family.onlyMeans = true;
}

Baker::Family Baker::familyOf(int part, const Material& material, Inputs inputs) {
    const Part& own = m_stage.scene->parts[part];
    const LayoutRules rules = rulesFor(material);
    if (!varies(inputs))
        return {.layout = layOutPlane(glm::vec2(1), rules), .onlyMeans = true};
    auto [corners, fault] = ownUvsOf(*own.mesh, own.slot);
    const bool mayReplace = m_uvs == Uvs::Replaceable;
    if (fault == UvFault::OutOfRange && mayReplace)
        fitIntoMap(corners);
    Family family;
    if (fault != UvFault::Missing) {
        family.layout = layOut(*own.mesh, own.slot, corners, rules);
        // Faces may share texels as long as nothing tells them apart.
        if (inputs.testAnyFlags(beyondUvs()) && m_sampler.overlaps({material, family.layout, part}))
            fault = UvFault::Overlapping;
    }
    if (fault == UvFault::None)
        return family;
    QString remedy =
        mayReplace ? tr("so they are scaled to fit the maps of %2") : tr("so the maps of %2 hold only a part of it");
    if (fault == UvFault::Missing || (mayReplace && fault != UvFault::OutOfRange)) {
        giveNewUvs(family, part, material, rules);
        remedy = family.onlyMeans ? tr("so it gets the mean of %2") : tr("so it gets new ones for the maps of %2");
    }
    family.uvWarning = (describe(fault) + ", " + remedy)
                           .arg(m_stage.scene->nodes[own.node].path, labelOf(m_stage.partMaterials[part]));
    return family;
}

/// Equal for parts that a surface with these inputs cannot tell apart.
std::vector<float> Baker::poseKey(int part, Inputs inputs) const {
    const Part& own = m_stage.scene->parts[part];
    if (inputs.testFlag(Input::Place) || (inputs.testFlag(Input::Orientation) && own.mesh->deforms()))
        return {float(own.node)};
    if (!inputs.testFlag(Input::Orientation))
        return {};
    const glm::mat3 turn(m_stage.poseAt(m_source.bake.seconds)->meshToWorld[own.node]);
    return {turn[0].x, turn[0].y, turn[0].z, turn[1].x, turn[1].y, turn[1].z, turn[2].x, turn[2].y, turn[2].z};
}

std::shared_ptr<const Maps> Baker::variantFor(Family& family, int part, Inputs inputs) {
    const int material = m_stage.partMaterials[part];
    const Subject subject{study(material), family.layout, varies(inputs) ? std::optional(part) : std::nullopt};
    // A normal map reads directions in the world, yet gives the same map however the object is turned.
    const bool comparesSmall = inputs.testFlag(Input::Orientation) && !inputs.testFlag(Input::Place);
    Maps small = comparesSmall ? bakeMaps(m_sampler, subject, smallSize, family.onlyMeans) : Maps();
    for (const auto& [other, maps] : family.variants)
        if (comparesSmall && small.isLike(other))
            return maps;
    if (family.bakes > 0 && (family.bakes >= mostBakes || m_bytes > mostBytes / 2)) {
        m_source.warn(m_diagnostics,
                      tr("%1 depends on the world, but too many objects have it, so some share their maps")
                          .arg(labelOf(material)));
        return family.variants[0].second;
    }
    ++family.bakes;
    const glm::ivec2 size = !family.onlyMeans ? m_source.bake.size : varies(inputs) ? 4 * smallSize : glm::ivec2(1);
    Maps made = bakeMaps(m_sampler, subject, size, family.onlyMeans);
    for (const auto& [other, maps] : family.variants)
        if (made.isLike(*maps))
            return maps;
    warnOfLosses(made, material);
    if (!family.uvWarning.isEmpty() && (made.mesh || family.onlyMeans))
        m_source.warn(m_diagnostics, family.uvWarning);
    m_bytes += made.bytes();
    return family.variants.emplace_back(std::move(small), std::make_shared<const Maps>(std::move(made))).second;
}

std::shared_ptr<const Maps> Baker::bake(int part) {
    if (m_bytes > mostBytes)
        m_diagnostics.error(
            m_source.name, 0,
            tr("the baked maps pass the limit of %1 MiB, so choose a smaller size").arg(mostBytes / limits::mebibyte));
    if (m_bytes > mostBytes || m_sampler.hasFailed())
        return std::make_shared<const Maps>();
    const Part& own = m_stage.scene->parts[part];
    const Material& material = study(m_stage.partMaterials[part]);
    Inputs inputs = material.usedInputs();
    if (own.mesh->colors.empty())
        inputs.setFlag(Input::Colors, false);
    const std::pair key(own.geometry, m_stage.partMaterials[part]);
    if (!m_families.contains(key))
        m_families.emplace(key, familyOf(part, material, inputs));
    Family& family = m_families.at(key);
    std::shared_ptr<const Maps>& maps = family.byPose[poseKey(part, inputs)];
    if (!maps)
        maps = variantFor(family, part, inputs);
    return maps;
}

Maps Baker::bakeTiling(int material) {
    const Material& studied = study(material);
    const Layout plane = layOutPlane(Sampler::extentForTiling(m_source.bake.size), rulesFor(studied));
    Maps maps = bakeMaps(m_sampler, {studied, plane}, m_source.bake.size);
    warnOfLosses(maps, material);
    if (m_sampler.hasBlendedEdges())
        m_source.warn(m_diagnostics,
                      tr("%1 does not repeat by itself, so the edges of its maps are blended").arg(labelOf(material)));
    return maps;
}

} // namespace limn::bake
