#include "core/dialects/shaderlab/Spirv.h"

#include "core/dialects/common/SpirvCross.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

class Backend {
public:
    Backend(const Spirv& words, std::vector<Uniform>& uniforms)
        : m_uniforms(uniforms), m_cross(words, SPVC_BACKEND_GLSL,
                                        {{SPVC_COMPILER_OPTION_GLSL_VERSION, 330},
                                         {SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, false},
                                         {SPVC_COMPILER_OPTION_GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS, true},
                                         {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
                                         {SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, true},
                                         {SPVC_COMPILER_OPTION_FLATTEN_MULTIDIMENSIONAL_ARRAYS, true}}),
          m_compiler(m_cross.compiler()) {}

    QString glsl(const QString& stage) {
        if (!m_cross.resources(SPVC_RESOURCE_TYPE_STORAGE_BUFFER).empty() ||
            !m_cross.resources(SPVC_RESOURCE_TYPE_STORAGE_IMAGE).empty())
            throw Failure{0, tr("compute buffers are not supported")};

        nameInterface(SPVC_RESOURCE_TYPE_STAGE_INPUT, "limnIn");
        nameInterface(SPVC_RESOURCE_TYPE_STAGE_OUTPUT, "limnOut");
        nameGlobals(stage);
        nameTextures();
        // The user's other names could clash with the engine's.
        for (SpvId id = 1; id < m_cross.idBound(); ++id)
            spvc_compiler_set_name(m_compiler, id, "");
        for (const auto& [id, name] : m_names)
            spvc_compiler_set_name(m_compiler, id, name.toUtf8().constData());

        static const QRegularExpression framing(
            R"(#version.*|layout\(location = \d+\) |uniform \w+ limnAgain\d+_\w+;|(?<=\W)limnAgain\d+_)");
        QString glsl = m_cross.source().remove(framing).replace("void main()", "void limnUnityMain()");
        // Hints such as [loop] ask for this where the driver has it, but no #extension may follow the engine's code.
        glsl.replace("defined(GL_EXT_control_flow_attributes)", "0")
            .remove("#extension GL_EXT_control_flow_attributes : require");
        if (const auto extension = QRegularExpression(R"(#extension (\w+))").match(glsl); extension.hasMatch())
            throw Failure{0, tr("the program needs %1, which OpenGL 3.3 lacks").arg(extension.captured(1))};
        static const QRegularExpression newer(R"(\b((un)?packHalf2x16|bitCount|bitfieldReverse|find[LM]SB)\()");
        if (glsl.contains(newer))
            throw Failure{0, tr("f16tof32, f32tof16, countbits, reversebits, firstbitlow and firstbithigh need more "
                                "than OpenGL 3.3")};
        return glsl;
    }

private:
    void nameInterface(spvc_resource_type type, const QString& prefix) {
        for (const spvc_reflected_resource& variable : m_cross.resources(type)) {
            const QString semantic =
                QString(spvc_compiler_get_decoration_string(m_compiler, variable.id, SpvDecorationHlslSemanticGOOGLE))
                    .toUpper();
            if (semantic.isEmpty())
                throw Failure{0, tr("'%1' has no semantic").arg(QString(variable.name).remove("@entryPointOutput."))};
            // An array arrives as its elements, which take the semantics that follow its own.
            const auto parts = QRegularExpression(R"(^(.*?)(\d*)$)").match(semantic);
            const int element = QRegularExpression(R"(\[(\d+)\]$)").match(variable.name).captured(1).toInt();
            const QString name =
                QString(prefix + parts.captured(1) + QString::number(parts.captured(2).toInt() + element))
                    .replace(QRegularExpression("_+"), "_");
            if (std::ranges::any_of(m_names, [&](const auto& entry) { return entry.second == name; }))
                throw Failure{0, tr("the semantic %1 is used twice").arg(semantic)};
            m_names[variable.id] = name;
            spvc_compiler_unset_decoration(m_compiler, variable.id, SpvDecorationLocation);
        }
    }

    std::optional<Parameter::Type> parameterType(spvc_type type) const {
        if (spvc_type_get_columns(type) > 1 || spvc_type_get_num_array_dimensions(type) > 0)
            return std::nullopt;
        const unsigned size = spvc_type_get_vector_size(type);
        if (spvc_type_get_basetype(type) == SPVC_BASETYPE_FP32)
            return Parameter::Type(size - 1);
        return size == 1 && spvc_type_get_basetype(type) != SPVC_BASETYPE_STRUCT ? std::optional(Parameter::Type::Int)
                                                                                 : std::nullopt;
    }

    void nameGlobals(const QString& stage) {
        for (const spvc_reflected_resource& block : m_cross.resources(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER)) {
            if (QLatin1String(block.name) != QLatin1String("$Global"))
                throw Failure{0, tr("the buffer '%1' is not supported").arg(block.name)};
            m_names[block.id] = "limn" + stage;
            m_names[block.base_type_id] = "LimnGlobals" + stage;
            const spvc_buffer_range* ranges = nullptr;
            size_t count = 0;
            m_cross.check(spvc_compiler_get_active_buffer_ranges(m_compiler, block.id, &ranges, &count));
            const spvc_type members = spvc_compiler_get_type_handle(m_compiler, block.base_type_id);
            for (const spvc_buffer_range& range : std::span(ranges, count))
                m_uniforms.push_back({spvc_compiler_get_member_name(m_compiler, block.base_type_id, range.index),
                                      parameterType(spvc_compiler_get_type_handle(
                                          m_compiler, spvc_type_get_member_type(members, range.index)))});
        }
    }

    void nameTextures() {
        const auto add = [&](SpvId id, const QString& name) {
            m_names[id] = "limnT" + name;
            m_uniforms.push_back({name, Parameter::Type::Texture});
        };
        for (const spvc_reflected_resource& texture : m_cross.resources(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE))
            add(texture.id, texture.name);
        spvc_variable_id sampler = 0;
        m_cross.check(spvc_compiler_build_dummy_sampler_for_combined_images(m_compiler, &sampler));
        m_cross.check(spvc_compiler_build_combined_image_samplers(m_compiler));
        const spvc_combined_image_sampler* pairs = nullptr;
        size_t count = 0;
        m_cross.check(spvc_compiler_get_combined_image_samplers(m_compiler, &pairs, &count));
        QSet<SpvId> seen;
        for (const spvc_combined_image_sampler& pair : std::span(pairs, count)) {
            const QString name = spvc_compiler_get_name(m_compiler, pair.image_id);
            add(pair.combined_id, name);
            // A texture is sampled in one way, whichever sampler reads it. This twin is merged with the first.
            if (seen.contains(pair.image_id))
                m_names[pair.combined_id].prepend(QString("limnAgain%1_").arg(pair.combined_id));
            seen << pair.image_id;
        }
    }

    std::vector<Uniform>& m_uniforms;
    SpirvCross m_cross;
    spvc_compiler m_compiler;
    std::map<SpvId, QString> m_names;
};

} // namespace

QString toGlsl(const Spirv& words, ProgramStage stage, std::vector<Uniform>& uniforms) {
    try {
        return Backend(words, uniforms).glsl(QString(QChar("VGF"[int(stage)])));
    } catch (const TranslationFailure& failure) {
        throw Failure{0, failure.text};
    }
}

} // namespace limn::unity
