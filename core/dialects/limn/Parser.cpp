#include "core/dialects/limn/Parser.h"

#include "core/dialects/limn/Declarations.h"
#include "core/dialects/limn/PragmaParser.h"
#include "core/dialects/limn/UniformParser.h"

namespace limn {
namespace {

// These names are declared in shaders/engine.

/// The functions that read an image at a pixel, which is their last argument.
const QHash<QString, Needs>& readers() {
    static const QHash<QString, Needs> functions{
        {"bufferColor", {}},
        {"sceneColor", Need::SceneColor},
        {"blurredScene", Need::SceneBlur},
        {"sceneDepth", Need::SceneDepth},
        {"scenePosition", Need::SceneDepth},
        {"isSky", Need::SceneDepth},
        {"sceneNormal", Need::SceneNormals | Need::SceneDepth},
        {"sceneId", Need::SceneIds | Need::SceneDepth},
        {"isSolidTarget", Need::TargetMask | Need::SceneDepth},
        {"isTarget", Need::TargetMask | Need::GlassTargets | Need::SceneDepth},
        {"hasTarget", Need::TargetDepth},
        {"targetDepth", Need::TargetDepth},
        {"targetPosition", Need::TargetDepth},
        {"targetHidden", Need::TargetDepth | Need::TargetMask | Need::SceneDepth},
        {"targetNormal", Need::TargetDepth | Need::TargetNormals},
        {"silhouette", Need::Silhouette | Need::TargetDepth},
    };
    return functions;
}

bool readsView(const QSet<QString>& reached) {
    static const QSet<QString> names{
        ".eye",          ".right",      ".up",       ".forward",  ".view",     ".projection", ".size",
        ".pixelSpan",    ".toEye",      ".depth",    ".pixel",    ".screen",   ".nearPlane",  ".farPlane",
        ".orthographic", ".pixelScale", "viewDepth", "pixelSize", "towardEye", "toPixel",     "fromPixel"};
    return reached.intersects(names);
}

/// Whether the function is declared with these words, in this order, and one argument.
bool hasSignature(Tokens signature, const QStringList& words) {
    qsizetype found = 0;
    for (const Token& token : signature) {
        if (token.is(","))
            return false;
        found += found < words.size() && token.text == words[found] ? 1 : 0;
    }
    return found == words.size();
}

class PassLinker {
public:
    PassLinker(const SourceText& source, const Declarations& declarations, const Effect& effect,
               Diagnostics& diagnostics)
        : m_source(source), m_declarations(declarations), m_effect(effect), m_diagnostics(diagnostics) {}

    void link(Pass& pass, const PassSettings& settings) {
        QSet<QString> reached = reach(pass, pass.function, {"vec4", "Fragment"}, "vec4 %1(Fragment f)");
        pass.shapeFollowsView = reached.contains("discard") && readsView(enginesOf(reached));
        if (!pass.vertexFunction.isEmpty()) {
            const QSet<QString> inVertex =
                reach(pass, pass.vertexFunction, {"void", "inout", "Vertex"}, "void %1(inout Vertex v)");
            pass.vertexNeeds = needsOfNames(enginesOf(inVertex), false);
            pass.vertexCode = m_declarations.code(m_effect.bufferNames(), &inVertex);
            pass.shapeFollowsView = pass.shapeFollowsView || readsView(enginesOf(inVertex));
            reached |= inVertex;
        }
        pass.needs = needsOfNames(enginesOf(reached), pass.drawsScreen());
        if (pass.draw == Pass::Draw::Silhouette)
            pass.needs |= Need::Silhouette | Need::TargetDepth;
        pass.loops = reached.contains("for") || reached.contains("while");
        if (!pass.reach && m_declarations.readOnlyOwnPixel(reached, readers().keys()))
            pass.reach = pass.needs.testFlag(Need::SceneBlur) ? std::nullopt : std::optional(Reach());
        pass.state = stateRules(settings, pass, m_effect, false);
        pass.surfaceState = stateRules(settings, pass, m_effect, true);
        for (size_t index = 0; index < m_effect.buffers.size(); ++index)
            if (reached.contains(m_effect.buffers[index].name))
                pass.buffersRead.push_back(int(index));
        if (const QString problem = contradiction(pass, settings.contains("stencil")); !problem.isEmpty())
            m_source.error(pass.line, problem, m_diagnostics);
    }

private:
    /// Without the names that the file has hidden by its own.
    QSet<QString> enginesOf(QSet<QString> names) const {
        names.removeIf([&](const QString& name) { return m_declarations.declares(name); });
        return names;
    }

    QSet<QString> reach(const Pass& pass, const QString& function, const QStringList& words, const QString& form) {
        const Tokens signature = m_declarations.signature(function);
        if (signature.empty())
            m_source.error(pass.line,
                           tr("there is no function '%1'.").arg(function) +
                               didYouMean(function, m_declarations.functions()),
                           m_diagnostics);
        else if (!hasSignature(signature, words))
            m_source.error(signature[0].line, tr("a pass needs this to be '%1'").arg(form.arg(function)),
                           m_diagnostics);
        return m_declarations.reachedFrom(function);
    }

