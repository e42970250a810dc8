#include "core/dialects/limn/PassLinker.h"

#include "core/effect/EffectCode.h"
#include "core/effect/Engine.h"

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

class PassLinker {
public:
    PassLinker(const EffectSource& source, const Effect& effect, Diagnostics& diagnostics)
        : m_source(source), m_effect(effect), m_diagnostics(diagnostics) {}

    void link(Pass& pass, const PassSettings& settings) {
        const Program& code = *m_effect.code->fragment;
        const Uses inFragment =
            reach(pass, code, pass.function, fragmentFunction(code, pass.function), "vec4 %1(Fragment f)");
        pass.needs = engine::needsOf(inFragment, pass.drawsScreen());
        pass.shapeFollowsView = inFragment.discards && engine::readsView(inFragment);
        note(pass, code, inFragment);
        if (!pass.vertexFunction.isEmpty())
            linkVertices(pass);
        if (pass.draw == Pass::Draw::Silhouette)
            pass.needs |= Need::Silhouette | Need::TargetDepth;
        if (!pass.reach && readsOnlyOwnPixel(code, inFragment))
            pass.reach = pass.needs.testFlag(Need::SceneBlur) ? std::nullopt : std::optional(Reach());
        pass.state = stateRules(settings, pass, m_effect, false);
        pass.surfaceState = stateRules(settings, pass, m_effect, true);
        if (const QString problem = contradiction(pass, settings.contains("stencil")); !problem.isEmpty())
            m_source.error(pass.line, problem, m_diagnostics);
    }

private:
    void linkVertices(Pass& pass) {
        const Program& code = *m_effect.code->vertex;
        const QString& name = pass.vertexFunction;
        const Uses inVertex = reach(pass, code, name, vertexFunction(code, name), "void %1(inout Vertex v)");
        pass.vertexNeeds = engine::needsOf(inVertex, false);
        pass.needs |= pass.vertexNeeds;
        pass.shapeFollowsView = pass.shapeFollowsView || engine::readsView(inVertex);
        note(pass, code, inVertex);
    }

    void note(Pass& pass, const Program& code, const Uses& reached) const {
        pass.loops = pass.loops || reached.loops;
        for (int index = 0; index < int(m_effect.buffers.size()); ++index)
            if (reached.has(code.scope->outer()->find<VariableRef>(m_effect.buffers[index].name)) &&
                std::ranges::count(pass.buffersRead, index) == 0)
                pass.buffersRead.push_back(index);
    }

    Uses reach(const Pass& pass, const Program& code, const QString& name, const FunctionRef& function,
               const QString& form) {
        if (function && code.definitionOf(function))
            return reachedFrom(code, {function});
        QStringList defined;
        for (const Statement& item : code.items)
            if (item.function && !item.statements.empty())
                defined << item.function->name;
        if (const FunctionRef other = code.scope->find<FunctionRef>(name); other && other->origin == Origin::Own)
            m_source.error(other->place.line, tr("a pass needs this to be '%1'").arg(form.arg(name)),
                           m_diagnostics);
        else
            m_source.error(pass.line, tr("there is no function '%1'.").arg(name) + didYouMean(name, defined),
                           m_diagnostics);
        return {};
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

    const EffectSource& m_source;
    const Effect& m_effect;
    Diagnostics& m_diagnostics;
};

} // namespace

void linkPass(Pass& pass, const PassSettings& settings, const Effect& effect, const EffectSource& source,
              Diagnostics& diagnostics) {
    PassLinker(source, effect, diagnostics).link(pass, settings);
}

} // namespace limn
