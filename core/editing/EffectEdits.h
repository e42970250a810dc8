#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// Inserts the entry under a name that no other has.
void insertEffect(Project& project, int index, EffectEntry entry);
/// What an effect is added on: everything, unless it would then show nothing.
Targets firstTargets(const Project& project, const Effect* effect);
void moveEffect(Project& project, int from, int to);

/// Makes a node a target of an effect, or not. An effect that followed the selection is pinned to it first.
void setTarget(Project& project, const Scene& scene, int effect, int node, bool isTarget);

/// The parameter that a click on a surface sets, or -1.
int pointParameter(const Look& look);
/// Puts the effect's point at a place, and its moments at a time.
void placePoint(EffectEntry& entry, const Look& look, const glm::vec3& place, double seconds);

/// Those of the values that suit a parameter of the effect.
QJsonObject valuesFor(const Effect& effect, const QJsonObject& values);
/// A material with another effect. Its values that do not suit that one are set aside, and those set aside earlier
/// come back if they do. `old` is null for a model's own material, and `effect` for a file with errors.
MaterialEntry withEffect(const MaterialEntry* old, const QString& reference, const Effect* effect);

/// Plays a clip of an object's model, or none for -1. The timeline takes the clip's length, so that it loops without
/// a jump, but only from a length that nobody chose: the default, or that of the clip before.
void chooseClip(Project& project, const Scene& scene, int object, int clip);
/// As the timeline's duration.
double durationOf(const Clip& clip);

} // namespace limn
