#include "core/dialects/limn/PassKeys.h"

#include "core/effect/PassState.h"

namespace limn {
namespace {

using When = std::vector<Condition>;

class RuleWriter {
public:
    RuleWriter(const PassSettings& settings, const Pass& pass, const Effect& effect, bool asSurface)
        : m_settings(settings), m_pass(pass), m_effect(effect), m_asSurface(asSurface) {}

    StateRules run() {
        blending();
        if (!m_pass.drawsScreen())
            faces();
        if (!m_pass.drawsScreen() && m_pass.into < 0)
            depthTest();
        writes();
        choose("stencil", "none", StateField::StencilUse,
               QHash<QString, StencilUse>{{"none", StencilUse::None},
                                          {"mark", StencilUse::Mark},
                                          {"inside", StencilUse::Inside},
                                          {"outside", StencilUse::Outside},
                                          {"once", StencilUse::Once}});
        choose("samples", "each", StateField::Sampling,
               QHash<QString, Sampling>{{"one", Sampling::One}, {"edges", Sampling::Edges}, {"each", Sampling::Each}});
        for (const Argument& through : arguments("through"))
            m_rules.push_back({StateField::Through, through});
        for (const Argument& holes : arguments("holes"))
            m_rules.push_back({StateField::OnlyWithHoles, holes});
        return m_rules;
    }

private:
    std::vector<Argument> arguments(const QString& key) const {
        const auto found = m_settings.find(key);
        return found == m_settings.end() ? std::vector<Argument>() : found->second;
    }

    template <class Number>
    void set(StateField field, Number number, const When& when = {}) {
        if (when.empty())
            std::erase_if(m_rules, [&](const StateRule& rule) { return rule.field == field; });
        m_rules.push_back({field, {.number = double(number)}, {}, when});
    }

    /// Calls `use` for each word that the key may have, with the condition under which it has it.
    void forWords(const QString& key, const QString& otherwise,
                  const std::function<void(const QString&, const When&)>& use) const {
        if (!m_settings.contains(key))
            use(otherwise, {});
        for (const Argument& argument : arguments(key)) {
            if (argument.parameter < 0)
                use(argument.word, {});
            else
                for (const QString& choice : m_effect.parameters[argument.parameter].choices)
                    use(choice, {{argument.parameter, {choice}}});
        }
    }

    template <class Meaning>
    void choose(const QString& key, const QString& otherwise, StateField field, const QHash<QString, Meaning>& words) {
        forWords(key, otherwise, [&](const QString& word, const When& when) { set(field, words.value(word), when); });
    }

    void setBlend(const Blend& blend, const When& when) {
        set(StateField::ColorSource, blend.color.source, when);
        set(StateField::ColorTarget, blend.color.target, when);
        set(StateField::ColorOp, blend.color.op, when);
        set(StateField::AlphaSource, blend.alpha.source, when);
        set(StateField::AlphaTarget, blend.alpha.target, when);
        set(StateField::AlphaOp, blend.alpha.op, when);
    }

    void blending() {
        const auto use = [&](const QString& word, const When& when) {
            const BlendEquation keep{BlendFactor::Zero, BlendFactor::One};
            const BlendEquation greater{BlendFactor::One, BlendFactor::One, BlendOp::Max};
            const QHash<QString, Blend> blends{{"alpha", Blend::over()},
                                               {"cover", Blend::over()},
                                               {"add", {{BlendFactor::SourceAlpha, BlendFactor::One}, keep}},
                                               {"multiply", {{BlendFactor::TargetColor, BlendFactor::Zero}, keep}},
                                               {"max", {greater, greater}}};
            setBlend(blends.value(word), when);
            if (!m_asSurface)
                return;
            const QHash<QString, int> hiding{
                {"replace", queue::opaque}, {"cover", queue::lastOpaque}, {"refract", queue::refracting}};
            set(StateField::Queue, hiding.value(word, queue::transparent), when);
            set(StateField::DepthWrite, hiding.contains(word), when);
        };
        forWords("blend", m_asSurface || m_pass.into >= 0 ? "replace" : "alpha", use);
        if (m_settings.contains("blend"))
            return;
        for (const Argument& opacity : arguments("opacity"))
            use("alpha", {{.parameter = opacity.parameter, .translucent = true}});
        if (m_asSurface && m_pass.draw != Pass::Draw::Surface) { // lent to a material, it still blends by its alpha
            setBlend(Blend::over(), {});
            set(StateField::Queue, queue::lastOpaque);
        }
    }

    void faces() {
        forWords("cull", m_asSurface ? "back" : "material", [&](const QString& word, const When& when) {
            const QHash<QString, Cull> culls{{"none", Cull::None}, {"front", Cull::Front}};
            set(StateField::Cull, culls.value(word, Cull::Back), when);
            set(StateField::CullsLikeMaterial, word == "material", when);
        });
        for (const Argument& flag : arguments("twoSided")) {
            if (flag.parameter < 0 && flag.number == 0)
                continue;
            const When when = flag.parameter < 0 ? When() : When{{flag.parameter}};
            set(StateField::Cull, Cull::None, when);
            set(StateField::CullsLikeMaterial, false, when);
        }
        if (m_pass.needs.testFlag(Need::Edges))
            choose("edges", "polygons", StateField::Edges,
                   QHash<QString, EdgeKind>{{"polygons", EdgeKind::Polygons}, {"triangles", EdgeKind::Triangles}});
    }

    void depthTest() {
        choose("depth", "visible", StateField::DepthTest,
               QHash<QString, Compare>{
                   {"visible", Compare::LessEqual}, {"hidden", Compare::Greater}, {"always", Compare::Always}});
        for (const Argument& bias : arguments("bias"))
            for (const StateField field : {StateField::SlopeBias, StateField::DepthBias})
                m_rules.push_back({field, {.number = -bias.number, .parameter = bias.parameter, .factor = -1}});
    }

    void writes() {
        if (!m_settings.contains("write"))
            return;
        set(StateField::ColorMask, 0);
        set(StateField::DepthWrite, false);
        forWords("write", {}, [&](const QString& word, const When& when) {
            if (word == "color")
                set(StateField::ColorMask, RenderState().colorMask, when);
            if (word == "depth" && !m_pass.drawsScreen())
                set(StateField::DepthWrite, true, when);
        });
    }

    const PassSettings& m_settings;
    const Pass& m_pass;
    const Effect& m_effect;
    bool m_asSurface;
    StateRules m_rules;
};

} // namespace

const std::vector<PassKey>& passKeys() {
    using Takes = PassKey::Takes;
    static const std::vector<PassKey> keys{
        {"cull", Takes::Word, {"none", "back", "front", "material"}},
        {"twoSided", Takes::Flag},
        {"depth", Takes::Word, {"visible", "hidden", "always"}},
        {"write", Takes::Words, {"color", "depth", "none"}},
        {"bias", Takes::Number},
        {"blend", Takes::Word, {"alpha", "add", "multiply", "max", "replace", "refract", "cover"}},
        {"opacity", Takes::Parameters},
        {"stencil", Takes::Word, {"none", "mark", "inside", "outside", "once"}},
        {"through", Takes::Flag},
        {"holes", Takes::Flag},
        {"edges", Takes::Word, {"polygons", "triangles"}},
        {"samples", Takes::Word, {"each", "edges", "one"}},
    };
    return keys;
}

StateRules stateRules(const PassSettings& settings, const Pass& pass, const Effect& effect, bool asSurface) {
    return RuleWriter(settings, pass, effect, asSurface).run();
}

} // namespace limn
