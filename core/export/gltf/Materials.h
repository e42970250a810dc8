#pragma once

#include "core/export/ExportSource.h"

namespace limn {

/// Turns the stage's materials into those that a glTF can hold, and warns of what it cannot.
class GltfMaterials {
public:
    GltfMaterials(const ExportSource& source, Diagnostics& diagnostics);

    /// Returns its place in `list`.
    int add(int material, const QString& name);

    std::vector<ModelMaterial> list;
    std::vector<ModelImage> images;

private:
    void addMap(ModelMaterial& material, const QString& parameter, const Value& value);
    void warnOfLosses(int material, const ModelMaterial& written, bool isLit);

    const ExportSource& m_source;
    Diagnostics& m_diagnostics;
    std::shared_ptr<const Effect> m_usual; ///< The default material, whose parameters are glTF's.
    std::map<int, int> m_places;
};

} // namespace limn
