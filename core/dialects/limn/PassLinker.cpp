#include "core/dialects/limn/PassLinker.h"

#include "core/dialects/limn/SurfaceLinker.h"
#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"
#include "core/shader/Writes.h"

namespace limn {
namespace {

using namespace shader;

bool isPixelOfFragment(const Expression& expression) {
    return expression.kind == Expression::Kind::Field && expression.text == "pixel" &&
           expression.operands[0].type == engine::typeNamed("Fragment");
}

/// Whether it may give a fragment another pixel than its own.
bool movesPixel(const Expression& expression) {
    if (expression.kind == Expression::Kind::Construct)
        return expression.type == engine::typeNamed("Fragment");
    for (size_t operand = 0; operand < expression.operands.size(); ++operand)
        if (expression.writes(operand))
            for (const Expression* part = &expression.operands[operand]; part->isPart(); part = part->operands.data())
                if (isPixelOfFragment(*part))
                    return true;
    return false;
}

bool readsOnlyOwnPixel(const Program& program, const Uses& reached) {
    bool isOwn = true;
    for (const Statement& item : program.items) {
        if (!reached.has(declaredBy(item)))
            continue;
        forEachExpression(item, [&](const Expression& each) {
            const bool reads = each.function && engine::readsAtPixel(each.function);
            isOwn = isOwn && !movesPixel(each) && (!reads || isPixelOfFragment(each.operands.back()));
        });
    }
    return isOwn;
}

/// The first place where the reached code assigns to a varying, or null.
const Expression* writtenVarying(const Program& program, const Uses& reached) {
    const Expression* found = nullptr;
    forEachWrite(program, reached, [&](const Statement&, const Expression& target) {
        const Expression& whole = target.whole();
        if (!found && whole.variable && isVarying(*whole.variable))
            found = &whole;
    });
    return found;
}

class PassLinker {
public:
    PassLinker(const EffectSource& source, Effect& effect, StagePrograms programs, Diagnostics& diagnostics)
        : m_source(source), m_effect(effect), m_programs(std::move(programs)), m_diagnostics(diagnostics) {}

    void run(std::vector<PassSettings> settings) {
        const auto code = std::make_shared<EffectCode>();
        for (size_t index = 0; index < settings.size(); ++index)
            code->passes.push_back(functionsOf(m_effect.passes[index], settings[index]));
        if (m_diagnostics.hasErrors())
            return;
        addSurfaceLighting(m_programs.fragment, m_effect, code->passes, settings);
        for (size_t index = 0; index < settings.size(); ++index)
            link(m_effect.passes[index], code->passes[index], settings[index]);
        code->vertex = code->fragment = std::make_shared<const Program>(std::move(m_programs.fragment));
        if (m_programs.vertex)
            code->vertex = std::make_shared<const Program>(std::move(*m_programs.vertex));
        code->macros = m_source.forFragments().expansion.macros;
        code->skippedLines = m_source.forFragments().skippedLines;
        m_effect.code = code;
    }

private:
    const Program& vertexProgram() const { return m_programs.vertex ? *m_programs.vertex : m_programs.fragment; }

    PassCode functionsOf(const Pass& pass, const PassSettings& settings) {
        PassCode code;
        if (!pass.vertexFunction.isEmpty())
            code.move = find(pass, vertexProgram(), vertexSignature(pass.vertexFunction));
        if (!settings.contains("surface")) {
            code.shade = find(pass, m_programs.fragment, fragmentSignature(pass.function));
            return code;
        }
        const auto named = [&](const QString& key) {
            return settings.contains(key)
                       ? find(pass, m_programs.fragment, surfaceSignature(key, settings.at(key)[0].word))
                       : nullptr;
        };
        code.surface = {named("surface"), named("light"), named("ambient"), named("cut")};
        return code;
    }

    FunctionRef find(const Pass& pass, const Program& code, const Function& wanted) {
        if (FunctionRef function = ownFunction(code, wanted); function && code.definitionOf(function))
            return function;
        QStringList defined;
        for (const Statement& item : code.items)
            if (item.function && !item.statements.empty())
                defined << item.function->name;
        // The modes of a surface would each say the same.
        if (m_missing.contains(wanted.name))
            return nullptr;
        m_missing << wanted.name;
        if (const FunctionRef other = code.scope->find<FunctionRef>(wanted.name);
            other && engine::fileOf(other).isEmpty())
            m_source.error(other->place.line, tr("a pass needs this to be '%1'").arg(wanted.signature()),
                           m_diagnostics);
        else
            m_source.error(pass.line,
                           tr("there is no function '%1'.").arg(wanted.name) + didYouMean(wanted.name, defined),
                           m_diagnostics);
        return nullptr;
    }

