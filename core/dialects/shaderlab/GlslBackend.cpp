#include "core/dialects/shaderlab/Spirv.h"

#include <QRegularExpression>
#include <spirv_cross_c.h>

namespace limn::unity {
namespace {

class Backend {
public:
    explicit Backend(std::vector<Uniform>& uniforms) : m_uniforms(uniforms) { spvc_context_create(&m_context); }
    ~Backend() { spvc_context_destroy(m_context); }
    Q_DISABLE_COPY_MOVE(Backend)

    QString glsl(const Spirv& words, const QString& stage) {
        spvc_parsed_ir parsed = nullptr;
        check(spvc_context_parse_spirv(m_context, words.data(), words.size(), &parsed));
        check(spvc_context_create_compiler(m_context, SPVC_BACKEND_GLSL, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                           &m_compiler));
        spvc_compiler_options options = nullptr;
        check(spvc_compiler_create_compiler_options(m_compiler, &options));
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 330);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, SPVC_FALSE);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS,
                                       SPVC_TRUE);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, SPVC_FALSE);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES, SPVC_TRUE);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FLATTEN_MULTIDIMENSIONAL_ARRAYS, SPVC_TRUE);
        check(spvc_compiler_install_compiler_options(m_compiler, options));
        check(spvc_compiler_create_shader_resources(m_compiler, &m_resources));
        if (!resources(SPVC_RESOURCE_TYPE_STORAGE_BUFFER).empty() ||
            !resources(SPVC_RESOURCE_TYPE_STORAGE_IMAGE).empty())
            throw Failure{0, tr("compute buffers are not supported")};

        nameInterface(SPVC_RESOURCE_TYPE_STAGE_INPUT, "limnIn");
        nameInterface(SPVC_RESOURCE_TYPE_STAGE_OUTPUT, "limnOut");
        nameGlobals(stage);
        nameTextures();
        // The user's other names could clash with the engine's.
        constexpr size_t boundOfIds = 3;
        for (SpvId id = 1; id < words[boundOfIds]; ++id)
            spvc_compiler_set_name(m_compiler, id, "");
        for (const auto& [id, name] : m_names)
            spvc_compiler_set_name(m_compiler, id, name.toUtf8().constData());

        const char* text = nullptr;
        check(spvc_compiler_compile(m_compiler, &text));
        static const QRegularExpression framing(
            R"(#version.*|layout\(location = \d+\) |uniform \w+ limnAgain\d+_\w+;|(?<=\W)limnAgain\d+_)");
        QString glsl = QString::fromUtf8(text).remove(framing).replace("void main()", "void limnUnityMain()");
        // Hints such as [loop] ask for this where the driver has it, but no #extension may follow the engine's code.
        glsl.replace("defined(GL_EXT_control_flow_attributes)", "0")
            .remove("#extension GL_EXT_control_flow_attributes : require");
        if (const auto extension = QRegularExpression(R"(#extension (\w+))").match(glsl); extension.hasMatch())
            throw Failure{0, tr("the program needs %1, which OpenGL 3.3 lacks").arg(extension.captured(1))};
        return glsl;
    }

private:
    void check(spvc_result result) const {
        if (result != SPVC_SUCCESS)
            throw Failure{0, spvc_context_get_last_error_string(m_context)};
    }

    std::span<const spvc_reflected_resource> resources(spvc_resource_type type) const {
        const spvc_reflected_resource* first = nullptr;
        size_t count = 0;
        check(spvc_resources_get_resource_list_for_type(m_resources, type, &first, &count));
        return {first, count};
    }

    void nameInterface(spvc_resource_type type, const QString& prefix) {
        for (const spvc_reflected_resource& variable : resources(type)) {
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
        for (const spvc_reflected_resource& block : resources(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER)) {
            if (QLatin1String(block.name) != QLatin1String("$Global"))
                throw Failure{0, tr("the buffer '%1' is not supported").arg(block.name)};
            m_names[block.id] = "limn" + stage;
            m_names[block.base_type_id] = "LimnGlobals" + stage;
            const spvc_buffer_range* ranges = nullptr;
            size_t count = 0;
            check(spvc_compiler_get_active_buffer_ranges(m_compiler, block.id, &ranges, &count));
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
        for (const spvc_reflected_resource& texture : resources(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE))
            add(texture.id, texture.name);
        spvc_variable_id sampler = 0;
        check(spvc_compiler_build_dummy_sampler_for_combined_images(m_compiler, &sampler));
        check(spvc_compiler_build_combined_image_samplers(m_compiler));
        const spvc_combined_image_sampler* pairs = nullptr;
        size_t count = 0;
        check(spvc_compiler_get_combined_image_samplers(m_compiler, &pairs, &count));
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
    spvc_context m_context = nullptr;
    spvc_compiler m_compiler = nullptr;
    spvc_resources m_resources = nullptr;
    std::map<SpvId, QString> m_names;
};

} // namespace

QString toGlsl(const Spirv& words, ProgramStage stage, std::vector<Uniform>& uniforms) {
    return Backend(uniforms).glsl(words, QString(QChar("VGF"[int(stage)])));
}

} // namespace limn::unity
