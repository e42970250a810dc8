#include "core/export/native/Materials.h"

#include "core/export/MaterialName.h"
#include "core/export/PlainValues.h"
#include "core/frame/Surfaces.h"

#include <QFileInfo>

namespace limn::native {
namespace {

using Role = Layer::Role;

bool haveSameValues(const Look& a, const Look& b) {
    return a.effect == b.effect && std::ranges::equal(a.values, b.values, [](const Value& x, const Value& y) {
               return x.numbers == y.numbers && x.texture.image == y.texture.image &&
                      x.texture.sampling == y.texture.sampling && x.mapping == y.mapping;
           });
}

/// Whether all that it draws can be drawn by its targets' material.
bool fitsInMaterial(const StagedEffect& effect) {
    const Needs unavailable = ~Needs(Need::SmoothNormals | Need::Lighting | Need::Discard | Need::Tangents);
    return std::ranges::all_of(effect.look.effect->passes, [&](const Pass& pass) {
        const PassState state = stateFrom(pass.state, effect.look);
        return !isActive(pass, effect.look) || state.onlyWithHoles ||
               ((pass.draw == Pass::Draw::Coat || pass.draw == Pass::Draw::Targets) && pass.into < 0 &&
                !pass.needs.testAnyFlags(unavailable) && !state.throughOthers &&
                state.render.depthTest == Compare::LessEqual &&
                (state.stencil == StencilUse::None || state.stencil == StencilUse::Once));
    });
}

/// All that decides the code of a draw with one part. Empty if that is too much to compare.
QString signatureOf(const LinkJob& job) {
    const Part& part = job.parts[0];
    const Specialization values = specializationOf(*part.look);
    if (job.parts.size() > 1 || !part.keys->empty() || !values.mapped.empty())
        return {};
    QString text = QString::number(quintptr(&part.passInfo())) + QStringList(job.flags.values()).join(' ');
    for (size_t index = 0; index < part.look->values.size(); ++index) {
        const bool isSwitch = part.look->effect->parameters[index].type >= Parameter::Type::Int;
        text += QString(" %1%2%3")
                    .arg(int(values.folded.has(index)))
                    .arg(int(values.textures.has(index)))
                    .arg(isSwitch ? part.look->values[index].numbers.x : 0);
    }
    return text;
}

class MaterialPlanner {
public:
    MaterialPlanner(Planning& planning, FileNames& names)
        : m_planning(planning), m_host(planning.host), m_stage(planning.source.stage), m_names(names),
          m_choices(planning.source.project, *m_stage.scene) {
        for (const StagedEffect& effect : m_stage.effects)
            m_effects.push_back(&effect);
    }

    std::vector<NativeMaterial> run() {
        for (int part = 0; part < int(m_stage.partMaterials.size()); ++part) {
            const limn::Part& drawn = m_stage.scene->parts[part];
            const int material = m_stage.partMaterials[part];
            const bool isWanted = m_planning.source.withScene || m_choices.entryFor(drawn.node, drawn.slot);
            if (material == Stage::notDrawn || !isWanted || !m_planning.takes(m_stage.materials[material].look))
                continue;
            const std::vector<int> effects = effectsOn(part);
            if (NativeMaterial* plain = find(part, m_host.coatsItsObjects ? std::vector<int>() : effects))
                plain->parts.push_back(part);
            if (m_host.coatsItsObjects && !effects.empty())
                find(part, effects);
        }
        return std::move(m_made);
    }

private:
    struct Known {
        int material = 0;
        QString name;
        std::vector<int> effects;
        int place = -1; ///< -1 if it draws nothing.
    };

    std::vector<int> effectsOn(int part) const {
        std::vector<int> found;
        for (int index = 0; index < int(m_effects.size()); ++index)
            if (const StagedEffect& effect = *m_effects[index];
                effect.draws() && effect.look.effect->code && m_stage.isTarget(effect, part) &&
                (m_host.coatsItsObjects ? fitsInMaterial(effect) : effect.look.effect->hasPass(Pass::Draw::Coat)))
                found.push_back(index);
        return found;
    }

