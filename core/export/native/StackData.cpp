#include "core/export/native/StackData.h"

#include "core/base/EnumName.h"
#include "core/effect/PassState.h"
#include "core/export/PlainValues.h"

#include <QJsonArray>

namespace limn::native {
namespace {

QJsonObject stateData(const PassState& state) {
    QJsonObject data = native::stateData(state.render);
    if (state.cullsLikeMaterial)
        data["cull"] = "material";
    data["stencil"] = nameOf(state.stencil);
    data["through"] = state.throughOthers;
    data["edges"] = nameOf(state.edges);
    return data;
}

QJsonArray conditionData(const std::vector<Condition>& conditions, const Effect& effect) {
    QJsonArray list;
    for (const Condition& condition : conditions) {
        QJsonObject data{{"parameter", effect.parameters[condition.parameter].name}, {"holds", !condition.negated}};
        if (!condition.options.isEmpty())
            data["oneOf"] = QJsonArray::fromStringList(condition.options);
        list << data;
    }
    return list;
}

/// How the state differs for each other value of a switch or a choice.
QJsonArray casesOf(const Pass& pass, const Look& look, const QJsonObject& usual) {
    QJsonArray cases;
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        const int count = parameter.type == Parameter::Type::Bool ? 2 : int(parameter.choices.size());
        for (int value = 0; value < count; ++value) {
            Look other = look;
            other.values[index].numbers.x = value;
            QJsonObject changes = stateData(stateFrom(pass.state, other));
            for (const QString& key : usual.keys())
                if (changes[key] == usual[key])
                    changes.remove(key);
            const Condition condition{index, parameter.choices.mid(value, 1),
                                      parameter.choices.isEmpty() && value == 0};
            if (!changes.isEmpty())
                cases << QJsonObject{{"when", conditionData({condition}, *look.effect)}, {"set", changes}};
        }
    }
    return cases;
}

QJsonArray needData(const Needs needs) {
    const std::pair<const char*, Needs> names[] = {
        {"depth", Need::SceneDepth | Need::SceneNormals | Need::SceneIds | Need::TargetDepth},
        {"color", Need::SceneColor | Need::SceneBlur},
        {"blur", Need::SceneBlur},
        {"mask", Need::TargetMask | Need::TargetDepth | Need::TargetNormals | Need::Silhouette},
        {"shapes", Need::TargetNormals | Need::Silhouette},
        {"normals", Need::TargetNormals},
        {"smooth", Need::SmoothNormals}};
    QJsonArray list;
    for (const auto& [name, any] : names)
        if (needs.testAnyFlags(any))
            list << name;
    return list;
}

QJsonObject stepData(const LookEffect& effect, const LookStep& step) {
    const Look& look = effect.staged->look;
    const Pass::Draw draw = step.pass ? step.pass->draw : Pass::Draw::Targets;
    const QJsonObject state =
        stateData(step.pass ? stateFrom(step.pass->state, look) : PassState{.cullsLikeMaterial = true});
    return {{"kind", nameOf(step.kind)},
            {"objects", draw == Pass::Draw::Others || draw == Pass::Draw::All ? nameOf(draw) : QString("targets")},
            {"into", step.into < 0 ? QString() : effect.buffers[step.into].name},
            {"when", step.pass ? conditionData(step.pass->conditions, *look.effect) : QJsonArray()},
            {"staysNear", step.staysNear},
            {"state", state},
            {"cases", step.pass ? casesOf(*step.pass, look, state) : QJsonArray()},
            {"needs", needData(step.code.needs)}};
}

QJsonObject effectData(const ExportSource& source, const LookEffect& effect, GameValues& values) {
    const Look& look = effect.staged->look;
    const EffectEntry& entry = source.project.effects[effect.place];
    const Argument& width = look.effect->silhouetteWidth;
    QJsonArray parameters;
    QJsonObject tuned;
    QJsonObject buffers;
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        parameters << parameterData(parameter, parameter.name);
        tuned[parameter.name] = values.valueOf(look, index);
    }
    for (const Buffer& buffer : effect.buffers)
        buffers[buffer.name] = buffer.divisor;
    const int queue = look.effect->queue;
    return {{"name", effect.name},
            {"enabled", keyableValues(entry)["enabled"]},
            {"listed", entry.targets.kind != Targets::Kind::Everything},
            {"stage", effect.isOverlay         ? "overlay"
                      : queue < queue::effects ? "early"
                                               : "main"},
            {"reach", width.parameter < 0 ? width.number : width.factor},
            {"reachBy", width.parameter < 0 ? QString() : look.effect->parameters[width.parameter].name},
            {"buffers", buffers},
            {"values", tuned},
            {"parameters", parameters}};
}

} // namespace

QJsonObject stateData(const RenderState& state) {
    const BlendEquation& blend = state.blend.color;
    const char* blending = blend.op == BlendOp::Max                   ? "max"
                           : blend.source == BlendFactor::TargetColor ? "multiply"
                           : blend.target == BlendFactor::One         ? "add"
                           : blend == BlendEquation()                 ? "replace"
                                                                      : "alpha";
    return {{"blend", blending},
            {"cull", nameOf(state.cull)},
            {"depth", state.depthTest == Compare::Always    ? "always"
                      : state.depthTest == Compare::Greater ? "hidden"
                                                            : "visible"},
            {"bias", 0 - state.depthBias},
            {"writesColor", state.colorMask != 0},
            {"writesDepth", state.depthWrite}};
}

QJsonObject uniformData(const Linked& code, const shader::glsl::Listing& listing) {
    QJsonObject data;
    for (const auto& [symbol, text] : listing.items) {
        const auto* variable = std::get_if<shader::VariableRef>(&symbol);
        if (!variable || (*variable)->storage != shader::Variable::Storage::Uniform)
            continue;
        const Input* input = code.inputOf(*variable);
        data[listing.names.of(*variable)] = !input              ? (*variable)->name
                                            : input->tellsIfSet ? input->name + '?'
                                                                : input->name;
    }
    return data;
}

QJsonObject stackData(Planning& planning, const std::vector<LookEffect>& effects, GameValues& values,
                      const StepPrinter& print) {
    QJsonArray list;
    FileNames prefixes;
    for (const LookEffect& effect : effects) {
        const QString stem = prefixes.take(identifierOf(effect.name)).replace('-', '_');
        QJsonArray steps;
        planning.attempt(*effect.staged->look.effect, [&] {
            for (const LookStep& step : effect.steps) {
                QJsonObject data = stepData(effect, step);
                const QJsonObject code = print(step, stem + '_' + QString::number(steps.size() + 1) + '_');
                for (const QString& key : code.keys())
                    data[key] = code[key];
                steps << data;
            }
        });
        QJsonObject data = effectData(planning.source, effect, values);
        data["steps"] = steps;
        list << data;
    }
    return {{"duration", planning.source.project.timeline.duration}, {"effects", list}, {"images", values.imageData()}};
}

QByteArray formatted(const QJsonObject& data) {
    return formatJson(data, {"name", "enabled", "values", "kind"}).trimmed();
}

} // namespace limn::native
