#include "core/formats/fbx/Take.h"

#include <algorithm>

namespace limn::fbx {
namespace {

using Input = Animated::Input;

glm::dvec3 valuesOf(const Input& input, double time, glm::dvec3 otherwise) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<Curve>& curve = input.curves.at(axis);
        otherwise[axis] = curve ? curve->at(time) : input.constants.at(axis).value_or(otherwise[axis]);
    }
    return otherwise;
}

glm::dvec3 signedPower(const glm::dvec3& scale, double exponent) {
    return exponent <= 0 ? glm::dvec3(1) : glm::sign(scale) * glm::pow(glm::abs(scale), glm::dvec3(exponent));
}

/// A curve node's channels are `d|X`, `d|Y` and `d|Z`, or one that is named after its property.
int axisOf(QByteArrayView channel) {
    return channel == "d|Y" ? 1 : 2 * int(channel == "d|Z");
}

Input inputOf(const Object& curveNode, QByteArrayView property, const Layer& layer, double ticksPerSecond) {
    Input input{&layer, {}, {curveNode.number("d|X"), curveNode.number("d|Y"), curveNode.number("d|Z")}};
    if (!input.constants[0])
        input.constants[0] = curveNode.number(QByteArray("d|").append(property));
    for (const auto& [source, channel] : curveNode.sources)
        if (source->kind() == "AnimationCurve")
            if (Curve curve(source->record, ticksPerSecond); !curve.keys().empty())
                input.curves.at(axisOf(channel)) = std::move(curve);
    return input;
}

bool isPlayed(const Object& target, QByteArrayView property) {
    if (target.kind() == "Model")
        return property.startsWith("Lcl ") || property == "Visibility";
    return property == "DeformPercent" || target.kind() == "Geometry";
}

} // namespace

glm::dvec3 Animated::blended(const glm::dvec3& below, const Input& input, double time) const {
    const Layer& layer = *input.layer;
    if (layer.blend == Layer::Blend::Replace)
        return valuesOf(input, start + time, below);
    const bool adds = layer.blend == Layer::Blend::Add;
    const bool multiplies = meaning == Meaning::Scale && layer.composesScales;
    const glm::dvec3 own = valuesOf(input, start + time, adds ? glm::dvec3(multiplies) : below);
    const double weight = glm::clamp(layer.weight.at(time).x / 100, 0.0, 1.0);
    if (multiplies)
        return signedPower(below, adds ? 1 : 1 - weight) * signedPower(own, weight);
    if (meaning != Meaning::Angles || !layer.composesRotations)
        return adds ? below + own * weight : glm::mix(below, own, weight);
    const glm::dquat from = order.rotationOf(below);
    return order.anglesOf(glm::slerp(from, adds ? from * order.rotationOf(own) : order.rotationOf(own), weight));
}

glm::dvec3 Animated::at(double time) const {
    glm::dvec3 value = rest;
    for (const Input& input : inputs)
        value = blended(value, input, time);
    return value;
}

void Animated::addTimes(std::vector<double>& times) const {
    for (const Input& input : inputs) {
        const size_t first = times.size();
        for (const std::optional<Curve>& curve : input.curves)
            if (curve)
                curve->addTimes(times, start, start + seconds);
        for (double& time : std::span(times).subspan(first))
            time -= start;
        if (input.layer->blend != Layer::Blend::Replace)
            input.layer->weight.addTimes(times);
    }
}

Take::Take(const Object& stack, double ticksPerSecond) : name(stack.name) {
    const std::vector<const Object*> layers = stack.parts("AnimationLayer");
    const auto isSolo = [](const Object* layer) { return layer->number("Solo").value_or(0) != 0; };
    const bool hasSolo = std::ranges::any_of(layers, isSolo);
    std::vector<const Object*> played;
    for (const Object* layer : layers) {
        if (layer->number("Mute").value_or(0) == 0 && (!hasSolo || isSolo(layer) || layer == layers[0])) {
            addLayer(*layer, layer == layers[0], ticksPerSecond);
            played.push_back(layer);
        }
    }
    findRange(stack, ticksPerSecond);
    for (size_t index = 0; index < played.size(); ++index)
        m_layers[index].weight =
            find(*played[index], "Weight", glm::dvec3(played[index]->number("Weight").value_or(100)));
}

void Take::addLayer(const Object& source, bool isLowest, double ticksPerSecond) {
    static const Layer plain; // a layer's weight is not weighted in turn
    const double mode = isLowest ? 1 : glm::clamp(source.number("BlendMode").value_or(0), 0.0, 2.0);
    const Layer& layer =
        m_layers.emplace_back(Layer{Layer::Blend(int(mode)), source.number("RotationAccumulationMode").value_or(0) == 0,
                                    source.number("ScaleAccumulationMode").value_or(0) == 0});
    for (const Object* curveNode : source.parts("AnimationCurveNode")) {
        for (const auto& [target, property] : curveNode->targets) {
            const bool isWeight = target->kind() == "AnimationLayer" && property == "Weight";
            if (!isPlayed(*target, property) && !isWeight)
                continue;
            const Input& input = m_inputs[{target, property}].emplace_back(
                inputOf(*curveNode, property, isWeight ? plain : layer, ticksPerSecond));
            m_movesSomething = m_movesSomething || std::ranges::any_of(input.curves, &std::optional<Curve>::has_value);
        }
    }
}

void Take::findRange(const Object& stack, double ticksPerSecond) {
    m_start = stack.number("LocalStart").value_or(0) / ticksPerSecond;
    double stop = stack.number("LocalStop").value_or(0) / ticksPerSecond;
    if (m_movesSomething && (stop < m_start || (m_start == 0 && stop == 0))) {
        m_start = INFINITY;
        stop = -INFINITY;
        const auto cover = [&](const std::optional<Curve>& curve) {
            m_start = curve ? std::min(m_start, curve->keys().front().time) : m_start;
            stop = curve ? std::max(stop, curve->keys().back().time) : stop;
        };
        for (const auto& [target, inputs] : m_inputs)
            for (const Input& input : inputs)
                std::ranges::for_each(input.curves, cover);
    }
    seconds = stop - m_start;
}

Animated Take::find(const Object& object, QByteArrayView property, const glm::dvec3& rest) const {
    const auto found = m_inputs.find({&object, property});
    if (found == m_inputs.end())
        return {rest};
    if (property == "Lcl Rotation")
        return {rest, found->second, m_start, seconds, Animated::Meaning::Angles, RotationOrder(object)};
    return {rest, found->second, m_start, seconds,
            property == "Lcl Scaling" ? Animated::Meaning::Scale : Animated::Meaning::Plain};
}

} // namespace limn::fbx
