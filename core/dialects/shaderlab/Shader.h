#pragma once

#include "core/dialects/common/ParsedEffect.h"
#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

bool isShaderFile(const QString& path);
ParsedEffect parseShader(const QString& path, const TextReader& read = readShaderText);

/// Of an effect that `parseShader` made, with their places in its file.
const std::vector<Property>& propertiesOf(const Effect& effect);

} // namespace limn::unity
