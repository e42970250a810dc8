#include "core/effect/PassState.h"

#include "core/dialects/shaderlab/Shader.h"

#include <algorithm>

namespace limn {
namespace {

/// Whether the value would show: on, not zero, not clear, or set.
bool holds(const Parameter& parameter, const Value& value, const QStringList& options) {
    if (!options.isEmpty())
        return options.contains(parameter.choices.value(qsizetype(value.numbers.x)));
    if (parameter.type == Parameter::Type::Texture)
        return value.texture.image != nullptr;
    if (parameter.meaning == Parameter::Meaning::Color && parameter.type == Parameter::Type::Vec4)
        return value.numbers.a > 0;
    for (int i = 0; i < parameter.components(); ++i)
        if (value.numbers[i] != 0)
            return true;
    return false;
}

bool isTranslucent(const Parameter& parameter, const Value& value) {
    if (parameter.type == Parameter::Type::Texture)
        return value.texture.image && value.texture.image->hasAlpha;
    return value.numbers[parameter.type == Parameter::Type::Vec4 ? 3 : 0] < 1;
}

Blend blendNamed(const QString& name) {
    const BlendEquation keep{BlendFactor::Zero, BlendFactor::One};
    const BlendEquation greater{BlendFactor::One, BlendFactor::One, BlendOp::Max};
    if (name == "add")
        return {{BlendFactor::SourceAlpha, BlendFactor::One}, keep};
    if (name == "multiply")
        return {{BlendFactor::TargetColor, BlendFactor::Zero}, keep};
    if (name == "max")
        return {greater, greater};
    return name == "alpha" ? Blend::over() : Blend();
}

class Settings {
public:
    Settings(const Pass& pass, const Look& look) : m_pass(pass), m_look(look) {}

    const std::vector<Argument>& operator[](const QString& key) const {
        static const std::vector<Argument> none;
        const auto found = m_pass.settings.find(key);
        return found == m_pass.settings.end() ? none : found->second;
    }
    QString word(const QString& key, const QString& otherwise) const {
        return (*this)[key].empty() ? otherwise : m_look.word((*this)[key][0]);
    }
    double number(const QString& key) const { return (*this)[key].empty() ? 0 : m_look.number((*this)[key][0]); }
    bool lists(const QString& key, const QString& word) const {
        return std::any_of((*this)[key].begin(), (*this)[key].end(),
                           [&](const Argument& argument) { return m_look.word(argument) == word; });
    }
    bool anyTranslucent(const QString& key) const {
        return std::any_of((*this)[key].begin(), (*this)[key].end(), [&](const Argument& argument) {
            return isTranslucent(m_look.effect->parameters[argument.parameter], m_look.values[argument.parameter]);
        });
    }

private:
    const Pass& m_pass;
    const Look& m_look;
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
        {"blend", Takes::Word, {"alpha", "add", "multiply", "max", "replace"}},
        {"opacity", Takes::Parameters},
        {"stencil", Takes::Word, {"none", "mark", "inside", "outside", "once"}},
        {"through", Takes::Flag},
        {"edges", Takes::Word, {"polygons", "triangles"}},
        {"samples", Takes::Word, {"each", "one"}},
    };
    return keys;
}

bool isActive(const Pass& pass, const Look& look) {
    return std::all_of(pass.conditions.begin(), pass.conditions.end(), [&](const Condition& condition) {
        return holds(look.effect->parameters[condition.parameter], look.values[condition.parameter],
                     condition.options) != condition.negated;
    });
}

PassState passState(const Pass& pass, const Look& look, bool asSurface) {
    if (look.effect->unity)
        return unity::stateOf(pass, look);
    const Settings settings(pass, look);
    PassState state;
    RenderState& render = state.render;

    const bool blends = (!asSurface && pass.into < 0) || settings.anyTranslucent("opacity");
    render.blend = blendNamed(settings.word("blend", blends ? "alpha" : "replace"));
    state.queue = render.blend == Blend() ? queue::opaque : queue::transparent;

    QString cull = settings.word("cull", asSurface ? "back" : "material");
    if (settings.number("twoSided") != 0 || pass.drawsScreen())
        cull = "none";
    state.cullsLikeMaterial = cull == "material";
    render.cull = cull == "none" ? Cull::None : cull == "front" ? Cull::Front : Cull::Back;

    const QString depth = pass.drawsScreen() || pass.into >= 0 ? "always" : settings.word("depth", "visible");
    render.depthTest = depth == "always" ? Compare::Always : depth == "hidden" ? Compare::Greater : Compare::LessEqual;
    render.depthWrite = asSurface && state.queue == queue::opaque;
    if (!settings["write"].empty()) {
        render.depthWrite = settings.lists("write", "depth") && !pass.drawsScreen();
        render.colorMask = settings.lists("write", "color") ? 0xf : 0;
    }
    render.slopeBias = render.depthBias = -float(glm::clamp(settings.number("bias"), -1e6, 1e6));

    static const QStringList stencilUses{"none", "mark", "inside", "outside", "once"};
    state.stencil = StencilUse(stencilUses.indexOf(settings.word("stencil", "none")));
    state.throughOthers = settings.number("through") != 0;
    state.eachSample = settings.word("samples", "each") == "each";
    if (pass.needs.testFlag(Need::Edges) && !pass.drawsScreen())
        state.edges = settings.word("edges", "polygons") == "polygons" ? EdgeKind::Polygons : EdgeKind::Triangles;
    return state;
}

Stencil stencilFor(StencilUse use, quint8 bit) {
    if (use == StencilUse::None)
        return {};
    const bool marks = use == StencilUse::Mark || use == StencilUse::Once;
    const Compare compare = use == StencilUse::Mark     ? Compare::Always
                            : use == StencilUse::Inside ? Compare::Equal
                                                        : Compare::NotEqual;
    return {compare, bit, bit, bit, marks ? StencilOp::Replace : StencilOp::Keep};
}

} // namespace limn
