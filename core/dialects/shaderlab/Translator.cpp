#include "core/dialects/shaderlab/Dialect.h"
#include "core/dialects/shaderlab/Mending.h"

#include <QRegularExpression>

#define ENABLE_HLSL
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <spirv-tools/libspirv.h>
#include <spirv-tools/optimizer.hpp>

#include <glslang/SPIRV/GlslangToSpv.h>

namespace limn::unity {
namespace {

// Without the DX9 rules, tex2D samples with uv.x alone.
constexpr auto rules =
    EShMessages(EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslDX9Compatible | EShMsgHlslLegalization);
constexpr int anyVersion = 100;

Failure failureIn(const QString& log) {
    static const QRegularExpression form(R"(ERROR: \d*:(\d+): (?:'' : )?(.*))");
    const auto match = form.match(log);
    return {match.captured(1).toInt(),
            QString(match.hasMatch() ? match.captured(2) : log).remove("'#error' : ").remove("ERROR: ").simplified()};
}

struct Process {
    Process() { glslang::InitializeProcess(); }
    ~Process() { glslang::FinalizeProcess(); }
};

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

} // namespace

QString preprocessed(const QString& hlsl) {
    static const Process process;
    Frontend shader(EShLangVertex, hlsl);
    glslang::TShader::ForbidIncluder includer;
    std::string result;
    if (!shader.preprocess(GetDefaultResources(), anyVersion, ENoProfile, false, false, rules, &result, includer))
        throw failureIn(shader.getInfoLog());
    return QString::fromStdString(result);
}

Spirv compiled(const QString& hlsl, ProgramStage programStage, const QString& entry) {
    const EShLanguage stage = std::array{EShLangVertex, EShLangGeometry, EShLangFragment}[int(programStage)];
    Frontend shader(stage, hlsl);
    shader.setEntryPoint("main");
    shader.setSourceEntryPoint(entry.toUtf8().constData());
    if (!shader.parse(GetDefaultResources(), anyVersion, false, rules))
        throw failureIn(shader.getInfoLog());
    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked =
        program.link(hlsl.contains(initialiserMark) ? EShMessages(rules | EShMsgKeepUncalled) : rules) &&
        program.mapIO();
    if (QString(program.getInfoLog()).contains("Entry point not found"))
        throw Failure{0, tr("there is no function '%1'").arg(entry)};
    if (!linked)
        throw failureIn(program.getInfoLog());
    mendOperators(*program.getIntermediate(stage)->getTreeRoot());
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
    mendLoopExits(legal);
    return legal;
}

} // namespace limn::unity
