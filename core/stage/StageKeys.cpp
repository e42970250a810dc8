#include "core/stage/StageKeys.h"

#include "core/project/CameraKeys.h"
#include "core/project/KeyedFields.h"

namespace limn {
namespace {

struct Placement {
    glm::dvec3 position, rotation, scale;

    glm::dmat4 at(const FieldCurves& curves, double seconds) const {
        Placement now = *this;
        playFields(curves, seconds, now);
        return placementMatrix(now.position, now.rotation, now.scale);
    }
};

struct Backdrop {
    Color background;
    std::optional<Color> backgroundTop;
};

template <class Entry, class Store>
void addPlacement(Animation& animation, Stage& stage, const Entry& entry, Store store) {
    FieldCurves curves = fieldCurves(entry, stage.diagnostics);
    animation.movesNodes = animation.movesNodes || !curves.empty();
    animation.add(std::move(curves),
                  [store, rest = Placement{entry.position, entry.rotation, entry.scale}](
                      const FieldCurves& own, Stage& played, double seconds) { store(played, rest.at(own, seconds)); });
}

void addLight(Animation& animation, Stage& stage, const Light& light, LookBuilder& looks) {
    QHash<QString, std::shared_ptr<const Panorama>> panoramas;
    for (const Key& key : readKeys(light.keys["panorama"]).value_or(Keys()))
        panoramas[key.value.toString()] = looks.panorama(key.value.toString());
    animation.add(fieldCurves(light, stage.diagnostics),
                  [panoramas](const FieldCurves& curves, Stage& played, double seconds) {
                      playFields(curves, seconds, played.light);
                      played.setPanorama(panoramas.value(played.light.panorama, played.panorama));
                  });
}

void addBackdrop(Animation& animation, Stage& stage, const Project& project) {
    animation.add(fieldCurves(project, stage.diagnostics),
                  [rest = Backdrop{project.background, project.backgroundTop}](const FieldCurves& curves, Stage& played,
                                                                               double seconds) {
                      Backdrop now = rest;
                      playFields(curves, seconds, now);
                      played.setBackground(now.background, now.backgroundTop);
                  });
}

} // namespace

void addObjectKeys(Animation& animation, Stage& stage, const SceneObject& object, size_t index) {
    addPlacement(animation, stage, object,
                 [index](Stage& played, const glm::dmat4& matrix) { played.placements[index] = matrix; });
}

void addPartKeys(Animation& animation, Stage& stage, const PartEntry& part, size_t index) {
    addPlacement(animation, stage, part,
                 [index](Stage& played, const glm::dmat4& matrix) { played.nodeMoves[index].matrix = matrix; });
}

void addMaterialKeys(Animation& animation, ValueCurves curves, size_t index) {
    const auto play = [index](const ValueCurves& own, Stage& played, double seconds) {
        playValues(own, seconds, played.materials[index].look);
    };
    if (!curves.empty())
        animation.ofMaterials[index] = curves;
    animation.add(std::move(curves), play);
}

void addEffectKeys(Animation& animation, Stage& stage, const EffectEntry& entry, ValueCurves curves, size_t index) {
    if (!curves.empty())
        animation.ofEffects[index] = curves;
    animation.add(std::move(curves), [index](const ValueCurves& own, Stage& played, double seconds) {
        playValues(own, seconds, played.effects[index].look);
    });
    animation.add(fieldCurves(entry, stage.diagnostics),
                  [index](const FieldCurves& own, Stage& played, double seconds) {
                      playField(own[0].curve, seconds, played.effects[index].enabled);
                  });
}

void addSurroundingKeys(Animation& animation, Stage& stage, const Project& project, LookBuilder& looks) {
    // A view is made from a camera apart from the stage, by `cameraAt`.
    if (project.camera)
        fieldCurves(*project.camera, stage.diagnostics, checkCameraValue);
    for (const auto& entry : project.cameras)
        fieldCurves(entry.second, stage.diagnostics, checkCameraValue);
    addLight(animation, stage, project.light, looks);
    addBackdrop(animation, stage, project);
}

} // namespace limn
