#pragma once

#include "core/base/Color.h"
#include "core/base/Json.h"
#include "core/scene/LampType.h"

#include <QStringList>

#include <map>
#include <optional>
#include <vector>

// Every entry keeps the JSON that it was read from, so that unknown keys and wrong values survive a save.
// Paths are absolute here, and relative in files. An entry's `keys` hold, by name, the keys that stand for its fields;
// such a field itself has the value of its first key. See Keys.h.

namespace limn {

/// How a camera gets from one key of its position to the next.
enum class CameraPath { Straight, Orbit };

struct Camera {
    JsonSource source;
    glm::dvec3 position{3, 2, 5};
    glm::dvec3 target{0, 0, 0};
    double fov = 45; ///< Vertical, in degrees.
    bool orthographic = false;
    double height = 4;   ///< Of an orthographic view, in world units.
    double aperture = 0; ///< The diameter of the lens, in world units.
    double focus = 0;    ///< The distance that is sharp, or 0 for the target's.
    double shutter = 0;  ///< The seconds that it stays open.
    CameraPath path = CameraPath::Straight;
    QJsonObject keys;

    bool operator==(const Camera&) const = default;
};

enum class ToneCurve { Soft, Neutral, Agx };

struct Light {
    JsonSource source;
    double azimuth = -35;  ///< Degrees about y, from +z toward +x.
    double elevation = 50; ///< Degrees above the horizon.
    Color sunColor{{1, 0.96, 0.9, 1}};
    double sunIntensity = 0.85; ///< 1 lights a white surface that faces the sun to white.
    double sunSize = 0;         ///< Its angular diameter, in degrees.
    bool shadows = false;
    double shadowSoftness = 0.4;
    bool transparentShadows = false; ///< Surfaces that blend by their alpha cast some too. Glass always does.
    Color skyColor{{0.8, 0.87, 1, 1}};
    Color groundColor{{0.48, 0.44, 0.4, 1}};
    double ambientIntensity = 0.5;
    bool ambientShadows = false; ///< The sky or the panorama casts shadows in a refined image.
    QString panorama; ///< Lights the scene in place of the sky and ground colors; see also BuiltInPanoramas.h.
    double panoramaRotation = 0; ///< Degrees about y.
    bool showPanorama = false;   ///< In place of the background.
    double panoramaBlur = 0;
    double occlusion = 0; ///< The strength of ambient occlusion.
    double occlusionRadius = 0.5;
    double exposure = 0; ///< In stops.
    bool toneMapping = false;
    ToneCurve toneCurve = ToneCurve::Soft;
    bool dither = false;
    QJsonObject keys;

    bool operator==(const Light&) const = default;
};

struct Lamp {
    JsonSource source;
    LampType type = LampType::Point;
    Color color{{1, 1, 1, 1}};
    double intensity = 1;   ///< 1 lights a matte white surface that faces it, 1 m away, to white.
    double range = 0;       ///< Its light has faded out here. 0 is endless.
    double innerAngle = 30; ///< Degrees from a spot's axis.
    double outerAngle = 45;
    bool shadows = true;
    double softness = 0.4;
    double size = 0; ///< Its diameter in world units; for a directional lamp, in degrees.
    QJsonObject keys;

    bool operator==(const Lamp&) const = default;
};

struct Timeline {
    JsonSource source;
    double time = 0; ///< Where the editor's playhead stands, in seconds.
    double duration = 5;
    bool loop = true;
    double fps = 30;          ///< The frames that the editor snaps to, and that an export draws.
    double aspect = 16.0 / 9; ///< Width over height of the frame that the editor's guide marks, and that it exports.
    /// The editor plays only from the one to the other.
    std::optional<double> loopStart;
    std::optional<double> loopEnd;

    /// `fps`, or the default in place of a wrong one.
    double frameRate() const;
    /// Likewise for `aspect`.
    double frameAspect() const;
    /// What the editor plays, in seconds.
    std::pair<double, double> playedRange() const;
    bool operator==(const Timeline&) const = default;
};

struct MaterialEntry {
    JsonSource source;
    QString name; ///< Of a shared material.
    QString use;  ///< The shared material that replaces this entry.
    QString effect;
    QJsonObject values;
    bool inherit = false; ///< What `values` leaves out comes from the model's own material.
    std::optional<int> queue;
    QJsonObject setAside; ///< Values for which `effect` has no parameter, kept for a change back to one that has.

