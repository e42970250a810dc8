#include "core/dialects/common/SourceText.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"

namespace limn {

std::optional<QString> readShaderText(const QString& path, Diagnostics& diagnostics) {
    return readText(path, limits::shaderBytes, diagnostics);
}

} // namespace limn
