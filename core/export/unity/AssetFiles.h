#pragma once

#include "core/export/ExportFiles.h"
#include "core/export/unity/ShaderProperties.h"

namespace limn::unity {

/// The files of an export, each with its `.meta`. A GUID depends only on its file's path, so it holds from one export
/// to the next.
class AssetFiles {
public:
    /// Returns its GUID. `importer` follows that in the `.meta`.
    QString add(const QString& path, const QByteArray& bytes, const QString& importer = {},
                ExportFile::Claim claim = ExportFile::Claim::Needed);
    /// Adds `base.mat` and its textures, and returns its GUID. `warn` hears of what a texture loses.
    QString addMaterial(const QString& base, const QString& shaderGuid, const std::vector<ShaderProperty>& properties,
                        const std::function<void(const QString&)>& warn);

    ExportFiles files;

private:
    QString addTexture(const QString& path, const ShaderProperty& property,
                       const std::function<void(const QString&)>& warn);

    QSet<QString> m_folders;
    std::map<std::pair<const Image*, QString>, QString> m_textures; ///< GUIDs, by image and import settings.
};

inline constexpr auto yamlHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

/// As a scalar that YAML reads back as this text.
QString yamlText(const QString& text);
QString yamlReference(int fileId, const QString& guid, int type);

} // namespace limn::unity
