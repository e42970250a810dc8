#include "core/export/godot/MaterialFiles.h"

#include "core/base/Color.h"
#include "core/export/godot/ShaderText.h"

namespace limn::godot {
namespace {

using native::Input;

QString listOf(const glm::dvec4& numbers, int count) {
    QStringList texts;
    for (int index = 0; index < count; ++index)
        texts << numberText(numbers[index]);
    return texts.join(", ");
}

QString valueText(const Input& input) {
    const Parameter& parameter = input.parameter();
    const glm::dvec4& numbers = input.value().numbers;
    if (input.isColor())
        return "Color(" + listOf({glm::dvec3(numbers), parameter.components() == 4 ? numbers.a : 1}, 4) + ')';
    if (parameter.components() > 1)
        return QString("Vector%1(%2)").arg(parameter.components()).arg(listOf(numbers, parameter.components()));
    if (parameter.type == Parameter::Type::Bool)
        return numbers.x != 0 ? "true" : "false";
    return parameter.type == Parameter::Type::Int ? QString::number(qint64(numbers.x)) : numberText(numbers.x);
}

/// Whether bytes of sRGB cannot hold it.
bool isRaw(const Ramp& ramp) {
    return !ramp.isGradient || std::ranges::any_of(ramp.stops, [](const Ramp::Stop& stop) {
        return std::max({stop.value.r, stop.value.g, stop.value.b}) > 1;
    });
}

/// Godot joins all stops alike, so an ease becomes further ones.
QString gradientOf(const Ramp& ramp) {
    constexpr int stepsOfAnEase = 16;
    constexpr double hair = 1e-4;
    QStringList offsets;
    QStringList colors;
    const auto add = [&](double at) {
        offsets << numberText(at);
        colors << listOf(isRaw(ramp) ? ramp.at(at) : Color::fromLinear(ramp.at(at)).srgb, 4);
    };
    for (size_t index = 0; index < ramp.stops.size(); ++index) {
        const Ramp::Stop& stop = ramp.stops[index];
        const double next = index + 1 < ramp.stops.size() ? ramp.stops[index + 1].at : stop.at;
        add(stop.at);
        for (int step = 1; step <= stepsOfAnEase && next > stop.at && stop.ease != Easing(); ++step)
            add(glm::mix(stop.at, next - hair, double(step) / stepsOfAnEase));
    }
    return QString("interpolation_color_space = %1\noffsets = PackedFloat32Array(%2)\ncolors = PackedColorArray(%3)\n")
        .arg(int(!isRaw(ramp)))
        .arg(offsets.join(", "), colors.join(", "));
}

} // namespace

/// A `.tres` as it is put together.
struct MaterialFiles::Resource {
    QString external;
    QString internal;
    int count = 0;

    QString refer(const QString& type, const QString& path) {
        external +=
            QString("[ext_resource type=\"%1\" path=\"%2\" id=\"%3\"]\n").arg(type, path, QString::number(++count));
        return QString("ExtResource(\"%1\")").arg(count);
    }
    QString embed(const QString& type, const QString& properties) {
        internal += QString("\n[sub_resource type=\"%1\" id=\"%2\"]\n").arg(type).arg(++count) + properties;
        return QString("SubResource(\"%1\")").arg(count);
    }
};

QString MaterialFiles::addShader(const QString& name, const QString& text) {
    QString& file = m_shaders[text];
    if (file.isEmpty())
        m_files.push_back({"materials/" + (file = m_shaderNames.take(name) + ".gdshader"), text.toUtf8()});
    return file;
}

QString MaterialFiles::textureOf(Resource& resource, const Input& input) {
    const Texture& texture = input.value().texture;
    if (const Ramp ramp = m_values.rampOf(*input.look, input.index); !ramp.stops.empty())
        return resource.embed("GradientTexture1D",
                              "gradient = " + resource.embed("Gradient", gradientOf(ramp)) +
                                  "\nwidth = 1024\nuse_hdr = " + (isRaw(ramp) ? "true\n" : "false\n"));
    if (texture.sampling.u != texture.sampling.v || texture.sampling.u == Texture::Wrap::Mirror)
        m_planning.warn(
            tr("Godot repeats or clamps a texture along both axes, and mirrors none, so '%1' differs beyond its edges")
                .arg(input.name));
    return resource.refer("Texture2D", "textures/" + m_values.imageOf(input.parameter(), texture).name + ".png");
}

QString MaterialFiles::propertiesOf(Resource& resource, const native::NativeMaterial& material,
                                    const native::MaterialDraw& draw) {
    QSet<QString> raw;
    for (const Input& input : draw.code.inputs)
        if (input.parameter().isRamp() && isRaw(m_values.rampOf(*input.look, input.index)))
            raw << input.name;
    const ShaderText shader = materialShader(draw, raw);
    QString text = "shader = " + resource.refer("Shader", addShader(material.shaderName, shader.text)) + '\n';
    QJsonObject keyed = keys.value(material.name).toObject();
    for (const Input& input : draw.code.inputs) {
        const QString name = shader.listing.names.of(input.variable);
        if (!input.isTexture() || input.value().texture.image)
            text += "shader_parameter/" + name + " = " +
                    (input.isTexture() ? textureOf(resource, input) : valueText(input)) + '\n';
        if (m_values.isKeyed(*input.look, input.index) && input.isTexture())
            m_planning.warn(tr("in Godot, the keyed texture '%1' stays as it starts").arg(input.name));
        else if (m_values.isKeyed(*input.look, input.index))
            keyed[name] = QJsonObject{{"value", m_values.valueOf(*input.look, input.index)},
                                      {"parameter", native::parameterData(input.parameter(), name)}};
    }
    if (!keyed.isEmpty())
        keys[material.name] = keyed;
    return text;
}

void MaterialFiles::add(const native::NativeMaterial& material) {
    Resource resource;
    QString next;
    const QString body = propertiesOf(resource, material, material.draws[material.body]);
    for (size_t index = material.draws.size(); index-- > 0;)
        if (index != material.body)
            next = "next_pass = " +
                   resource.embed("ShaderMaterial", next + propertiesOf(resource, material, material.draws[index])) +
                   '\n';
    const QString text = "[gd_resource type=\"ShaderMaterial\" format=3]\n; " + QString(native::notice) + "\n\n" +
                         resource.external + resource.internal + "\n[resource]\nresource_name = \"" + material.name +
                         "\"\n" + next + body;
    m_files.push_back({"materials/" + material.name + ".tres", text.toUtf8(), ExportFile::Claim::Shared});
    if (std::ranges::all_of(m_files, &QString::isEmpty, &ExportFile::usage))
        m_files.back().usage = "mesh.material_override = preload(\"res://" + m_files.back().name + "\")";
}

ExportFiles MaterialFiles::finish() {
    if (!m_files.empty())
        m_files.push_back({"materials/limn.gdshaderinc", runtimeFile("godot/addons/limn/limn.gdshaderinc").toUtf8(),
                           ExportFile::Claim::Needed, true});
    std::ranges::move(imageFiles(m_values, "materials/textures/"), std::back_inserter(m_files));
    return std::move(m_files);
}

ExportFiles imageFiles(const native::GameValues& values, const QString& folder) {
    ExportFiles files;
    for (const native::GameValues::ImageFile& image : values.images) {
        const QString settings = runtimeFile("godot/image.import.in").arg(image.sampling.mipmaps ? "true" : "false");
        files.push_back({folder + image.name + ".png", image.png});
        files.push_back({folder + image.name + ".png.import", settings.toUtf8(), ExportFile::Claim::Shared});
    }
    return files;
}

} // namespace limn::godot