    QString wantedName(int part, const QString& shaderName) const {
        const limn::Part& drawn = m_stage.scene->parts[part];
        const MaterialEntry* entry = m_choices.entryFor(drawn.node, drawn.slot);
        const QString name = entry ? entry->name : m_stage.scene->materialName(drawn);
        return name.isEmpty() || !m_host.coatsItsObjects ? shaderName : name;
    }

    NativeMaterial* find(int part, const std::vector<int>& effects) {
        const int index = m_stage.partMaterials[part];
        const StagedMaterial& staged = m_stage.materials[index];
        const QString shaderName = QFileInfo(staged.look.effect->files[0]).completeBaseName();
        QString name = wantedName(part, shaderName);
        for (const int effect : m_host.coatsItsObjects ? effects : std::vector<int>())
            name += '-' + m_effects[effect]->name;
        auto known = std::ranges::find_if(m_known, [&](const Known& each) {
            const StagedMaterial& other = m_stage.materials[each.material];
            return each.name == name && each.effects == effects &&
                   (each.material == index ||
                    (other.queue == staged.queue && haveSameValues(other.look, staged.look) &&
                     materialCurves(m_stage, index).empty() && materialCurves(m_stage, each.material).empty()));
        });
        if (known == m_known.end()) {
            const bool isRepeated = std::ranges::count(m_known, name, &Known::name) > 0;
            known = m_known.insert(known, {index, name, effects});
            NativeMaterial material{
                .name = isRepeated ? name + '-' + m_stage.scene->nodes[m_stage.scene->parts[part].node].name : name,
                .shaderName = shaderName};
            if (m_planning.attempt(*staged.look.effect, [&] { addDraws(material, index, effects); }) &&
                !material.draws.empty()) {
                known->place = int(m_made.size());
                m_made.push_back(std::move(material));
            }
        }
        return known->place < 0 ? nullptr : &m_made[known->place];
    }

    Part partOf(const Look* look, int pass, Role role, int material) const {
        const auto effect = std::ranges::find(m_effects, look, [](const StagedEffect* each) { return &each->look; });
        if (effect == m_effects.end())
            return {look, pass, role, {}, &materialCurves(m_stage, material)};
        return {look, pass, role, identifierOf((*effect)->name), &effectCurves(m_stage, effect - m_effects.begin())};
    }

    /// A pass on the surface itself becomes a coat, and any other a draw of its own.
    void sortPasses(const std::vector<int>& effects, std::vector<Origin>& coats, std::vector<Origin>& shells) const {
        for (const int index : effects) {
            const Look& look = m_effects[index]->look;
            for (int place = 0; place < int(look.effect->passes.size()); ++place) {
                const Pass& pass = look.effect->passes[place];
                if (!isActive(pass, look) || stateFrom(pass.state, look).onlyWithHoles ||
                    (pass.draw != Pass::Draw::Coat && !m_host.coatsItsObjects))
                    continue;
                const bool liesOnSurface = pass.vertexFunction.isEmpty() && !pass.needs.testFlag(Need::Discard) &&
                                           stateFrom(pass.state, look).cullsLikeMaterial;
                (pass.draw == Pass::Draw::Coat || liesOnSurface ? coats : shells).push_back({index, place});
            }
        }
    }

