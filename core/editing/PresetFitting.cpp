#include "core/editing/PresetFitting.h"

#include "core/editing/Placement.h"
#include "core/project/Keys.h"
#include "core/stage/Fitting.h"

namespace limn {
namespace {

/// The subject that a preset's values suit. It stands on the origin.
struct Fit {
    double radius = 0;
    double height = 0;
    QStringList inWorld;
    QStringList inMesh; ///< Parameters that count in the mesh's units.
};

std::optional<Fit> fitOf(const Preset& preset) {
    const QJsonObject json = preset.source.child("fit").value.toObject();
    const auto isList = [](const QJsonValue& names) { return names.isUndefined() || names.isArray(); };
    Fit fit{json["radius"].toDouble(), json["height"].toDouble(), json["world"].toVariant().toStringList(),
            json["mesh"].toVariant().toStringList()};
    return fit.radius > 0 && fit.height > 0 && isList(json["world"]) && isList(json["mesh"]) ? std::optional(fit)
                                                                                             : std::nullopt;
}

/// So that a subject of about the same size gets the very values that were tuned.
double powerOfTwoNear(double ratio) {
    return std::exp2(std::round(std::log2(std::max(ratio, 1e-9))));
}

/// The length in the world of a unit of the largest mesh among the nodes.
double meshScale(const Scene& scene, const Pose& pose, const QStringList& nodes) {
    const std::vector<int> groups = scene.groups(nodes);
    double largest = 0;
    double scale = 1;
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        const Part& part = scene.parts[index];
        const double volume = std::abs(glm::determinant(glm::dmat3(pose.meshToWorld[part.node])));
        if ((nodes.isEmpty() || groups[part.node] != 0) && volume > 0 && pose.partBounds[index].radius() > largest) {
            largest = pose.partBounds[index].radius();
            scale = std::cbrt(volume);
        }
    }
    return scale;
}

class Fitter {
public:
    Fitter(Fit fit, const Bounds& subject, double meshScale, Assets& assets)
        : m_fit(std::move(fit)), m_subject(subject), m_assets(assets),
          m_ratio(powerOfTwoNear(subject.radius() / m_fit.radius)), m_meshRatio(powerOfTwoNear(m_ratio / meshScale)) {}

    void fit(const QString& reference, QJsonObject& values) const {
        const auto effect = m_assets.effectNamed(reference);
        if (!effect)
            return;
        for (const Parameter& parameter : effect->parameters) {
            const bool isListed = m_fit.inWorld.contains(parameter.name) || m_fit.inMesh.contains(parameter.name);
            if (!isListed || parameter.type > Parameter::Type::Vec3 || parameter.meaning == Parameter::Meaning::Pixels)
                continue;
            const QJsonValue before = values.contains(parameter.name) ? values.value(parameter.name)
                                                                      : encodeValue(parameter, parameter.initial);
            if (const QJsonValue after = fitted(parameter, before); after != before)
                values[parameter.name] = after;
        }
    }

private:
    /// A wrong value is left for the stage to report.
    QJsonValue fitted(const Parameter& parameter, const QJsonValue& json) const {
        return withEachValue(json, [&](const QJsonValue& value) {
            glm::dvec4 numbers(0);
            const bool isRight = decodeValue(parameter, value, numbers).isEmpty();
            return isRight ? encodeValue(parameter, {moved(parameter, numbers), 0}) : value;
        });
    }

    glm::dvec3 moved(const Parameter& parameter, const glm::dvec3& numbers) const {
        const auto heightOf = [&](double y) {
            const double height = glm::mix(double(m_subject.low.y), double(m_subject.high.y), y / m_fit.height);
            return rounded(glm::dvec3(height), 1000 / powerOfTenNear(m_subject.radius())).x;
        };
        if (parameter.meaning == Parameter::Meaning::Height)
            return glm::dvec3(heightOf(numbers.x));
        if (parameter.meaning != Parameter::Meaning::Point)
            return numbers * (m_fit.inMesh.contains(parameter.name) ? m_meshRatio : m_ratio);
        const glm::dvec3 place = rounded(m_subject.center(), 2 / m_ratio) + numbers * m_ratio;
        return {place.x, heightOf(numbers.y), place.z};
    }

    Fit m_fit;
    Bounds m_subject;
    Assets& m_assets;
    double m_ratio;
    double m_meshRatio;
};

} // namespace

void checkFit(const Preset& preset, Diagnostics& diagnostics) {
    if (preset.source.value.toObject().contains("fit") && !fitOf(preset))
        diagnostics.error(preset.source.file, preset.source.child("fit").line(),
                          tr("'fit' needs a 'radius' and a 'height' above 0, and lists as 'world' and 'mesh'"));
}

Preset fitPreset(Preset preset, const Stage& stage, const QStringList& nodes, Assets& assets) {
    const std::optional<Fit> fit = fitOf(preset);
    if (!fit)
        return preset;
    const auto pose = stage.poseAt(0);
    Bounds subject = subjectBounds(stage, *pose, nodes);
    if (subject.empty()) // all is flat
        subject = stage.bounds(*pose);
    if (subject.radius() <= 0)
        return preset;
    const Fitter fitter(*fit, subject, meshScale(*stage.scene, *pose, nodes), assets);
    for (EffectEntry& entry : preset.effects)
        fitter.fit(entry.effect, entry.values);
    for (MaterialEntry& material : preset.materials)
        fitter.fit(material.effectOrDefault(), material.values);
    if (preset.material)
        fitter.fit(preset.material->effectOrDefault(), preset.material->values);
    return preset;
}

Preset fitPreset(Preset preset, const Stage& stage, const MaterialSites& sites, Assets& assets) {
    QStringList nodes;
    for (const MaterialSite& site : sites)
        nodes << stage.scene->nodes[site.node].path;
    return fitPreset(std::move(preset), stage, nodes, assets);
}

} // namespace limn
