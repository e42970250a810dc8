#include "core/shaderlab/Translator.h"

#include "core/base/Limits.h"

#include <QRegularExpression>

#define ENABLE_HLSL
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <spirv-tools/libspirv.h>
#include <spirv-tools/optimizer.hpp>
#include <spirv_cross_c.h>

#include <glslang/SPIRV/GlslangToSpv.h>

namespace limn::unity {
namespace {

using Spirv = std::vector<unsigned>;

// Without the DX9 rules, tex2D samples with uv.x alone.
constexpr auto rules =
    EShMessages(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslDX9Compatible | EShMsgHlslLegalization);
constexpr int anyVersion = 100;

struct Failure {
    int line;
    QString text;
};

Failure failureIn(const QString& log) {
    static const QRegularExpression form(R"(ERROR: \d*:(\d+): (?:'' : )?(.*))");
    const auto match = form.match(log);
    return {match.captured(1).toInt(),
            QString(match.hasMatch() ? match.captured(2) : log).remove("'#error' : ").simplified()};
}

class Frontend : public glslang::TShader {
public:
    Frontend(EShLanguage stage, const QString& text)
        : TShader(stage), m_text(text.toUtf8()), m_start(m_text.constData()) {
        setStrings(&m_start, 1);
        setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, anyVersion);
        setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
        setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
        setEnvTargetHlslFunctionality1(); // keeps the semantics
        setAutoMapBindings(true);
        setAutoMapLocations(true);
    }

private:
    QByteArray m_text;
    const char* m_start;
};

QString preprocessed(const QString& text) {
    Frontend shader(EShLangVertex, text);
    glslang::TShader::ForbidIncluder includer;
    std::string result;
    if (!shader.preprocess(GetDefaultResources(), anyVersion, ENoProfile, false, false, rules, &result, includer))
        throw failureIn(shader.getInfoLog());
    return QString::fromStdString(result);
}

/// glslang cannot read several cells of a matrix at once, as in `m._m03_m13_m23`.
void spellOutCells(QString& code) {
    static const QRegularExpression swizzle(
        R"((?<![\w.])([\w.]+)\s*\.\s*((?:_m[0-3]{2}|_[1-4]{2}){2,4})\b(?!\s*[-+*/]?=[^=]))");
    for (auto match = swizzle.match(code); match.hasMatch(); match = swizzle.match(code, match.capturedStart())) {
        QStringList cells;
        for (const QString& cell : match.captured(2).split('_', Qt::SkipEmptyParts))
            cells << match.captured(1) + "._" + cell;
        code.replace(match.capturedStart(), match.capturedLength(),
                     QString("float%1(%2)").arg(cells.size()).arg(cells.join(", ")));
    }
}

/// Spells out what Unity accepts from the days of Cg, and glslang would misread.
QString modernised(QString code) {
    static const QRegularExpression position(R"(:\s*(POSITION0?|VPOS|SV_POSITION0?)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bothWays(R"(\binout\s+(\w+)\s+(\w+)\s*:\s*(\w+)([^{;]*\{))");
    spellOutCells(code);
    // glslang folds a remainder of constants wrongly. A call keeps it from trying.
    code.replace(QRegularExpression("%(?!=)"), " * LimnOne() %")
        .replace(QRegularExpression(R"((?<![\w])fmod\s*\()"), "fmod(LimnOne() * ");
    code.replace(position, ": SV_POSITION");
    while (code.contains(bothWays))
        code.replace(bothWays, R"(\1 \2LimnGiven : \3, out \1 \2 : \3\4 \2 = \2LimnGiven;)");
    return code;
}

/// HLSL's remainder has the sign of the dividend.
void mendRemainders(Spirv& words) {
    constexpr size_t header = 5;
    for (size_t at = header; at < words.size(); at += std::max(words[at] >> 16, 1U))
        if (const unsigned code = words[at] & 0xffff; code == SpvOpFMod || code == SpvOpSMod)
            words[at] = (words[at] & ~0xffffU) | (code == SpvOpFMod ? SpvOpFRem : SpvOpSRem);
}

Spirv compiled(const QString& code, EShLanguage stage, const QString& entry) {
    Frontend shader(stage, code);
    shader.setEntryPoint("main");
    shader.setSourceEntryPoint(entry.toUtf8().constData());
    if (!shader.parse(GetDefaultResources(), anyVersion, false, rules))
        throw failureIn(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked = program.link(rules) && program.mapIO();
    if (QString(program.getInfoLog()).contains("Entry point not found"))
        throw Failure{0, tr("there is no function '%1'").arg(entry)};
    if (!linked)
        throw failureIn(program.getInfoLog());
    Spirv words;
    glslang::GlslangToSpv(*program.getIntermediate(stage), words);
    mendRemainders(words);

    // Inlining leaves every sampler a plain global, and only what is read.
    spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_3);
    QString complaint;
    optimizer.SetMessageConsumer(
        [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaint = text; });
    optimizer.RegisterLegalizationPasses();
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    Spirv legal;
    if (!optimizer.Run(words.data(), words.size(), &legal, options))
        throw Failure{0, complaint};
    return legal;
}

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
        static const QRegularExpression framing(R"(#version.*|layout\(location = \d+\) )");
        return QString::fromUtf8(text).remove(framing).replace("void main()", "void limnUnityMain()");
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
                throw Failure{0, tr("'cbuffer' is not supported; CBUFFER_START is")};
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
            if (seen.contains(pair.image_id))
                throw Failure{0, tr("reading '%1' through two samplers is not supported").arg(name)};
            seen << pair.image_id;
            add(pair.combined_id, name);
        }
    }

    std::vector<Uniform>& m_uniforms;
    spvc_context m_context = nullptr;
    spvc_compiler m_compiler = nullptr;
    spvc_resources m_resources = nullptr;
    std::map<SpvId, QString> m_names;
};

struct Process {
    Process() { glslang::InitializeProcess(); }
    ~Process() { glslang::FinalizeProcess(); }
};

} // namespace

Translation translate(const Hlsl& hlsl, const QStringList& defines) {
    static const Process process;
    Translation result;
    try {
        QString code;
        for (const QString& name : defines)
            code += "#define " + name + " 1\n";
        code = preprocessed(code + hlsl.text);
        const bool isSurface = !hlsl.surface.isEmpty();
        if (isSurface) {
            QString problem;
            code += QString("\n#line %1\n").arg(limits::shaderFiles * linesPerFile + 1) +
                    surfaceCode(code, hlsl.surface, problem);
            if (!problem.isEmpty())
                throw Failure{0, problem};
        }
        if (code.contains(QRegularExpression(R"(\[\s*\d{5,}\s*\])"))) // the optimiser would split it into variables
            throw Failure{0, tr("an array is longer than the limit of 9999")};
        code = modernised(code);
        const auto stage = [&](EShLanguage language, const QString& entry, const char* letter) {
            return entry.isEmpty() ? QString() : Backend(result.uniforms).glsl(compiled(code, language, entry), letter);
        };
        result.vertex = stage(EShLangVertex, isSurface ? "limnVertex" : hlsl.vertex, "V");
        result.geometry = stage(EShLangGeometry, hlsl.geometry, "G");
        result.fragment = stage(EShLangFragment, isSurface ? "limnFragment" : hlsl.fragment, "F");
    } catch (const Failure& failure) {
        result.errorLine =
            failure.line > 0 && failure.line < limits::shaderFiles * linesPerFile ? failure.line : hlsl.line;
        result.error = failure.text.isEmpty() ? tr("this program cannot be translated") : failure.text;
    }
    return result;
}

} // namespace limn::unity