    QString contradiction(const Pass& pass, bool hasStencil) const {
        const bool inSurface = pass.draw == Pass::Draw::Surface || pass.isCoat();
        const Needs ofSurface = Need::SmoothNormals | Need::Edges | Need::Lighting | Need::Discard;
        if (pass.drawsScreen() && !pass.vertexFunction.isEmpty())
            return tr("a pass that draws no objects has no vertex()");
        if (pass.vertexNeeds & ~Needs(Need::SmoothNormals))
            return tr("a vertex function cannot discard, or read light, edges or the picture");
        if (std::count(pass.buffersRead.begin(), pass.buffersRead.end(), pass.into) > 0)
            return tr("a pass cannot read the buffer that it draws into");
        if (pass.into >= 0 && hasStencil)
            return tr("a buffer has no stencil");
        if (inSurface && (pass.into >= 0 || !pass.buffersRead.empty() || hasStencil))
            return tr("a surface or a coat has no buffers or stencil");
        if (pass.isCoat() && (pass.needs & ~ofSurface))
            return tr("a coat is drawn with the surface, before the picture can be read");
        if (pass.draw == Pass::Draw::Surface &&
            (pass.needs & (Need::TargetDepth | Need::TargetMask | Need::SurfaceColor)))
            return tr("a material has no targets to read");
        if (pass.needs.testFlag(Need::Silhouette) && m_effect.silhouetteWidth.parameter < 0 &&
            m_effect.silhouetteWidth.number <= 0)
            return tr("the silhouette needs to know how far to reach: add '#pragma silhouette width(...)'");
        return {};
    }

    const SourceText& m_source;
    const Declarations& m_declarations;
    const Effect& m_effect;
    Diagnostics& m_diagnostics;
};

/// The comment lines straight below `#pragma effect`.
QString descriptionOf(const SourceText& source, const std::vector<Tokens>& pragmas) {
    QStringList lines;
    for (int line = pragmas.empty() ? 0 : pragmas[0][0].line + 1;
         source.lineComments.contains(line) && source.lineComments.at(line).startsLine; ++line)
        lines << source.lineComments.at(line).text.mid(2).trimmed();
    return lines.join(' ');
}

std::shared_ptr<const Effect> parseSource(const SourceText& source, Diagnostics& diagnostics) {
    const Declarations declarations(source, diagnostics);
    if (diagnostics.hasErrors())
        return nullptr;
    Effect effect{.description = descriptionOf(source, declarations.pragmas()), .files = source.files};
    effect.parameters = parseUniforms(source, declarations.uniforms(), diagnostics);
    if (diagnostics.hasErrors())
        return nullptr;
    const std::vector<PassSettings> settings = parsePragmas(source, declarations.pragmas(), effect, diagnostics);
    if (diagnostics.hasErrors())
        return nullptr;
    PassLinker linker(source, declarations, effect, diagnostics);
    for (size_t index = 0; index < settings.size(); ++index)
        linker.link(effect.passes[index], settings[index]);
    effect.hasBaseColor = hasSignature(declarations.signature("baseColor"), {"vec4", "Fragment"});
    effect.code = declarations.code(effect.bufferNames());
    return diagnostics.hasErrors() ? nullptr : std::make_shared<const Effect>(std::move(effect));
}

} // namespace

Needs needsOfNames(const QSet<QString>& names, bool onScreen) {
    static const QHash<QString, Needs> anywhere{
        {"sunLight", Need::Lighting},       {"sunShadow", Need::Lighting},        {"ambientLight", Need::Lighting},
        {"reflectedLight", Need::Lighting}, {"discard", Need::Discard},           {"lampCount", Need::Lighting},
        {"lampAt", Need::Lighting},         {"ambientOcclusion", Need::Lighting}, {"castingShadow", Need::Lighting},
    };
    static const QHash<QString, Needs> onGeometry{
        {".smoothNormal", Need::SmoothNormals}, {".localSmoothNormal", Need::SmoothNormals},
        {"surfaceColor", Need::SurfaceColor},   {".edges", Need::Edges},
        {"edgeDistances", Need::Edges},
    };
    // The reader that fills each member of a screen's fragment. Shadows are looked up by its place and its normal.
    static const QHash<QString, QString> filledBy{
        {".world", "sceneDepth"},     {".local", "sceneDepth"},         {".depth", "sceneDepth"},
        {".normal", "sceneNormal"},   {".smoothNormal", "sceneNormal"}, {".id", "sceneId"},
        {"sunShadow", "sceneNormal"}, {"sunLight", "sceneNormal"},      {"lampAt", "sceneNormal"}};
    Needs needs;
    for (const QString& name : names)
        needs |= readers().value(name) | anywhere.value(name) |
                 (onScreen ? readers().value(filledBy.value(name)) : onGeometry.value(name));
    return needs;
}

ParsedEffect parseGlslEffect(const QString& path, const TextReader& read) {
    ParsedEffect parsed;
    const SourceText source = readSource(path, read, parsed.diagnostics);
    parsed.files = source.files;
    if (!parsed.diagnostics.hasErrors())
        parsed.effect = parseSource(source, parsed.diagnostics);
    return parsed;
}

} // namespace limn