    QString effectOrDefault() const;
    bool operator==(const MaterialEntry&) const = default;
};

/// A material on a node inside a model, or on one slot of a node.
struct Assignment {
    JsonSource source;
    QString node;
    std::optional<int> slot;
    MaterialEntry material;

    bool operator==(const Assignment&) const = default;
};

struct SceneObject {
    JsonSource source;
    QString name;
    QString model;
    QString shape;
    QString clip;
    QString variant; ///< Of the model's materials.
    glm::dvec3 position{0};
    glm::dvec3 rotation{0}; ///< Degrees about the fixed x, y and z axes, in that order.
    glm::dvec3 scale{1};
    std::optional<MaterialEntry> material;
    std::vector<SceneObject> children;
    double clipSpeed = 1;
    double clipOffset = 0; ///< Where the clip stands at time 0, in its own seconds.
    bool clipLoop = true;
    std::optional<Lamp> light;
    bool lights = false; ///< The model's own lamps shine.
    QJsonObject keys;

    bool operator==(const SceneObject&) const = default;
};

/// Moves a node of a model in its own space, on top of its rest pose or clip.
struct PartEntry {
    JsonSource source;
    QString node;
    glm::dvec3 position{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    QJsonObject keys;

    bool operator==(const PartEntry&) const = default;
};

struct Targets {
    enum class Kind { Everything, Selection, Listed };

    Kind kind = Kind::Everything;
    QStringList paths; ///< Like `exclude` and the selection, they may name materials; see `materialTarget`.

    bool operator==(const Targets&) const = default;
};

struct EffectEntry {
    JsonSource source;
    QString effect; ///< A built-in id, or a file's path.
    QString name;
    bool enabled = true;
    bool screen = false; ///< Runs a Unity shader over the image.
    Targets targets;
    QStringList exclude;
    QJsonObject values;
    QJsonObject keys;

    QString displayName() const;
    bool operator==(const EffectEntry&) const = default;
};

/// A project's look, kept under a name.
struct Snapshot {
    JsonSource source;
    QString name;
    Color background;
    std::optional<Color> backgroundTop;
    Light light;
    QStringList objects; ///< The paths of all that there were.
    std::vector<MaterialEntry> materials;
    std::vector<Assignment> assignments; ///< The objects' own materials too.
    std::vector<EffectEntry> effects;
    QJsonObject keys;

    bool operator==(const Snapshot&) const = default;
};

struct Project {
    JsonSource source;
    Color background{{0x20 / 255.0, 0x24 / 255.0, 0x2b / 255.0, 1}};
    std::optional<Color> backgroundTop; ///< Makes the background a gradient.
    std::optional<Camera> camera;
    Light light;
    Timeline timeline;
    std::vector<SceneObject> objects;
    std::vector<MaterialEntry> materials;
    std::vector<Assignment> assignments;
    QStringList hidden;
    QStringList selection;
    std::vector<EffectEntry> effects;
    std::map<QString, Camera> cameras; ///< For shots, apart from the view that one works in.
    std::vector<PartEntry> parts;
    std::vector<Snapshot> snapshots;
    QJsonObject keys;

    bool operator==(const Project&) const = default;
};

struct Preset {
    JsonSource source;
    QString name;
    std::vector<EffectEntry> effects;
    std::optional<MaterialEntry> material;
    /// The user's own shaders and textures, as base64 by relative path.
    QJsonObject files;
    std::vector<MaterialEntry> materials; ///< Each for the surfaces whose own material has its `name`.
    QJsonObject light;                    ///< The fields of the light that it sets, as a file has them.
    std::optional<Color> background;
    std::optional<Color> backgroundTop;
    QJsonObject keys;

    bool operator==(const Preset&) const = default;
};

} // namespace limn
