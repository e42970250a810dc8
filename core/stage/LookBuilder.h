#pragma once

#include "core/project/Project.h"
#include "core/stage/Animation.h"
#include "core/stage/Assets.h"

namespace limn {

/// Turns a project's entries into looks, and collects the files and problems met on the way.
class LookBuilder {
public:
    LookBuilder(Assets& assets, QSet<QString>& files, Diagnostics& diagnostics)
        : m_assets(assets), m_files(files), m_diagnostics(diagnostics) {}

    Look effect(const EffectEntry& entry);
    /// Without an entry, or with a broken one, this is the model's own material.
    Look material(const MaterialEntry* entry, const Model& model, const ModelMaterial& own);
    /// The keys of the look that was built last.
    ValueCurves takeCurves() { return std::exchange(m_curves, {}); }
    /// Of a file, or a built-in one. Null for an empty name, or after a problem.
    std::shared_ptr<const Panorama> panorama(const QString& name);
    void note(const QStringList& files, const Diagnostics& diagnostics);

private:
    Look defaults(const QString& reference, const JsonSource& entry);
    Texture texture(const Effect& effect, const Parameter& parameter, const QJsonValue& json, const Texture& inherited);
    void apply(Look& look, const QJsonObject& values, const JsonSource& where);
    void applyKeys(Look& look, int index, const QJsonValue& written, const JsonSource& where);

    Assets& m_assets;
    QSet<QString>& m_files;
    Diagnostics& m_diagnostics;
    ValueCurves m_curves;
};

} // namespace limn
