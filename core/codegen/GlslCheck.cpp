#include "core/codegen/GlslCheck.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

namespace limn {

QByteArray checkGlsl(GlslStage stage, const QByteArray& source) {
    constexpr int version = 330;
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    glslang::TShader shader(stage == GlslStage::Vertex     ? EShLangVertex
                            : stage == GlslStage::Geometry ? EShLangGeometry
                                                           : EShLangFragment);
    const char* text = source.constData();
    shader.setStrings(&text, 1);
    return shader.parse(GetDefaultResources(), version, false, EShMsgCascadingErrors) ? "" : shader.getInfoLog();
}

} // namespace limn
