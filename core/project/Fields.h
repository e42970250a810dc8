#pragma once

#include "core/project/JsonFields.h"

// The keys of each entry in a file. Reading, writing, keying and the timeline all follow from these tables.
// If an entry has `keys`, they can stand for any of its `fields`, unless `keyableFields` names only some.

namespace limn {

template <class T>
concept Placed = requires(T entry) {
    entry.scale;
};

template <class T>
concept HasBackdrop = requires(T entry) {
    entry.backgroundTop;
};

template <class Visitor, class T>
void keyableFields(Visitor& field, T& entry) {
    fields(field, entry);
}

template <class Visitor, Placed T>
void keyableFields(Visitor& field, T& entry) {
    field("position", entry.position);
    field("rotation", entry.rotation);
    field("scale", entry.scale);
}

template <class Visitor, HasBackdrop T>
void keyableFields(Visitor& field, T& entry) {
    field("background", entry.background);
    field("backgroundTop", entry.backgroundTop);
}

template <class Visitor>
void keyableFields(Visitor& field, EffectEntry& entry) {
    field("enabled", entry.enabled);
}

template <class Visitor>
void fields(Visitor& field, Camera& camera) {
    field("position", camera.position);
    field("target", camera.target);
    field("fov", camera.fov);
    field("projection", json::Switch{camera.orthographic, "perspective", "orthographic"});
    field("height", camera.height);
    field("aperture", camera.aperture);
    field("focus", camera.focus);
    field("shutter", camera.shutter);
    field("path", camera.path);
}

template <class Visitor>
void fields(Visitor& field, Light& light) {
    field("azimuth", light.azimuth);
    field("elevation", light.elevation);
    field("sunColor", light.sunColor);
    field("sunIntensity", light.sunIntensity);
    field("sunSize", light.sunSize);
    field("shadows", light.shadows);
    field("shadowSoftness", light.shadowSoftness);
    field("transparentShadows", light.transparentShadows);
    field("skyColor", light.skyColor);
    field("groundColor", light.groundColor);
    field("ambientIntensity", light.ambientIntensity);
    field("ambientShadows", light.ambientShadows);
    field("panorama", light.panorama);
    field("panoramaRotation", light.panoramaRotation);
    field("showPanorama", light.showPanorama);
    field("panoramaBlur", light.panoramaBlur);
    field("occlusion", light.occlusion);
    field("occlusionRadius", light.occlusionRadius);
    field("exposure", light.exposure);
    field("toneMapping", light.toneMapping);
    field("toneCurve", light.toneCurve);
    field("dither", light.dither);
}

template <class Visitor>
void fields(Visitor& field, Lamp& lamp) {
    field("type", lamp.type);
    field("color", lamp.color);
    field("intensity", lamp.intensity);
    field("range", lamp.range);
    field("innerAngle", lamp.innerAngle);
    field("outerAngle", lamp.outerAngle);
    field("shadows", lamp.shadows);
    field("softness", lamp.softness);
    field("size", lamp.size);
}

template <class Visitor>
void fields(Visitor& field, Timeline& timeline) {
    field("time", timeline.time);
    field("duration", timeline.duration);
    field("loop", timeline.loop);
    field("fps", timeline.fps);
    field("aspect", timeline.aspect);
    field("loopStart", timeline.loopStart);
    field("loopEnd", timeline.loopEnd);
}

template <class Visitor>
void fields(Visitor& field, MaterialEntry& material) {
    field("name", material.name);
    field("use", material.use);
    field("effect", material.effect);
    field("values", material.values);
    field("inherit", material.inherit);
    field("queue", material.queue);
    field("setAside", material.setAside);
}

template <class Visitor>
void fields(Visitor& field, Assignment& assignment) {
    field("node", assignment.node);
    field("slot", assignment.slot);
    field("material", assignment.material);
}

template <class Visitor>
void fields(Visitor& field, SceneObject& object) {
    field("name", object.name);
    field("model", object.model);
    field("shape", object.shape);
    field("clip", object.clip);
    field("variant", object.variant);
    field("clipSpeed", object.clipSpeed);
    field("clipOffset", object.clipOffset);
    field("clipLoop", object.clipLoop);
    keyableFields(field, object);
    field("light", object.light);
    field("lights", object.lights);
    field("material", object.material);
    field("children", object.children);
}

template <class Visitor>
void fields(Visitor& field, PartEntry& part) {
    field("node", part.node);
    keyableFields(field, part);
}

template <class Visitor>
void fields(Visitor& field, EffectEntry& entry) {
    field("effect", entry.effect);
    field("name", entry.name);
    keyableFields(field, entry);
    field("screen", entry.screen);
    field("targets", entry.targets);
    field("exclude", json::TargetList{entry.exclude});
    field("values", entry.values);
}

template <class Visitor>
void fields(Visitor& field, Snapshot& snapshot) {
    field("name", snapshot.name);
    keyableFields(field, snapshot);
    field("light", snapshot.light);
    field("objects", snapshot.objects);
    field("materials", snapshot.materials);
    field("assignments", snapshot.assignments);
    field("effects", snapshot.effects);
}

template <class Visitor>
void fields(Visitor& field, Project& project) {
    keyableFields(field, project);
    field("camera", project.camera);
    field("cameras", project.cameras);
    field("light", project.light);
    field("timeline", project.timeline);
    field("objects", project.objects);
    field("parts", project.parts);
    field("materials", project.materials);
    field("assignments", project.assignments);
    field("hidden", project.hidden);
    field("selection", json::TargetList{project.selection});
    field("effects", project.effects);
    field("snapshots", project.snapshots);
}

template <class Visitor>
void fields(Visitor& field, Preset& preset) {
    field("name", preset.name);
    field("effects", preset.effects);
    field("material", preset.material);
    field("materials", preset.materials);
    field("light", preset.light);
    keyableFields(field, preset);
    field("files", preset.files);
}

} // namespace limn
