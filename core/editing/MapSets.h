#pragma once

#include "core/effect/MapValue.h"
#include "core/effect/Parameter.h"

#include <map>

namespace limn {

/// The images that together describe one material, told apart by how their names end; see resources/maps.json.
struct MapSet {
    QStringList words;                ///< What their names share, in lower case.
    std::map<QString, MapValue> maps; ///< By kind. The options say where in the image its numbers are.

    /// Whether the name ends in that of this material.
    bool isFor(const QString& material) const;
    /// What the texture parameter takes from the set, if anything.
    std::optional<MapValue> mapFor(const Parameter& parameter) const;
};

/// The images among the paths, and those in the folders among them, two levels deep.
QStringList imagesIn(const QStringList& paths);
/// The largest set first. Each of `ownKinds` is also an ending.
std::vector<MapSet> findMapSets(const QStringList& images, const QStringList& ownKinds = {});
/// For an image that the user put into this very parameter: with the options that its name calls for.
MapValue mapFromFile(const Parameter& parameter, const QString& path);
/// The value at which a map's multiplier changes nothing. A color keeps its alpha.
QJsonValue neutralValue(const Parameter& map, const Parameter& multiplier, double alpha);

} // namespace limn
