#include "core/stage/StageLamps.h"

#include "core/base/Limits.h"
#include "core/project/KeyedFields.h"

namespace limn {
namespace {

Lamp lampOf(const ModelLamp& own) {
    return {.type = own.type,
            .color = Color::fromLinear({glm::clamp(own.color, 0.0, 1e4), 1}),
            .intensity = own.intensity,
            .range = own.range,
            .innerAngle = own.innerAngle,
            .outerAngle = own.outerAngle};
}

/// False if it does not shine.
bool add(Stage& stage, StagedLamp lamp, const JsonSource& where) {
    if (stage.hiddenNodes[lamp.node])
        return false;
    if (stage.lamps.size() == limits::lamps) {
        stage.diagnostics.warning(where.file, where.line(),
                                  tr("lamps beyond the limit of %1 give no light").arg(limits::lamps));
        return false;
    }
    stage.lamps.push_back(std::move(lamp));
    return true;
}

} // namespace

void addLamps(Animation& animation, Stage& stage, const std::vector<const SceneObject*>& objects) {
    for (size_t seed = 0; seed < objects.size(); ++seed) {
        const SceneObject& object = *objects[seed];
        const int root = stage.scene->objectNodes[seed];
        if (object.light) {
            FieldCurves curves = fieldCurves(*object.light, stage.diagnostics);
            const auto play = [index = stage.lamps.size()](const FieldCurves& own, Stage& played, double seconds) {
                playFields(own, seconds, played.lamps[index].values);
            };
            if (add(stage, {root, *object.light}, object.source))
                animation.add(std::move(curves), play);
        }
        if (const auto& model = stage.scene->seeds[seed].model; model && object.lights)
            for (const ModelLamp& own : model->lamps)
                add(stage, {root + own.node, lampOf(own), true}, object.source);
    }
}

} // namespace limn