    void link(Pass& pass, const PassCode& functions, const PassSettings& settings) {
        const Program& code = m_programs.fragment;
        const Uses inFragment = reachedFrom(code, {functions.shade});
        pass.needs |= engine::needsOf(inFragment, pass.drawsScreen());
        pass.shapeFollowsView = inFragment.discards && engine::readsView(inFragment);
        note(pass, code, inFragment);
        if (const auto& surface = functions.surface) { // the engine's own loop over the lamps always ends
            pass.loops = shader::Loops::None;
            for (const FunctionRef& own : {surface->describe, surface->light, surface->ambient, surface->cut})
                if (own)
                    pass.loops = std::max(pass.loops, reachedFrom(code, {own}).loops);
        }
        if (functions.move)
            linkVertices(pass, functions.move);
        if (pass.draw == Pass::Draw::Silhouette)
            pass.needs |= Need::Silhouette | Need::TargetDepth;
        if (!pass.reach && readsOnlyOwnPixel(code, inFragment))
            pass.reach =
                pass.needs.testAnyFlags(Need::SceneBlur | Need::Reflection) ? std::nullopt : std::optional(Reach());
        pass.state = stateRules(settings, pass, m_effect, false);
        pass.surfaceState = stateRules(settings, pass, m_effect, true);
        if (m_diagnostics.hasErrors() && functions.surface)
            return;
        if (const Expression* varying = writtenVarying(code, inFragment))
            m_source.error(varying->place.line,
                           tr("only a vertex function can assign to the varying '%1'").arg(varying->variable->name),
                           m_diagnostics);
        if (const QString problem = contradiction(pass, settings.contains("stencil")); !problem.isEmpty())
            m_source.error(pass.line, problem, m_diagnostics);
    }

    void linkVertices(Pass& pass, const FunctionRef& move) {
        const Uses inVertex = reachedFrom(vertexProgram(), {move});
        pass.vertexNeeds = engine::needsOf(inVertex, false);
        pass.needs |= pass.vertexNeeds;
        pass.shapeFollowsView = pass.shapeFollowsView || engine::readsView(inVertex);
        note(pass, vertexProgram(), inVertex);
    }

    void note(Pass& pass, const Program& code, const Uses& reached) const {
        pass.loops = std::max(pass.loops, reached.loops);
        for (int index = 0; index < int(m_effect.buffers.size()); ++index)
            if (reached.has(code.scope->outer()->find<VariableRef>(m_effect.buffers[index].name)) &&
                std::ranges::count(pass.buffersRead, index) == 0)
                pass.buffersRead.push_back(index);
    }

    QString contradiction(const Pass& pass, bool hasStencil) const {
        const bool inSurface = pass.draw == Pass::Draw::Surface || pass.isCoat();
        const Needs ofSurface = Need::SmoothNormals | Need::Edges | Need::Lighting | Need::Discard;
        if (pass.drawsScreen() && !pass.vertexFunction.isEmpty())
            return tr("a pass that draws no objects has no vertex()");
        if (pass.vertexNeeds & ~Needs(Need::SmoothNormals))
            return tr("a vertex function cannot discard, or read light, edges or the image");
        if (std::count(pass.buffersRead.begin(), pass.buffersRead.end(), pass.into) > 0)
            return tr("a pass cannot read the buffer that it draws into");
        if (pass.into >= 0 && hasStencil)
            return tr("a buffer has no stencil");
        if (inSurface && (pass.into >= 0 || !pass.buffersRead.empty() || hasStencil))
            return tr("a surface or a coat has no buffers or stencil");
        if (pass.isCoat() && (pass.needs & ~ofSurface))
            return tr("a coat is drawn with the surface, before the image can be read");
        if (pass.draw == Pass::Draw::Surface &&
            (pass.needs & (Need::TargetDepth | Need::TargetMask | Need::SurfaceColor)))
            return tr("a material has no targets to read");
        if (pass.needs.testFlag(Need::Silhouette) && m_effect.silhouetteWidth.parameter < 0 &&
            m_effect.silhouetteWidth.number <= 0)
            return tr("the silhouette needs to know how far to reach: add '#pragma silhouette width(...)'");
        return {};
    }

    const EffectSource& m_source;
    Effect& m_effect;
    StagePrograms m_programs;
    Diagnostics& m_diagnostics;
    QSet<QString> m_missing;
};

} // namespace

void linkPasses(Effect& effect, StagePrograms programs, std::vector<PassSettings> settings, const EffectSource& source,
                Diagnostics& diagnostics) {
    PassLinker(source, effect, std::move(programs), diagnostics).run(std::move(settings));
}

} // namespace limn
