#include "core/export/native/Stack.h"

#include "core/base/Names.h"
#include "core/effect/PassState.h"

#include <ranges>

namespace limn::native {
namespace {

using Kind = LookStep::Kind;

bool alwaysGoesThrough(const Pass& pass) {
    return possibleValues(pass.state, StateField::Through) == std::vector{1.0};
}

/// Whether it points things out to the player, and is no part of the game's world.
bool marksTargets(const Effect& effect) {
    const auto isOnScreen = [](const Pass& pass) { return pass.drawsScreen() && pass.into < 0; };
    return (effect.hasPass(Pass::Draw::Silhouette) && std::ranges::all_of(effect.passes, isOnScreen)) ||
           std::ranges::all_of(effect.passes, alwaysGoesThrough);
}

/// Whether a target's depth and normal are all that it asks of the surface.
bool readsOnlyShape(const Effect& effect, int pass) {
    static const QStringList known{"world", "normal", "toEye", "pixel", "screen", "depth"};
    const shader::Uses uses = shader::reachedFrom(*effect.code->fragment, {effect.code->passes[pass].shade});
    const shader::StructureRef fragment = effect.code->passes[pass].shade->parameters[0]->type.structure;
    return varyingsOf(*effect.code->fragment).empty() && effect.passes[pass].draw == Pass::Draw::Targets &&
           std::ranges::all_of(uses.fields, [&](const shader::VariableRef& field) {
               return fragment->field(field->name) != field || known.contains(field->name);
           });
}

bool mayCutHoles(const Stage& stage) {
    const auto coatCuts = [](const StagedEffect& effect) {
        return effect.look.effect && std::ranges::any_of(effect.look.effect->passes, [](const Pass& pass) {
                   return pass.isCoat() && pass.needs.testFlag(Need::Discard);
               });
    };
    const auto cuts = [](const StagedMaterial& material) {
        return std::ranges::any_of(material.look.effect->passes, [&](const Pass& pass) {
            return pass.needs.testFlag(Need::Discard) && isActive(pass, material.look);
        });
    };
    return std::ranges::any_of(stage.effects, coatCuts) || std::ranges::any_of(stage.materials, cuts);
}

class EffectPlanner {
public:
    EffectPlanner(Planning& planning, LookEffect& made)
        : m_planning(planning), m_host(planning.host), m_made(made), m_look(made.staged->look),
          m_effect(*m_look.effect) {}

    void run() {
        m_made.buffers = m_effect.buffers;
        const auto needs = [&](Need need) {
            return std::ranges::any_of(m_effect.passes, [&](const Pass& pass) { return pass.needs.testFlag(need); });
        };
        if (needs(Need::TargetNormals) && m_host.coatsItsObjects)
            add(Kind::Shape, nullptr, {.kind = ShaderKind::Layer, .flags = {"drawsNormals"}});
        if (needs(Need::Silhouette))
            addField();
        for (int index = 0; index < int(m_effect.passes.size()); ++index)
            addPass(index);
        lacks(m_look.number(m_effect.silhouetteSeparate) != 0, tr("in %1, '%2' draws no line between its targets"));
        lacks(needs(Need::SceneIds), tr("in %1, '%2' cannot tell one object from another"));
        lacks(m_effect.queue < queue::effects && !m_host.drawsAmongSurfaces,
              tr("in %1, '%2' is drawn after all surfaces, and not at its own stage"));
    }

private:
    void lacks(bool applies, const QString& text) {
        if (applies)
            m_planning.warn(text.arg(m_host.name, m_made.name));
    }

    LookStep& add(Kind kind, const Pass* pass, const LinkJob& job) {
        return m_made.steps.emplace_back(LookStep{kind, pass, pass ? pass->into : -1, m_planning.link(job)});
    }

    void addField() {
        constexpr int tileSide = 16; // as shaders/hosts/reading.glsl has it
        for (const auto& [name, divisor] : {std::pair("Tiles", tileSide), {"NearTiles", tileSide}, {"Rows", 1}}) {
            LookStep& step =
                add(Kind::Screen, nullptr, {ShaderKind::Screen, {}, {"writesColor"}, QString("limnFind") + name});
            step.into = int(m_made.buffers.size());
            step.code.needs = Need::Silhouette;
            step.staysNear = divisor == 1;
            m_made.buffers.push_back({QString("limn") + name, divisor});
        }
    }

    /// Why the engine cannot take the pass. Empty if it can.
    QString obstacleTo(const Pass& pass) const {
        if (m_host.coatsItsObjects || pass.drawsScreen())
            return {};
        if (std::ranges::any_of(m_effect.passes, &Pass::drawsScreen))
            return tr("it draws meshes between passes over the screen");
        if (pass.draw == Pass::Draw::Others || pass.draw == Pass::Draw::All)
            return tr("it draws other objects than the targets");
        if (pass.into >= 0)
            return tr("it draws meshes into a buffer");
        return pass.needs.testAnyFlags(Need::TargetDepth | Need::TargetNormals | Need::Silhouette)
                   ? tr("it reads a buffer of the targets while it draws them")
                   : QString();
    }

