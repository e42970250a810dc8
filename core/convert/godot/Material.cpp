#include "core/convert/godot/Material.h"

#include "core/base/Limits.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::convert::godot {
namespace {

struct Property {
    QString text;
    Source source;
};

struct Resource {
    QString type;
    QString path; ///< Of one that is in another file.
    Source source;
    QMap<QString, Property> properties;

    QString text(const QString& key) const { return properties.value(key).text; }
};

/// All the numbers in a value, such as `Color(1, 0, 0, 1)`.
std::vector<double> numbersIn(const QString& text) {
    static const QRegularExpression number(R"((?<![\w.])-?\d+\.?\d*(e[-+]?\d+)?)");
    std::vector<double> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(text))
        numbers.push_back(match.captured().toDouble());
    return numbers;
}

/// Godot's text format for resources.
class ResourceFile {
public:
    ResourceFile(Draft& draft, const QString& path) {
        static const QRegularExpression entry(
            R"(^\[(\w+)([^\n]*)\][ \t]*$|^([\w/]+) *= *("(?:[^"\\]++|\\[\s\S])*+"|[^"\n][^\n]*))",
            QRegularExpression::MultilineOption);
        const QString text = draft.read(path, limits::projectBytes);
        Source source{path, 1};
        qsizetype counted = 0;
        QString open;
        for (const QRegularExpressionMatch& match : entry.globalMatch(text)) {
            source.line += int(QStringView(text).sliced(counted, match.capturedStart() - counted).count('\n'));
            counted = match.capturedStart();
            if (match.hasCaptured(3))
                m_resources[open].properties[match.captured(3)] = {match.captured(4).trimmed(), source};
            else
                open = start(match.captured(1), match.captured(2), source);
        }
        if (own().type.isEmpty())
            Source{path, 1}.fail(tr("this is no text resource of Godot's"));
    }

    Resource own() const { return m_resources.value({}); }

    /// By a value such as `SubResource("a")`.
    Resource referredTo(const QString& value) const {
        static const QRegularExpression reference(R"re(^(Ext|Sub)Resource\(\s*"?([^")\s]+))re");
        const auto match = reference.match(value);
        return match.hasMatch() ? m_resources.value(match.captured(1).toLower() + '_' + match.captured(2)) : Resource();
    }

private:
    /// Returns the key of the resource that the heading starts.
    QString start(const QString& tag, const QString& attributes, const Source& source) {
        const auto attribute = [&](const QString& name) {
            return QRegularExpression(' ' + name + R"re(=(?|"([^"]*)"|(\w+)))re").match(attributes).captured(1);
        };
        const QString key = tag == "resource" || tag == "gd_resource" ? QString() : tag.left(4) + attribute("id");
        if (tag != "resource")
            m_resources[key] = {attribute("type"),
                                tag == "ext_resource" ? resolveInProject(source.file, attribute("path")) : QString(),
                                source};
        return key;
    }

    QHash<QString, Resource> m_resources;
};

/// Limn's stops mix in linear light, so more of them stand between Godot's.
void addGradient(Given& given, const Resource& gradient) {
    constexpr double stepWidth = 1e-4;
    const std::vector<double> offsets = numbersIn(gradient.properties.value("offsets", {"0, 1"}).text);
    const std::vector<double> numbers = numbersIn(gradient.properties.value("colors", {"0, 0, 0, 1, 1, 1, 1, 1"}).text);
    std::multimap<double, glm::dvec4> keys;
    for (size_t key = 0; key < std::min(offsets.size(), numbers.size() / 4); ++key)
        keys.emplace(offsets[key],
                     glm::dvec4(numbers[4 * key], numbers[4 * key + 1], numbers[4 * key + 2], numbers[4 * key + 3]));
    const bool isLinear = gradient.text("interpolation_color_space") == "1";
    const int parts = isLinear ? 1 : std::min(4, limits::stops / int(keys.size() + 1));
    for (const auto& [at, color] : keys) {
        if (!given.stops.empty()) {
            const auto [from, first] = given.stops.back();
            if (gradient.text("interpolation_mode") == "1")
                given.stops.emplace_back(std::max(at - stepWidth, from), first);
            else
                for (int part = 1; part < parts; ++part)
                    given.stops.emplace_back(glm::mix(from, at, double(part) / parts),
                                             glm::mix(first, color, double(part) / parts));
        }
        given.stops.emplace_back(at, color);
    }
}

/// Each point is a place, a value, the slopes on its left and right, and two modes.
void addCurve(Given& given, const Resource& curve) {
    constexpr size_t stride = 6;
    const std::vector<double> data = numbersIn(curve.text("_data"));
    const int parts = std::min(8, limits::stops / int(data.size() / stride + 1));
    given.isCurve = true;
    for (size_t at = 0; at + stride <= data.size(); at += stride) {
        given.stops.emplace_back(data[at], glm::dvec4(data[at + 1]));
        for (int part = 1; part < parts && at + 2 * stride <= data.size(); ++part) {
            const double width = data[at + stride] - data[at];
            const double t = double(part) / parts;
            const double fromSlopes = width * t * (1 - t) * ((1 - t) * data[at + 3] - t * data[at + stride + 2]);
            const double value =
                glm::mix(data[at + 1], data[at + stride + 1], glm::smoothstep(0.0, 1.0, t)) + fromSlopes;
            given.stops.emplace_back(data[at] + width * t, glm::dvec4(value));
        }
    }
}

void addTexture(Draft& draft, Given& given, const ResourceFile& file, const Resource& texture, const QString& name) {
    const bool runsAcross = !texture.properties.contains("fill") && !texture.properties.contains("fill_from") &&
                            !texture.properties.contains("fill_to");
    if (texture.type.startsWith("GradientTexture") && runsAcross)
        addGradient(given, file.referredTo(texture.text("gradient")));
    else if (texture.type == "CurveTexture")
        addCurve(given, file.referredTo(texture.text("curve")));
    else
        draft.warn(given.source, tr("Godot makes the %1 of '%2' itself, so it starts unset").arg(texture.type, name));
}

Given givenBy(Draft& draft, const ResourceFile& file, const QString& name, const Property& property) {
    Given given{property.source};
    const Resource resource = file.referredTo(property.text);
    const std::vector<double> numbers = numbersIn(property.text);
    if (resource.path.endsWith(".tres", Qt::CaseInsensitive) && QFileInfo::exists(resource.path)) {
        const ResourceFile other(draft, resource.path);
        addTexture(draft, given, other, other.own(), name);
    } else if (!resource.path.isEmpty()) {
        given.image = resource.path;
    } else if (!resource.type.isEmpty()) {
        addTexture(draft, given, file, resource, name);
    } else if (property.text == "true" || property.text == "false") {
        given.numbers = glm::dvec4(property.text == "true");
    } else if (!numbers.empty() && numbers.size() <= 4 && !property.text.contains("Array") &&
               !property.text.contains("Resource")) {
        glm::dvec4& value = given.numbers.emplace(0, 0, 0, 1);
        for (int index = 0; index < int(numbers.size()); ++index)
            value[index] = numbers[index];
    } else if (property.text != "null") {
        draft.warn(given.source, tr("cannot read the value of '%1'; its default is used").arg(name));
    }
    return given;
}

} // namespace

void convertMaterial(Draft& draft, const QString& path) {
    const ResourceFile file(draft, path);
    const Resource material = file.own();
    if (material.type != "ShaderMaterial")
        material.source.fail(tr("only a ShaderMaterial can be converted, and this is '%1'").arg(material.type));
    Values values;
    for (const auto& [key, property] : material.properties.asKeyValueRange())
        if (key.startsWith("shader_param"))
            values[key.section('/', 1)] = givenBy(draft, file, key.section('/', 1), property);
    if (material.properties.contains("next_pass"))
        draft.warn(material.properties["next_pass"].source, tr("the next pass is left out"));

    Resource shader = file.referredTo(material.text("shader"));
    if (shader.path.endsWith(".tres", Qt::CaseInsensitive))
        shader = ResourceFile(draft, shader.path).own();
    if (!shader.path.isEmpty())
        return convertShader(draft, {shader.path, draft.read(shader.path, limits::shaderBytes)}, values);
    if (!shader.properties.contains("code"))
        material.source.fail(tr("the material has no shader code; in Godot, convert a visual shader to text first"));
    static const QRegularExpression escape(R"(\\(["\\]))");
    const Property code = shader.properties["code"];
    convertShader(draft,
                  {code.source.file, code.text.mid(1, code.text.size() - 2).replace(escape, "\\1"), code.source.line},
                  values);
}

} // namespace limn::convert::godot