    void addDraws(NativeMaterial& material, int index, const std::vector<int>& effects) {
        std::vector<Origin> coats;
        std::vector<Origin> shells;
        sortPasses(effects, coats, shells);
        const Surface surface = surfaceOf(m_stage.materials[index], coats, m_stage, m_effects);
        const auto partsOf = [&](const Style& style) {
            std::vector<Part> parts;
            parts.reserve(style.looks.size());
            for (size_t layer = 0; layer < style.looks.size(); ++layer)
                parts.push_back(partOf(style.looks[layer], style.recipe.layers[layer].passIndex,
                                       style.recipe.layers[layer].role, index));
            return parts;
        };
        material.queue = surface.queue;
        for (const Style& style : surface.styles) {
            material.edges = std::max(material.edges, style.edges);
            const std::vector<Part> parts = partsOf(style);
            // Limn draws the two sides of glass apart, which an engine does in one draw.
            if (!material.draws.empty() && material.draws.back().job.parts[0].pass == parts[0].pass &&
                m_host.coatsItsObjects)
                material.draws.back().state.cull = Cull::None;
            else
                addDraw(material, parts, style.state);
        }
        if (material.draws.empty())
            return;
        const auto body = std::ranges::find_if(material.draws,
                                               [](const MaterialDraw& draw) { return draw.state.cull != Cull::Front; });
        material.body = body == material.draws.end() ? 0 : size_t(body - material.draws.begin());
        for (const Origin& shell : shells) {
            const Look& look = m_effects[shell.effect]->look;
            std::vector<Part> parts = partsOf(surface.shape);
            parts.push_back(partOf(&look, shell.pass, Role::Paint, index));
            RenderState state = stateFrom(look.effect->passes[shell.pass].state, look).render;
            state.depthWrite = true; // no later than the object, so what is drawn after that must see it
            addDraw(material, parts, state);
        }
        material.name = m_names.take(material.name);
        for (const MaterialDraw& draw : material.draws)
            warnOfLosses(material.name, draw);
    }

    void addDraw(NativeMaterial& material, const std::vector<Part>& parts, const RenderState& state) {
        MaterialDraw draw{.job = {.parts = parts}, .state = state};
        if (state.blend == Blend() && material.queue != queue::refracting)
            draw.job.flags << "isOpaque";
        if (!m_host.hasGlass)
            draw.job.flags << "refractsScene";
        const QString signature = signatureOf(draw.job);
        if (!m_linked.contains(signature) || signature.isEmpty())
            m_linked[signature] = m_planning.link(draw.job);
        draw.code = m_linked[signature];
        for (Input& input : draw.code.inputs)
            input.look = signature.isEmpty() ? input.look : parts[0].look;
        material.draws.push_back(std::move(draw));
    }

    void warnOfLosses(const QString& name, const MaterialDraw& draw) {
        const Linked& code = draw.code;
        const auto lacks = [&](bool applies, const QString& text) {
            if (applies)
                m_planning.warn(text.arg(m_host.name, name));
        };
        for (const QString& member : code.flags.contains("isLit") ? m_host.lackedMembers : QStringList())
            if (code.members.contains(member))
                m_planning.warn(tr("%1 has no %2, so '%3' goes without").arg(m_host.name, member, name));
        const Needs lacked = code.needs & m_host.lackedByMaterials;
        lacks(lacked.testAnyFlags(Need::SceneDepth | Need::SceneNormals),
              tr("in %1 a material cannot read the scene's depth, so '%2' finds nothing behind it"));
        lacks(lacked.testAnyFlags(Need::SceneColor | Need::SceneBlur),
              tr("in %1 a material cannot read the image, so black shows through '%2'"));
        lacks(code.needs.testFlag(Need::Reflection),
              tr("in %1, '%2' mirrors the environment but not the objects on it"));
        lacks(lacked.testFlag(Need::Edges), tr("in %1 a material cannot read the mesh's edges, so '%2' draws none"));
        lacks(draw.state.blend.color.op != BlendOp::Add && !m_host.hasMaxBlend,
              tr("%1 has no blend(max), so '%2' adds"));
        const bool lightsItself = !code.flags.contains("isSurface") &&
                                  !draw.job.parts[0].look->effect->code->passes[draw.job.parts[0].pass].surface;
        lacks(code.describesWithLight && lightsItself,
              tr("'%2' lights itself: in %1 it gets the game's main light, and not the engine's own shading"));
        lacks(code.describesWithLight && !lightsItself && m_host.lightsApart,
              tr("in %1 a surface function cannot read the game's light, so that of '%2' gets the project's"));
    }

    Planning& m_planning;
    const Host& m_host;
    const Stage& m_stage;
    FileNames& m_names;
    MaterialChoices m_choices;
    EffectList m_effects;
    std::vector<Known> m_known;
    std::map<QString, Linked> m_linked;
    std::vector<NativeMaterial> m_made;
};

} // namespace

std::vector<NativeMaterial> planMaterials(Planning& planning, FileNames& names) {
    return MaterialPlanner(planning, names).run();
}

} // namespace limn::native
