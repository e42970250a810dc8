#pragma once

#include "core/project/Keys.h"
#include "core/stage/Stage.h"

namespace limn {

/// Inserts the entry under a name that no other has.
void insertEffect(Project& project, int index, EffectEntry entry);
/// What an effect is added on: everything, unless it would then show nothing.
Targets firstTargets(const Project& project, const Effect* effect);
void moveEffect(Project& project, int from, int to);

/// Makes a node a target of an effect, or not. An effect that followed the selection is pinned to it first.
void setTarget(Project& project, const Scene& scene, int effect, int node, bool isTarget);

/// The same for the part's material, wherever it shows.
void setMaterialTarget(Project& project, const Scene& scene, int effect, const Part& part, bool isTarget);

/// The parameter that a click on a surface sets, or -1.
int pointParameter(const Look& look);
/// Puts the effect's point at a place, and its moments at a time.
void placePoint(EffectEntry& entry, const Look& look, const glm::vec3& place, const Keying& keying);

/// Sets one of an effect's or a material's values, or a key of it.
void setValue(QJsonObject& values, const QString& name, const QJsonValue& value, const Keying& keying);
/// Adds a key with the value of that moment or takes the one there away, or leaves that value in place of all keys.
/// `unwritten` is the value in force while `values` has none.
void commandKeys(QJsonObject& values, const Parameter& parameter, KeyCommand command, const glm::dvec4& unwritten,
                 double seconds);
/// A value as a file would hold it at that time. Undefined in place of wrong keys.
QJsonValue valueAt(const QJsonValue& written, const Parameter& parameter, double seconds);
void setEnabled(EffectEntry& entry, bool enabled, const Keying& keying);

/// Those of the values that suit a parameter of the effect.
QJsonObject valuesFor(const Effect& effect, const QJsonObject& values);
/// A material with another effect. Its values that do not suit that one are set aside, and those set aside earlier
/// come back if they do. `old` is null for a model's own material, and `effect` for a file with errors.
MaterialEntry withEffect(const MaterialEntry* old, const QString& reference, const Effect* effect);

/// Removes the value of that name from each effect and material that has no such parameter.
void dropStrayValue(Project& project, Assets& assets, const QString& name);

/// Plays a clip of an object's model, or none for -1. The timeline takes the clip's length, so that it loops without
/// a jump, but only from a length that nobody chose: the default, or that of the clip before.
void chooseClip(Project& project, const Scene& scene, int object, int clip);
/// As the timeline's duration.
double durationOf(const Clip& clip);

} // namespace limn
