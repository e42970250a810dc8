#include "core/export/unity/ShaderPlan.h"

#include "core/effect/EffectCode.h"
#include "core/frame/Surfaces.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {
namespace {

using Kind = ShaderPlan::Kind;

constexpr size_t mostUrpDraws = 3; // it draws one pass for each of its light modes

bool haveSameValues(const Look& a, const Look& b) {
    return a.effect == b.effect && std::ranges::equal(a.values, b.values, [](const Value& x, const Value& y) {
               return x.numbers == y.numbers && x.texture.image == y.texture.image &&
                      x.texture.sampling == y.texture.sampling && !x.mapping && !y.mapping;
           });
}

class Planner {
public:
    Planner(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics)
        : m_source(source), m_stage(source.stage), m_pipeline(pipeline), m_diagnostics(diagnostics) {
        for (const StagedEffect& effect : m_stage.effects)
            if (effect.look.effect)
                m_effects.push_back(&effect);
        std::ranges::stable_sort(m_effects, {}, [](const StagedEffect* effect) { return effect->look.effect->queue; });
    }

    std::vector<ShaderPlan> run() {
        for (const StagedEffect& effect : m_stage.effects) // they keep their names, whatever the materials are called
            m_effectNames[&effect] = freeName(effect.name);
        std::set<std::pair<int, std::vector<Origin>>> seen;
        for (int part = 0; part < int(m_stage.partMaterials.size()); ++part) {
            const int material = m_stage.partMaterials[part];
            if (const std::vector<Origin> coats = coatsOn(part);
                material != Stage::notDrawn && seen.emplace(material, coats).second)
                addMaterial(m_stage.materials[material], coats,
                            m_stage.scene->nodes[m_stage.scene->parts[part].node].name);
        }
        for (int index = 0; index < int(m_effects.size()); ++index)
            addEffect(index);
        return std::move(m_plans);
    }

private:
    void warn(const QString& text) {
        if (!m_said.contains(text))
            m_source.warn(m_diagnostics, text);
        m_said << text;
    }

    QString freeName(const QString& wanted) {
        QString name = plainName(wanted);
        for (int number = 2; m_names.contains(name.toLower()); ++number)
            name = plainName(wanted) + '-' + QString::number(number);
        m_names << name.toLower();
        return name;
    }

    bool isGenerated(const Look& look) {
        if (look.effect && !look.effect->takesLayers())
            warn(tr("%1 is a Unity shader already, and so is left out").arg(look.effect->files[0]));
        return look.effect && look.effect->takesLayers();
    }

    std::vector<Origin> coatsOn(int part) const {
        std::vector<Origin> coats;
        for (int index = 0; index < int(m_effects.size()); ++index) {
            const StagedEffect& effect = *m_effects[index];
            if (!effect.draws() || !m_stage.isTarget(effect, part))
                continue;
            const std::vector<Pass>& passes = effect.look.effect->passes;
            for (int pass = 0; pass < int(passes.size()); ++pass)
                if (passes[pass].draw == Pass::Draw::Coat && isActive(passes[pass], effect.look))
                    coats.push_back({index, pass});
        }
        return coats;
    }

    size_t partOf(ShaderPlan& plan, const Look* look) const {
        const auto index = size_t(std::ranges::find(plan.parts, look, &ShaderPlan::Part::look) - plan.parts.begin());
        for (const StagedEffect* effect : m_effects)
            if (index == plan.parts.size() && &effect->look == look)
                plan.parts.push_back({look, effect->name});
        return index;
    }

