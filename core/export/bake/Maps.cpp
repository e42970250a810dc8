#include "core/export/bake/Maps.h"

#include "core/effect/SurfaceMembers.h"
#include "core/formats/MaterialValues.h"
#include "core/formats/gltf/MaterialWriter.h"
#include "core/shader/Evaluate.h"

namespace limn::bake {
namespace {

constexpr Encoding ofDirections{0.5F, 0.5F};

/// How glTF holds a member: as the parameter of its name, times that parameter's map if there is one.
struct Rule {
    const char* member;
    float most = 1;
    float least = 0;
    bool inAlpha = false;
};

/// Those after the first two are rare.
const Rule rules[] = {{"metallic"},
                      {"roughness"},
                      {"ior", INFINITY, 1},
                      {.member = "specular", .inAlpha = true},
                      {"specularColor", INFINITY},
                      {"clearcoat"},
                      {"clearcoatRoughness"},
                      {"sheenColor"},
                      {.member = "sheenRoughness", .inAlpha = true},
                      {"iridescence"},
                      {"iridescenceIor", INFINITY, 1},
                      {"iridescenceThickness", INFINITY},
                      {"transmission"},
                      {"thickness", INFINITY},
                      {"attenuationColor"},
                      {"attenuationDistance", INFINITY},
                      {"dispersion", INFINITY},
                      {.member = "translucency", .inAlpha = true},
                      {"translucencyColor"}};

/// Without the noise of sums, so that equal values compare equal and defaults stay defaults.
double rounded(float value) {
    return std::abs(value) < 1e-6F ? 0 : QString::number(value, 'g', 5).toDouble();
}

QJsonValue roundedColor(const glm::vec3& color, float alpha = 1) {
    return colorValue({rounded(color.x), rounded(color.y), rounded(color.z), rounded(alpha)});
}

struct Sampled {
    Spread spread;
    Texels texels; ///< Empty for a constant.
};

class MapMaker {
public:
    MapMaker(Sampler& sampler, const Subject& subject, const glm::ivec2& size, bool onlyMeans)
        : m_sampler(sampler), m_material(subject.material), m_subject{m_material, subject.layout, subject.part},
          m_size(size), m_onlyMeans(onlyMeans) {}

    Maps run() {
        m_values = {
            {"lit", m_material.isLit}, {"twoSided", m_material.state.cull != Cull::Back}, {"vertexColors", false}};
        addColor();
        if (m_material.isLit) {
            settleRareMembers();
            for (const Rule& rule : rules)
                if (m_material.uses(rule.member))
                    add(rule);
            addOcclusion();
            addEmission();
            addNormal("normal");
            addNormal("clearcoatNormal");
            addAnisotropy();
        }
        m_maps.material.values = m_values;
        return std::move(m_maps);
    }

private:
    static Sampled measured(Texels texels) { return {spreadOf(texels), std::move(texels)}; }
    static Sampled constant(const glm::vec3& value) { return {{value, value, value}, {}}; }

    Sampled sample(const QString& member) {
        if (m_material.constants.contains(member))
            return constant(m_material.constants[member]);
        Sampled sampled = measured(m_sampler.values(m_subject, {.members = {member}}, m_size));
        return sampled.spread.isEmpty() ? constant(initialOf(member)) : sampled;
    }

    static glm::vec3 initialOf(const QString& member) {
        const std::vector<double> numbers = shader::evaluate(defaultOfMember(member)).value_or(std::vector{0.0});
        return glm::vec3(float(numbers[0]));
    }

    /// Code that mixes two surfaces assigns every member. A smaller draw finds those that stay as they start.
    void settleRareMembers() {
        constexpr int leastSide = 256;
        const glm::ivec2 size = glm::min(glm::max(m_size / 4, leastSide), m_size);
        const auto settle = [&](const QString& member) {
            if (m_material.constants.contains(member) || !m_material.uses(member))
                return;
            const Spread spread = spreadOf(m_sampler.values(m_subject, {.members = {member}}, size));
            if (spread.isUniform() && glm::distance(spread.mean, initialOf(member)) < 1e-4F)
                m_material.constants[member] = initialOf(member);
        };
        settle("anisotropy");
        for (const Rule& rule : std::span(rules).subspan(2))
            settle(rule.member);
    }

