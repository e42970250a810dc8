#include "core/dialects/shaderlab/Sources.h"

#include "core/base/Limits.h"

namespace limn::unity {

std::optional<std::vector<Token>> Sources::tokensOf(const QString& path) const {
    if (!files.contains(path) && files.size() == limits::shaderFiles) {
        diagnostics.error(files[0], 0, tr("it uses more files than the limit of %1").arg(limits::shaderFiles));
        return std::nullopt;
    }
    if (!files.contains(path))
        files << path;
    const auto text = read(path, diagnostics);
    if (!text)
        return std::nullopt;
    std::vector<Token> tokens = tokenize(*text);
    if (!tokens.empty() && tokens.back().line > limits::shaderLines) {
        diagnostics.error(path, 0, tr("the file is longer than the limit of %1 lines").arg(limits::shaderLines));
        return std::nullopt;
    }
    std::erase_if(tokens, [](const Token& token) { return token.isComment(); });
    const int base = int(files.indexOf(path)) * linesPerFile;
    for (Token& token : tokens)
        token.line += base;
    return tokens;
}

} // namespace limn::unity