    void addMaterial(const StagedMaterial& material, const std::vector<Origin>& coats, const QString& firstNode) {
        if (!isGenerated(material.look))
            return;
        const Surface surface = surfaceOf(material, coats, m_stage, m_effects);
        ShaderPlan plan{.parts = {{&material.look}}, .queue = surface.queue};
        for (const Style& style : surface.styles) {
            ShaderPlan::Draw draw{.state = style.state,
                                  .opaque = style.recipe.features.testFlag(OutputFeature::Opaque)};
            for (size_t layer = 0; layer < style.looks.size(); ++layer)
                draw.calls.push_back({partOf(plan, style.looks[layer]), &style.recipe.layers[layer].pass(),
                                      style.recipe.layers[layer].role});
            plan.draws.push_back(std::move(draw));
            plan.edges = std::max(plan.edges, style.edges);
        }
        const auto isAlike = [&](const ShaderPlan& other) {
            return other.queue == plan.queue &&
                   std::ranges::equal(other.parts, plan.parts, [](const auto& a, const auto& b) {
                       return a.look == b.look || haveSameValues(*a.look, *b.look);
                   });
        };
        if (plan.draws.empty() || std::ranges::any_of(m_plans, isAlike))
            return;
        const QString name = QFileInfo(material.look.effect->files[0]).completeBaseName();
        plan.name = freeName(m_names.contains(name.toLower()) ? name + '-' + firstNode : name);
        finish(std::move(plan));
    }

    /// Why a plan of this kind cannot take the pass. Empty if it can.
    static QString obstacleTo(const Pass& pass, Kind kind) {
        if (kind == Kind::Screen)
            return pass.drawsScreen() ? QString() : tr("it draws meshes between passes over the screen");
        if (pass.draw != Pass::Draw::Targets && pass.draw != Pass::Draw::Surface)
            return tr("it draws other objects than the targets");
        if (pass.into >= 0)
            return tr("it draws meshes into a buffer");
        return pass.needs.testAnyFlags(Need::TargetDepth | Need::TargetNormals | Need::Silhouette)
                   ? tr("it reads a buffer of the targets while it draws them")
                   : QString();
    }

    /// Unity has no depth buffer of the targets alone. A pass that reads the scene's depth can tell what hides it, and
    /// is only kept from where its own object shows.
    void passThrough(ShaderPlan& plan, ShaderPlan::Draw& draw, const Pass& pass) {
        if (!pass.needs.testFlag(Need::SceneDepth))
            return warn(tr("in Unity, '%1' does not show through other objects").arg(plan.effect->name));
        if (std::ranges::none_of(plan.draws, [](const ShaderPlan::Draw& other) { return other.calls.empty(); }))
            plan.draws.push_back({.state = {.cull = Cull::Back, .depthTest = Compare::LessEqual, .colorMask = 0},
                                  .stencil = StencilUse::Mark});
        draw.state.depthTest = Compare::Always;
        draw.stencil = draw.stencil == StencilUse::None ? StencilUse::Outside : draw.stencil;
    }

    void addDraw(ShaderPlan& plan, const Pass& pass) {
        const Look& look = plan.effect->look;
        if (const QString obstacle = obstacleTo(pass, plan.kind); !obstacle.isEmpty()) {
            if (isActive(pass, look))
                warn(tr("the pass '%1' of '%2' is left out: %3").arg(pass.function, plan.effect->name, obstacle));
            return;
        }
        const PassState state = stateFrom(pass.state, look);
        // Either would only cost a draw: the first fills the targets' own depth, and the second needs the material.
        if ((state.throughOthers && state.render.colorMask == 0 && state.render.depthWrite) ||
            (pass.needs.testFlag(Need::SurfaceColor) && !isActive(pass, look)))
            return;
        ShaderPlan::Draw draw{{{0, &pass}}, state.render, state.stencil, false, pass.conditions, pass.into};
        if (state.throughOthers && plan.kind == Kind::Object)
            passThrough(plan, draw, pass);
        plan.draws.push_back(std::move(draw));
        plan.edges = std::max(plan.edges, state.edges);
    }

