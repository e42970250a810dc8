#pragma once

#include "core/base/Image.h"
#include "core/base/UvMapping.h"
#include "core/scene/LampType.h"
#include "core/scene/Mesh.h"

#include <QJsonObject>

#include <algorithm>
#include <memory>
#include <optional>

namespace limn {

struct ModelNode {
    QString name; ///< Without `/`, and unlike its siblings'. Empty for an instance.
    int parent = -1;
    int mesh = -1;
    glm::mat4 transform{1};
    std::vector<float> morphWeights; ///< At rest, in place of the mesh's own.
    bool hidden = false;             ///< Its file does not show its mesh. That says nothing of its children.

    /// One of the nodes that together are what their parent shows, such as copies of a mesh. They follow it directly,
    /// and go by its name. The last may have children, which count as the parent's.
    bool isInstance() const { return parent >= 0 && name.isEmpty(); }
};

struct ModelImage {
    /// What the stored pixels are, where a parameter cannot take them as they are.
    enum class Content : quint8 {
        Plain,
        Bumps,      ///< A normal map, or heights if it is gray.
        Glossiness, ///< One minus roughness.
        InRed,      ///< One number, in this channel alone.
        InGreen,
        InBlue,
        InAlpha
    };

    QString path;       ///< Of the file; for an embedded image, a name for messages.
    QByteArray encoded; ///< An embedded image, until it is decoded.
    Content content = Content::Plain;
    std::shared_ptr<const Image> image;
};

/// Values under the names of glTF's metallic-roughness model, for any material file that has such parameters.
struct ModelMaterial {
    struct Map {
        QString parameter;
        int image = 0;
        Texture::Sampling sampling;
        UvMapping mapping;
        bool apart = false; ///< The mapping that the values state is not this one.
    };

    QString name;
    QJsonObject values;
    std::vector<Map> maps;
    QString effect; ///< The built-in material that draws it. Empty for the default.
    std::optional<int> queue;

    /// Null if the parameter has none.
    const Map* map(const QString& parameter) const {
        const auto found = std::ranges::find(maps, parameter, &Map::parameter);
        return found == maps.end() ? nullptr : &*found;
    }
};

/// The keys of one property of one node.
struct Track {
    enum class Property : quint8 { Position, Rotation, Scale, MorphWeights };
    /// A key of a spline holds its incoming slope, its value and its outgoing slope. Slopes are per second.
    enum class Interpolation : quint8 { Linear, Step, Spline };

    int node = 0;
    Property property = Property::Position;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> seconds;
    std::vector<float> values; ///< The same count for each key. A rotation is x, y, z, w.
};

struct Clip {
    QString name;
    double seconds = 0;
    std::vector<Track> tracks; ///< Those of one node stand together.
};

/// Another set of materials for the same meshes.
struct Variant {
    QString name;
    std::vector<int> materials; ///< For each `Section::choice`; -1 keeps the section's own.
};

/// In the units of a project's `Lamp`.
struct ModelLamp {
    int node = 0;
    LampType type = LampType::Point;
    glm::dvec3 color{1}; ///< Linear.
    double intensity = 1;
    double range = 0;
    double innerAngle = 0;
    double outerAngle = 0;
};

/// An imported file or a shape: y up, in meters. Immutable once shared.
struct Model {
    /// Each before its children. The first stands for the object itself, and has no name of its own.
    std::vector<ModelNode> nodes;
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<ModelMaterial> materials;
    std::vector<ModelImage> images;
    std::vector<Clip> clips;
    QStringList leftOut; ///< What the file holds and a baked copy lacks, such as "cameras" or "lights".
    std::vector<Variant> variants;
    std::vector<ModelLamp> lamps;

    /// The section's own, unless a variant of this name has another for it.
    const ModelMaterial& materialOf(const Section& section, const QString& variant) const {
        const auto found = std::ranges::find(variants, variant, &Variant::name);
        const int other = found == variants.end() || section.choice < 0 ? -1 : found->materials[section.choice];
        return materials[other < 0 ? section.material : other];
    }
};

} // namespace limn
