#include "core/export/Spirv.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <glslang/SPIRV/GlslangToSpv.h>

namespace limn {
namespace {

constexpr auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);

// Vulkan's GLSL lacks the older functions, and makes keywords of these names.
constexpr const char* forVulkan = R"(
#define texture2D texture
#define texture2DLod textureLod
#define texture2DProj textureProj
#define texture2DProjLod textureProjLod
#define sampler ownSampler
#define samplerShadow ownSamplerShadow
#define texture1D ownTexture1D
#define texture3D ownTexture3D
#define textureCube ownTextureCube
#define textureBuffer ownTextureBuffer
#define texture2DArray ownTexture2DArray
)";

void parse(glslang::TShader& shader, const QByteArray& source) {
    constexpr int semanticsVersion = 100;
    constexpr int glslVersion = 330;
    const char* text = source.constData();
    shader.setStrings(&text, 1);
    shader.setPreamble(forVulkan);
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan, semanticsVersion);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setEnvInputVulkanRulesRelaxed();
    shader.setGlobalUniformBlockName("LimnUniforms");
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
    if (!shader.parse(GetDefaultResources(), glslVersion, false, EShMessages(rules | EShMsgSuppressWarnings)))
        throw TranslationFailure{shader.getInfoLog()};
}

} // namespace

SpirvStages toSpirv(const ShaderSource& source) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    glslang::TShader vertex(EShLangVertex);
    glslang::TShader fragment(EShLangFragment);
    parse(vertex, source.vertex);
    parse(fragment, source.fragment);
    glslang::TProgram program;
    program.addShader(&vertex);
    program.addShader(&fragment);
    if (!program.link(rules))
        throw TranslationFailure{program.getInfoLog()};
    SpirvStages stages;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangVertex), stages[0]);
    glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), stages[1]);
    return stages;
}

bool takesDerivatives(const SpirvStages& stages) {
    constexpr size_t header = 5;
    const std::vector<unsigned>& words = stages[1];
    for (size_t at = header; at < words.size(); at += std::max(words[at] >> 16, 1U))
        if (const unsigned code = words[at] & 0xffff; code >= SpvOpDPdx && code <= SpvOpFwidthCoarse)
            return true;
    return false;
}

} // namespace limn
