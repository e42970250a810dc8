#pragma once

#include "core/stage/Stage.h"

// Where new objects go, so that each shows and has a fitting size whatever the scene's scale.

namespace limn {

/// On the ground where the camera looks, or to the right of what stands there.
SceneObject placeShape(const QString& shape, const Stage& stage, const Pose& pose, const Camera& camera);
/// Of the selection, or with none of everything. What is flat like a ground does not count.
Bounds subjectBounds(const Stage& stage, const Pose& pose, const QStringList& selection);
/// A plane under the subject, and well beyond it.
SceneObject placeGround(const Bounds& subject);
/// A studio backdrop under and behind the subject, as the camera sees it.
SceneObject placeSweep(const Bounds& subject, const Camera& camera);
/// Hills on both sides of the subject, which stands in the valley that runs toward the camera.
SceneObject placeTerrain(const Bounds& subject, const Camera& camera);
/// Between the camera and the subject, of which it hides about half.
SceneObject placeWall(const Bounds& subject, const Camera& camera);
/// Above the subject and to the camera's right, aimed at it, and strong enough to light it. If another lamp is
/// there, at the next free corner around the subject.
SceneObject placeLamp(LampType type, const Bounds& subject, const Camera& camera,
                      const std::vector<glm::dvec3>& others);

/// Moves a new model to the right of all that stands there, if it would overlap that. It then counts as standing.
void placeBeside(SceneObject& object, const std::shared_ptr<const Model>& model, Bounds& standing,
                 const Camera& camera);
/// A step to the camera's right that takes a copy clear of its original.
glm::dvec3 stepAside(const Bounds& original, const Stage& stage, const Pose& pose, const Camera& camera);
/// What an effect's `@added` and `@fit` hints ask for.
QJsonObject firstValues(const Effect& effect, const Bounds& subject);

/// The angles that turn -z to a direction, without roll.
glm::dvec3 rotationToward(const glm::dvec3& direction);

} // namespace limn
