#include "core/dialects/EffectParser.h"

#include "core/dialects/limn/Parser.h"
#include "core/dialects/shaderlab/Shader.h"

namespace limn {

ParsedEffect parseEffect(const QString& path, const TextReader& read) {
    return unity::isShaderFile(path) || unity::isShaderGraph(path) ? unity::parseShader(path, read)
                                                                   : parseGlslEffect(path, read);
}

} // namespace limn
