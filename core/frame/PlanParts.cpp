#include "core/frame/PlanParts.h"

#include "core/frame/Lighting.h"

namespace limn {

std::vector<NamedValue> frameValues(const FramePlan& plan) {
    const View& view = plan.view;
    std::vector<NamedValue> values = lightValues(plan);
    values.insert(values.end(), {{"view", view.worldToEye},
                                 {"projection", view.projection},
                                 {"eye", view.eye},
                                 {"right", view.right},
                                 {"up", view.up},
                                 {"forward", view.forward},
                                 {"nearPlane", view.nearPlane},
                                 {"farPlane", view.farPlane},
                                 {"pixelSpan", view.pixelSpan},
                                 {"pixelScale", view.pixelScale},
                                 {"size", glm::vec2(view.size)},
                                 {"regionOrigin", glm::vec2(view.region.origin)},
                                 {"regionSize", glm::vec2(view.region.size)},
                                 {"limnAxisPixel", glm::vec2(view.size) / 2.0F + view.shift},
                                 {"time", plan.seconds},
                                 {"orthographic", double(view.orthographic)},
                                 {"samples", double(view.samples)}});
    return values;
}

Instance instanceOf(const FramePlan& plan, int part) {
    const int node = plan.stage->scene->parts[part].node;
    const Pose& pose = *plan.pose;
    return {.rows = glm::mat3x4(glm::transpose(pose.meshToWorld[node])),
            .id = plan.stage->idOf(part),
            .deformationStart = float(pose.deformationStart[node]),
            .handedness = isMirrored(pose.meshToWorld[node]) ? -1.0F : 1.0F,
            .fromEye = {pose.meshOrigins[node] - plan.view.origin, 1}};
}

Features featuresOf(const Mesh& mesh) {
    return Features()
        .setFlag(MeshFeature::Skinned, !mesh.joints.empty())
        .setFlag(MeshFeature::Morphed, !mesh.morphs.empty())
        .setFlag(MeshFeature::Colors, !mesh.colors.empty())
        .setFlag(MeshFeature::Tangents, !mesh.tangents.empty());
}

} // namespace limn
