#include "core/dialects/limn/Parser.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/dialects/limn/PassLinker.h"
#include "core/dialects/limn/PragmaParser.h"
#include "core/dialects/limn/UniformParser.h"

namespace limn {
namespace {

/// The comment lines straight below `#pragma effect`.
QString descriptionOf(const EffectSource& source) {
    const shader::Comments& comments = source.comments();
    QStringList lines;
    for (int line = source.pragmas().empty() ? 0 : source.pragmas()[0][0].line + 1;
         comments.contains(line) && comments.at(line).startsLine; ++line)
        lines << comments.at(line).text.mid(2).trimmed();
    return lines.join(' ');
}

std::shared_ptr<const Effect> parseSource(const EffectSource& source, Diagnostics& diagnostics) {
    Effect effect{.description = descriptionOf(source), .files = source.files()};
    effect.parameters = parseUniforms(source, diagnostics);
    if (diagnostics.hasErrors())
        return nullptr;
    // A mistake in the code can hide a uniform, and then the pragmas' errors would mislead.
    Diagnostics ofPragmas;
    std::vector<PassSettings> settings = parsePragmas(source, effect, ofPragmas);
    std::optional<StagePrograms> programs = readCode(source, effect.passes, diagnostics);
    diagnostics.add(ofPragmas);
    if (!programs || diagnostics.hasErrors())
        return nullptr;
    linkPasses(effect, std::move(*programs), std::move(settings), source, diagnostics);
    return diagnostics.hasErrors() ? nullptr : std::make_shared<const Effect>(std::move(effect));
}

} // namespace

ParsedEffect parseGlslEffect(const QString& path, const TextReader& read) {
    ParsedEffect parsed;
    const EffectSource source(path, read, parsed.diagnostics);
    parsed.files = source.files();
    if (!parsed.diagnostics.hasErrors())
        parsed.effect = parseSource(source, parsed.diagnostics);
    return parsed;
}

} // namespace limn