    void addEffect(int index) {
        const StagedEffect& effect = *m_effects[index];
        if (!isGenerated(effect.look))
            return;
        const std::vector<Pass>& passes = effect.look.effect->passes;
        ShaderPlan plan{.name = m_effectNames[&effect],
                        .kind = std::ranges::any_of(passes, &Pass::drawsScreen) ? Kind::Screen : Kind::Object,
                        .parts = {{&effect.look}},
                        .queue = queue::transparent + index,
                        .effect = &effect};
        const auto isCoat = [&](const Pass& pass) {
            return pass.draw == Pass::Draw::Coat && isActive(pass, effect.look);
        };
        if (!effect.enabled && std::ranges::any_of(passes, isCoat))
            warn(tr("'%1' starts switched off, so its targets' materials lack what it does to the surface itself")
                     .arg(effect.name));
        if (plan.kind == Kind::Screen && m_pipeline == Pipeline::BuiltIn)
            return warn(tr("'%1' draws over the screen, so it is left out; an export for URP has it").arg(effect.name));
        for (const Pass& pass : passes)
            if (!pass.isCoat())
                addDraw(plan, pass);
        // The low four bits are those that URP leaves to users.
        if (std::ranges::any_of(plan.draws, [](const auto& draw) { return draw.stencil != StencilUse::None; }))
            plan.stencilBit = 8 >> m_stencilUsers++ % 4;
        if (!plan.draws.empty())
            finish(std::move(plan));
    }

    void finish(ShaderPlan plan) {
        const bool isUrp = m_pipeline == Pipeline::Universal;
        const Needs needs = plan.needs();
        const auto lacks = [&](bool applies, const QString& text) {
            if (applies)
                warn(text.arg(plan.name));
        };
        lacks(isUrp && plan.kind != Kind::Screen && plan.draws.size() > mostUrpDraws,
              tr("URP draws three passes of a material, so '%1' is whole only through the renderer feature"));
        lacks(plan.effect && plan.effect->look.effect->queue < queue::effects,
              tr("in Unity, '%1' is drawn after all surfaces, and not at its own stage"));
        lacks(std::ranges::any_of(
                  plan.parts, [](const auto& part) { return !varyingsOf(*part.look->effect->code->fragment).empty(); }),
              tr("in Unity, the varyings of '%1' are zero"));
        lacks(needs.testFlag(Need::SurfaceColor), tr("in Unity, '%1' takes the colour of the surface to be white"));
        lacks(needs.testFlag(Need::SceneBlur) && isUrp, tr("in Unity, what shows through '%1' is not blurred"));
        lacks(!isUrp && needs.testAnyFlags(Need::SceneColor | Need::SceneBlur | Need::SceneNormals),
              tr("'%1' reads the scene's colour or normals, which are black in the built-in pipeline"));
        lacks(!isUrp && needs.testFlag(Need::Lighting) && !m_stage.lamps.empty(),
              tr("in the built-in pipeline, no lamp lights '%1'"));
        lacks(plan.parts[0].look->number(plan.parts[0].look->effect->silhouetteSeparate) != 0,
              tr("in Unity, '%1' draws no line between its targets"));
        m_plans.push_back(std::move(plan));
    }

    const ExportSource& m_source;
    const Stage& m_stage;
    Pipeline m_pipeline;
    Diagnostics& m_diagnostics;
    EffectList m_effects; ///< In the order of drawing.
    std::vector<ShaderPlan> m_plans;
    std::map<const StagedEffect*, QString> m_effectNames;
    QSet<QString> m_names{"scene", "look"}; ///< In lower case. Those two are the export's own.
    QSet<QString> m_said;
    int m_stencilUsers = 0;
};

} // namespace

Needs ShaderPlan::needs() const {
    Needs all;
    for (const Draw& draw : draws)
        for (const Call& call : draw.calls)
            all |= call.pass->needs | call.pass->vertexNeeds;
    for (const Part& part : parts)
        all |= specialisationOf(*part.look).tangents ? Need::Tangents : Needs();
    return all;
}

std::vector<ShaderPlan> planShaders(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics) {
    return Planner(source, pipeline, diagnostics).run();
}

QString plainName(QString name) {
    constexpr int longest = 60;
    static const QRegularExpression unfit(R"([^\w -]|^ | $)", QRegularExpression::UseUnicodePropertiesOption);
    name = name.left(longest).replace(unfit, "_");
    return name.isEmpty() ? "_" : name;
}

} // namespace limn::unity