    bool isPlain(const Spread& spread) const { return m_onlyMeans || spread.isUniform(); }

    void addMap(const QString& parameter, const QImage& image, bool hasAlpha = false) {
        const Texture::Wrap wrap = m_subject.layout.tiles ? Texture::Wrap::Repeat : Texture::Wrap::Clamp;
        m_maps.material.maps.push_back({parameter, int(m_maps.images.size()), {wrap, wrap}});
        m_maps.images.push_back({.image = std::make_shared<const Image>(Image{image, hasAlpha})});
        if (image.width() > 1)
            m_maps.mesh = m_subject.layout.written.mesh;
    }

    Reading shownAs(Reading::Kind kind) const { return {kind, {"color", "emission", "alpha"}}; }
    bool addsLight() const { return m_material.adds && !m_material.isLit; }

    Sampled sampleAlpha() {
        const bool hasHoles = m_material.inputs.holes != Inputs();
        if (!hasHoles && !addsLight())
            return m_material.usesAlpha ? sample("alpha") : constant(glm::vec3(1));
        const Reading alpha = addsLight() ? shownAs(Reading::Kind::AddedAlpha) : Reading{.members = {"alpha"}};
        return measured(
            m_sampler.coverage(m_subject, m_material.usesAlpha ? std::optional(alpha) : std::nullopt, m_size));
    }

    void addColor() {
        const Reading unlit = shownAs(addsLight() ? Reading::Kind::AddedColor : Reading::Kind::Unlit);
        Sampled sampled = m_material.isLit ? sample("color") : measured(m_sampler.values(m_subject, unlit, m_size));
        if (sampled.spread.peak() > 1.01F)
            m_maps.clipped << "color";
        const Spread color = sampled.spread.clamped(0, 1);
        QImage image = isPlain(color) ? QImage() : padded(sampled.texels, {.isSrgb = true});
        sampled = {};
        sampled = sampleAlpha();
        const Spread alpha = sampled.spread.clamped(0, 1);
        m_values["color"] = roundedColor(isPlain(color) ? color.mean : glm::vec3(1), isPlain(alpha) ? alpha.mean.x : 1);
        const bool isOpaque = alpha.low.x > 0.999F;
        const bool onlyCuts = !m_material.usesAlpha || m_material.constants.value("alpha").x >= 1;
        m_values["alphaMode"] = isOpaque ? "opaque" : onlyCuts && !addsLight() && !m_onlyMeans ? "mask" : "blend";
        if (!isPlain(alpha)) {
            if (image.isNull()) {
                image = QImage(m_size.x, m_size.y, QImage::Format_RGBA8888);
                image.fill(Qt::white);
            }
            copyRed(padded(sampled.texels, {}), image, 3);
        }
        if (!image.isNull())
            addMap("colorMap", image, !isPlain(alpha));
    }

    void add(const Rule& rule) {
        const QString member = rule.member;
        const bool isColor = defaultOfMember(member).type.isVector();
        const Sampled sampled = sample(member);
        const Spread spread = sampled.spread.clamped(rule.least, rule.most);
        glm::vec3 factor = spread.mean;
        if (!isPlain(spread) && !gltf::hasPlaceFor(member + "Map")) {
            m_maps.averaged << member;
        } else if (!isPlain(spread)) {
            factor = glm::vec3(rule.most == 1 ? 1 : spread.peak());
            QImage image = padded(sampled.texels, {.scale = 1 / factor.x, .isSrgb = isColor});
            if (rule.inAlpha)
                copyRed(image, image, 3);
            addMap(member + "Map", image, rule.inAlpha);
        }
        m_values[member] = isColor ? roundedColor(factor) : rounded(factor.x);
        if (member == "iridescenceThickness" && !isPlain(spread))
            m_values["iridescenceThinnest"] = 0;
    }

