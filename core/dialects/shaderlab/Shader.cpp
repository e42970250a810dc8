#include "core/dialects/shaderlab/Shader.h"

namespace limn::unity {

bool isShaderFile(const QString& path) {
    return path.endsWith(".shader", Qt::CaseInsensitive);
}

glm::dvec4 storedValue(const Look& look, int parameter) {
    glm::dvec4 numbers = look.values[parameter].numbers;
    if (const std::vector<double>& stored = look.effect->parameters[parameter].storedNumbers; !stored.empty())
        numbers.x = stored[size_t(glm::clamp(numbers.x, 0.0, double(stored.size() - 1)))];
    return numbers;
}

quint64 keywordsOf(const Look& look) {
    quint64 bits = 0;
    int bit = 0;
    for (const Keyword& keyword : look.effect->unity->keywords)
        bits |= quint64((look.values[keyword.parameter].numbers.x == keyword.value) != keyword.negated) << bit++;
    return bits;
}

QStringList definesOf(const Shader& shader, const Hlsl& hlsl, quint64 keywords) {
    QStringList defines;
    for (const QStringList& set : hlsl.keywordSets) {
        QString chosen = set.contains("_") ? "_" : set[0];
        for (size_t bit = 0; bit < shader.keywords.size(); ++bit)
            if ((keywords >> bit & 1) != 0 && set.contains(shader.keywords[bit].name))
                chosen = shader.keywords[bit].name;
        if (chosen != "_")
            defines << chosen;
    }
    return defines;
}

PassState stateOf(const Pass& pass, const Look& look) {
    const Shader& shader = *look.effect->unity;
    const State& state = shader.passes[&pass - look.effect->passes.data()].state;
    const auto number = [&](const char* key, double otherwise) {
        const auto found = state.find(key);
        if (found == state.end())
            return otherwise;
        return found->second.parameter < 0 ? found->second.number : storedValue(look, found->second.parameter).x;
    };
    const auto whole = [&](const char* key, int otherwise, int most) {
        return quint8(glm::clamp(number(key, otherwise), 0.0, double(most)));
    };
    const auto compare = [&](const char* key, Compare otherwise) {
        const int value = whole(key, int(otherwise) + 1, 8);
        return value == 0 ? Compare::Always : Compare(value - 1);
    };
    const auto equation = [&](const char* source, const char* target, const char* op) {
        using enum BlendFactor;
        constexpr BlendFactor factors[] = {Zero,
                                           One,
                                           TargetColor,
                                           SourceColor,
                                           OneMinusTargetColor,
                                           SourceAlpha,
                                           OneMinusSourceColor,
                                           TargetAlpha,
                                           OneMinusTargetAlpha,
                                           SourceAlphaSaturate,
                                           OneMinusSourceAlpha};
        return BlendEquation{factors[whole(source, 1, 10)], factors[whole(target, 0, 10)], BlendOp(whole(op, 0, 4))};
    };
    const auto operation = [&](const char* key) { return StencilOp(whole(key, 0, 7)); };

    PassState result{.queue = shader.queue};
    RenderState& render = result.render;
    if (!pass.drawsScreen()) {
        render.cull = std::array{Cull::None, Cull::Front, Cull::Back}[whole("cull", 2, 2)];
        render.depthTest = compare("ztest", Compare::LessEqual);
        render.depthWrite = number("zwrite", 1) != 0;
    }
    render.slopeBias = float(glm::clamp(number("slope", 0), -1e6, 1e6));
    render.depthBias = float(glm::clamp(number("units", 0), -1e6, 1e6));
    const int abgr = whole("colormask", 15, 15);
    render.colorMask = quint8((abgr >> 3 & 1) | (abgr >> 1 & 2) | (abgr << 1 & 4) | (abgr << 3 & 8));
    render.blend = {equation("source", "target", "op"), equation("sourcealpha", "targetalpha", "opalpha")};
    if (render.blend.color == Blend::over().color) // the picture's alpha is coverage
        render.blend = Blend::over();
    render.stencil = {compare("comp", Compare::Always),
                      whole("ref", 0, 255),
                      whole("readmask", 255, 255),
                      whole("writemask", 255, 255),
                      operation("pass"),
                      operation("fail"),
                      operation("zfail")};
    result.edges = pass.needs.testFlag(Need::Edges) ? EdgeKind::Polygons : EdgeKind::None;
    return result;
}

} // namespace limn::unity
