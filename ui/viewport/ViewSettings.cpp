#include "ui/viewport/ViewSettings.h"

#include "core/effect/Hints.h"
#include "core/effect/SurfaceMembers.h"
#include "core/stage/Targeting.h"

namespace limn {
namespace {

StagedEffect gridFor(Assets& assets, const Camera& camera) {
    const double extent =
        std::max(camera.orthographic ? camera.height : glm::distance(camera.position, camera.target), 1e-6);
    StagedEffect grid = engineEffect("grid.glsl", assets);
    grid.underlay = true;
    grid.look.set("spacing", glm::dvec4(std::pow(10, std::floor(std::log10(extent / 3)))));
    grid.look.set("center", {camera.target, 0});
    grid.look.set("reach", glm::dvec4(2.5 * extent));
    return grid;
}

void showMember(Look& inspector, int place) {
    const shader::Variable& member = *surfaceMembers()[place];
    const bool isColor = hintIn(member.documentation, "color").has_value();
    const QStringList ends = hintIn(member.documentation, "range").value_or(isColor ? "0, 1" : "-1, 1").split(',');
    inspector.set("member", glm::dvec4(place));
    inspector.set("memberRange", {ends[0].toDouble(), ends[1].toDouble(), 0, 0});
    inspector.set("isColor", glm::dvec4(isColor));
}

Inspection inspectionFor(Workspace& workspace, const Stage& stage, const ViewSettings& settings, const Camera& camera) {
    static const QStringList ofAnEffect{"stencil", "distance", "buffer"};
    Inspection inspection{engineEffect("inspect.glsl", workspace.assets())};
    const QString choice = inspectionChoices(workspace.assets())[settings.shown];
    const Bounds bounds = stage.bounds(*stage.poseAt(workspace.project().timeline.time));
    const double middle = glm::dot(glm::dvec3(bounds.center()) - camera.position, cameraAxes(camera)[2]);
    inspection.inspector.look.set("shown", glm::dvec4(settings.shown));
    inspection.inspector.look.set("depthRange",
                                  {std::max(middle - bounds.radius(), 0.0), middle + bounds.radius(), 0, 0});
    if (choice == "surface")
        showMember(inspection.inspector.look, settings.buffer);
    else
        inspection.buffer = settings.buffer;
    if (ofAnEffect.contains(choice))
        inspection.effect = workspace.currentEffect();
    return inspection;
}

} // namespace

QStringList inspectionChoices(Assets& assets) {
    const auto effect = engineEffect("inspect.glsl", assets).look.effect;
    return effect->parameters[effect->parameterIndex("shown")].choices;
}

PlanOptions editorPlanOptions(Workspace& workspace, const Stage& stage, const ViewSettings& settings,
                              const Camera& camera) {
    PlanOptions options{.waits = false};
    if (settings.shown >= 0) {
        options.inspection = inspectionFor(workspace, stage, settings, camera);
        return options;
    }
    if (settings.grid)
        options.overlays.push_back(gridFor(workspace.assets(), camera));
    if (settings.highlight && std::ranges::none_of(stage.effects, [](const StagedEffect& each) {
            return each.followsSelection && each.draws();
        })) {
        StagedEffect& highlight = options.overlays.emplace_back(engineEffect("highlight.glsl", workspace.assets()));
        highlight.everything = false;
        highlight.followsSelection = true;
        aimEffect(highlight, stage, workspace.project().selection);
    }
    return options;
}

QString describeReadout(const QString& choice, const glm::vec4& raw, const Scene& scene) {
    const auto numbers = [&](int count) {
        QStringList parts;
        for (int i = 0; i < count; ++i)
            parts << QString::number(raw[i], 'f', 3);
        return parts.join("  ");
    };
    if (choice == "buffer")
        return numbers(4);
    if (choice == "stencil")
        return raw.a > 0 ? tr("marked") : tr("not marked");
    if (raw.a == 0)
        return tr("nothing");
    if (choice == "ids") {
        const auto id = size_t(raw.x + 1024 * raw.y);
        return QString::number(id) + "  " + (id - 1 < scene.nodes.size() ? scene.nodes[id - 1].path : QString());
    }
    if (choice == "distance" && raw.z > 0)
        return tr("inside");
    if (choice == "distance" || choice == "edges")
        return tr("%1 px").arg(raw.x, 0, 'f', 2);
    if (choice == "surface" && raw.x == raw.y && raw.y == raw.z)
        return numbers(1);
    return choice == "depth" ? QString::number(raw.x, 'g', 4) : numbers(3);
}

} // namespace limn
