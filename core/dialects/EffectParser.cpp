#include "core/dialects/EffectParser.h"

#include "core/dialects/limn/Parser.h"
#include "core/dialects/shaderlab/Shader.h"

#include <QFileInfo>

namespace limn {

bool isForeignShader(const QString& path) {
    static const QStringList suffixes{"shadergraph", "shadersubgraph", "gdshader", "gdshaderinc", "tres"};
    return suffixes.contains(QFileInfo(path).suffix().toLower());
}

ParsedEffect parseEffect(const QString& path, const TextReader& read) {
    if (!isForeignShader(path))
        return unity::isShaderFile(path) ? unity::parseShader(path, read) : parseGlslEffect(path, read);
    ParsedEffect parsed{.files = {path}};
    parsed.diagnostics.error(path, 0, tr("this file must be converted: open it in the editor, or use 'limn convert'"));
    return parsed;
}

} // namespace limn