    /// glTF has no factor for it.
    void addOcclusion() {
        const Sampled sampled = sample("occlusion");
        const Spread spread = sampled.spread.clamped(0, 1);
        if (!isPlain(spread))
            addMap("occlusionMap", padded(sampled.texels, {}));
        else if (spread.mean.x < 0.998F)
            addMap("occlusionMap", padded({{1, 1}, {{spread.mean, 1}}}, {}));
    }

    void addEmission() {
        const Sampled sampled = sample("emission");
        const Spread spread = sampled.spread.clamped(0, INFINITY);
        const float strength = std::max(spread.peak(), 1.0F);
        m_values["emissive"] = roundedColor(isPlain(spread) ? spread.mean / strength : glm::vec3(1));
        m_values["emissiveStrength"] = rounded(strength);
        if (!isPlain(spread))
            addMap("emissiveMap", padded(sampled.texels, {.scale = 1 / strength, .isSrgb = true}));
    }

    void addNormal(const QString& member) {
        constexpr float halfAStep = 1.0F / 255;
        if (m_onlyMeans || !m_material.needsDirectionMap(member))
            return;
        const auto [spread, texels] = measured(m_sampler.directions(m_subject, {.members = {member}}, m_size));
        const glm::vec3 tilt = glm::max(-spread.low, spread.high);
        if (std::max(tilt.x, tilt.y) > halfAStep || spread.low.z < 0)
            addMap(member + "Map", padded(texels, ofDirections));
    }

    void addAnisotropy() {
        constexpr float leastTurn = 0.01F;
        if (!m_material.needsDirectionMap("tangent"))
            return;
        const Sampled sampled = sample("anisotropy");
        const Spread strength = sampled.spread.clamped(0, 1);
        m_values["anisotropy"] = isPlain(strength) ? rounded(strength.mean.x) : 1;
        if (m_onlyMeans)
            return;
        m_maps.mesh = m_subject.layout.written.mesh; // for its tangents
        const auto [way, texels] = measured(m_sampler.directions(
            m_subject, {Reading::Kind::Stretch, {"tangent", "normal", "anisotropyRotation"}}, m_size));
        if (way.isEmpty() || (isPlain(strength) && glm::distance(way.low, way.high) < leastTurn)) {
            m_values["anisotropyRotation"] = std::round(100.0 * glm::degrees(std::atan2(way.mean.y, way.mean.x))) / 100;
            return;
        }
        QImage image = padded(texels, ofDirections);
        copyRed(isPlain(strength) ? padded(texels, {0, 1}) : padded(sampled.texels, {}), image, 2);
        addMap("anisotropyMap", image);
    }

    Sampler& m_sampler;
    Material m_material; ///< A copy, which learns of more constants.
    Subject m_subject;
    glm::ivec2 m_size;
    bool m_onlyMeans;
    QJsonObject m_values;
    Maps m_maps;
};

} // namespace

bool Maps::isLike(const Maps& other) const {
    return material.values == other.material.values &&
           std::ranges::equal(material.maps, other.material.maps, [&](const auto& own, const auto& its) {
               return own.parameter == its.parameter &&
                      areAlike(images[own.image].image->pixels, other.images[its.image].image->pixels);
           });
}

qint64 Maps::bytes() const {
    qint64 total = 0;
    for (const ModelImage& each : images)
        total += each.image->pixels.sizeInBytes();
    return total;
}

Maps bakeMaps(Sampler& sampler, const Subject& subject, const glm::ivec2& size, bool onlyMeans) {
    return MapMaker(sampler, subject, size, onlyMeans).run();
}

} // namespace limn::bake