    QSet<QString> flagsOf(const Pass& pass, const PassState& state) const {
        const BlendEquation& blend = state.render.blend.color;
        const std::pair<const char*, bool> flags[] = {
            {"isCoat", pass.isCoat()},
            {"writesColor", mayDiffer(pass.state, StateField::ColorMask) || state.render.colorMask != 0},
            {"adds", blend.target == BlendFactor::One},
            {"multiplies", blend.source == BlendFactor::TargetColor},
            {"intoBuffer", pass.into >= 0},
            {"mayGoThrough", mayDiffer(pass.state, StateField::Through) && m_host.coatsItsObjects},
            {"onSky", m_effect.queue == queue::background && pass.into < 0}};
        QSet<QString> set;
        for (const auto& [name, isOn] : flags)
            if (isOn)
                set << name;
        return set;
    }

    void addPass(int index) {
        const Pass& pass = m_effect.passes[index];
        const PassState state = stateFrom(pass.state, m_look);
        // The targets' own depth is their buffer's here.
        const bool onlyFillsDepth =
            alwaysGoesThrough(pass) && state.render.colorMask == 0 && state.stencil == StencilUse::None;
        if (pass.draw == Pass::Draw::Transparent || onlyFillsDepth || (pass.isCoat() && !m_host.coatsItsObjects))
            return;
        if (state.onlyWithHoles && !mayCutHoles(m_planning.source.stage))
            return;
        if (const QString obstacle = obstacleTo(pass); !obstacle.isEmpty()) {
            if (isActive(pass, m_look))
                m_planning.warn(tr("the pass '%1' of '%2' is left out: %3").arg(pass.function, m_made.name, obstacle));
            return;
        }
        LinkJob job{
            pass.drawsScreen() ? ShaderKind::Screen : ShaderKind::Layer, {{&m_look, index}}, flagsOf(pass, state)};
        if (m_made.isOverlay && m_host.shadesOverlaysOnScreen && !pass.drawsScreen()) {
            add(Kind::Shape, &pass, {ShaderKind::Layer, {{&m_look, index, Layer::Role::Shape}}, {"drawsNormals"}});
            job.kind = ShaderKind::Screen;
            job.flags << "onTargets";
        }
        LookStep& step = add(job.kind == ShaderKind::Screen ? Kind::Screen
                             : pass.isCoat()                ? Kind::Coat
                                                            : Kind::Objects,
                             &pass, job);
        step.staysNear = pass.draw == Pass::Draw::Silhouette;
        if (job.flags.contains("onTargets"))
            step.code.needs = (step.code.needs & ~Needs(Need::SmoothNormals)) | Need::TargetNormals | Need::TargetDepth;
        lacks(m_host.redrawsForBuffers && pass.into >= 0 &&
                  step.code.needs.testAnyFlags(Need::SceneColor | Need::SceneBlur),
              tr("%1 draws the scene once more for '%2', which reads it into a buffer"));
    }

    Planning& m_planning;
    const Host& m_host;
    LookEffect& m_made;
    const Look& m_look;
    const Effect& m_effect;
};

} // namespace

std::vector<LookEffect> planStack(Planning& planning) {
    const std::vector<StagedEffect>& staged = planning.source.stage.effects;
    std::vector<LookEffect> effects;
    UniqueNames names;
    for (size_t place = 0; place < staged.size(); ++place) {
        const StagedEffect& effect = staged[place];
        const QString name = names.take(effect.name);
        if (name != effect.name)
            planning.warn(tr("two effects are called '%1'; a game knows one as '%2'").arg(effect.name, name));
        if (!planning.takes(effect.look))
            continue;
        if (planning.host.drawsScreen || std::ranges::none_of(effect.look.effect->passes, &Pass::drawsScreen))
            effects.push_back({name, place, &effect});
        else
            planning.warn(tr("'%1' draws over the screen, so it is left out; an export for URP has it").arg(name));
    }
    std::ranges::stable_sort(effects, {}, [](const LookEffect& effect) { return effect.staged->look.effect->queue; });
    for (LookEffect& effect : effects | std::views::reverse) {
        const Effect& file = *effect.staged->look.effect;
        const auto canWait = [&](int pass) {
            return file.passes[pass].drawsScreen() || !planning.host.shadesOverlaysOnScreen ||
                   readsOnlyShape(file, pass);
        };
        if (!marksTargets(file) || !std::ranges::all_of(std::views::iota(0, int(file.passes.size())), canWait))
            break;
        effect.isOverlay = true;
    }
    for (LookEffect& effect : effects)
        planning.attempt(*effect.staged->look.effect, [&] { EffectPlanner(planning, effect).run(); });
    return effects;
}

} // namespace limn::native
