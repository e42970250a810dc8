#pragma once

#include "core/export/bake/Baker.h"

namespace limn {

/// Turns the stage's materials into those that a glTF can hold, and warns of what it cannot.
class GltfMaterials {
public:
    /// Unless it `bakes`, each material is written by its parameters.
    GltfMaterials(const ExportSource& source, bool bakes, Diagnostics& diagnostics);

    /// Returns the place in `list` of the part's material.
    int add(int part, const QString& name);
    /// The same for one that has nothing but a name.
    int addName(const QString& name);
    bool isBaked(int place) const { return m_meshes.contains(place); }
    /// The section as a material's baked maps need it. Null if the model's own will do.
    std::shared_ptr<const Mesh> meshFor(int place) const { return m_meshes.value(place); }

    std::vector<ModelMaterial> list;
    std::vector<ModelImage> images;

private:
    int addBaked(const std::shared_ptr<const bake::Maps>& maps, const QString& name);
    int addByParameters(int material, const QString& name);
    void addMap(ModelMaterial& material, const QString& parameter, const Value& value);
    void warnOfLosses(int material, const ModelMaterial& written);

    const ExportSource& m_source;
    Diagnostics& m_diagnostics;
    std::map<int, int> m_places;
    std::optional<bake::Baker> m_baker;
    std::map<std::shared_ptr<const bake::Maps>, int> m_bakedPlaces;
    QHash<int, std::shared_ptr<const Mesh>> m_meshes;
};

} // namespace limn
