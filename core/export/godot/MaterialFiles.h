#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/native/GameValues.h"
#include "core/export/native/Materials.h"

namespace limn::godot {

/// The folder `materials`.
class MaterialFiles {
public:
    explicit MaterialFiles(native::Planning& planning) : m_planning(planning), m_values(planning) {}

    void add(const native::NativeMaterial& material);
    ExportFiles finish();

    /// For each material that has keys: each keyed uniform with its keys and how they mix.
    QJsonObject keys;

private:
    struct Resource;

    QString addShader(const QString& name, const QString& text);
    QString textureOf(Resource& resource, const native::Input& input);
    QString propertiesOf(Resource& resource, const native::NativeMaterial& material, const native::MaterialDraw& draw);

    native::Planning& m_planning;
    native::GameValues m_values;
    native::FileNames m_shaderNames;
    QHash<QString, QString> m_shaders; ///< Their files, by their texts.
    ExportFiles m_files;
};

/// Each with the settings by which Godot imports it unchanged. `folder` ends in a slash.
ExportFiles imageFiles(const native::GameValues& values, const QString& folder);

} // namespace limn::godot
