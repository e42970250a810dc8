#include "core/export/unity/AssetFiles.h"

#include "core/base/Flip.h"
#include "core/base/Png.h"
#include "core/export/LookQueries.h"
#include "core/formats/unity/ValueText.h"

#include <QCryptographicHash>

namespace limn::unity {
namespace {

QString guidOf(const QString& path) {
    return QCryptographicHash::hash("limn/" + path.toUtf8(), QCryptographicHash::Md5).toHex();
}

QByteArray metaOf(const QString& path, const QString& importer) {
    return ("fileFormatVersion: 2\nguid: " + guidOf(path) + '\n' + importer).toUtf8();
}

QString importerOf(const Texture::Sampling& sampling, bool isData) {
    constexpr int point = 0, bilinear = 1, trilinear = 2;
    return QString("TextureImporter:\n  serializedVersion: 11\n  mipmaps:\n    enableMipMap: %1\n    sRGBTexture: %2\n"
                   "  textureSettings:\n    serializedVersion: 2\n    filterMode: %3\n    aniso: 1\n    wrapU: %4\n"
                   "    wrapV: %5\n  nPOTScale: 0\n  alphaUsage: 1\n  textureType: 0\n  textureShape: 1\n")
        .arg(int(sampling.mipmaps))
        .arg(int(!isData))
        .arg(sampling.nearest        ? point
             : sampling.nearestLevel ? bilinear
                                     : trilinear)
        .arg(int(sampling.u))
        .arg(int(sampling.v));
}

QString listOf(const char* key, const QString& items) {
    return QString("    %1:").arg(key) + (items.isEmpty() ? " []\n" : '\n' + items);
}

} // namespace

QString yamlText(const QString& text) {
    QString scalar;
    for (const char32_t letter : text.toUcs4()) {
        if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\')
            scalar += QChar(letter);
        else
            scalar += QString::asprintf(letter > 0xffff ? "\\U%08X" : "\\u%04X", unsigned(letter));
    }
    return '"' + scalar + '"';
}

QString yamlReference(int fileId, const QString& guid, int type) {
    return QString("{fileID: %1, guid: %2, type: %3}").arg(fileId).arg(guid).arg(type);
}

QString AssetFiles::add(const QString& path, const QByteArray& bytes, const QString& importer,
                        ExportFile::Claim claim) {
    for (QString folder = path.section('/', 0, -2); !folder.isEmpty() && !m_folders.contains(folder);
         folder = folder.section('/', 0, -2)) {
        m_folders << folder;
        files.push_back({folder + ".meta", metaOf(folder, "folderAsset: yes\n"), ExportFile::Claim::Offered});
    }
    files.push_back({path, bytes, claim});
    files.push_back({path + ".meta", metaOf(path, importer),
                     claim == ExportFile::Claim::Needed ? ExportFile::Claim::Shared : claim});
    return guidOf(path);
}

QString AssetFiles::addTexture(const QString& path, const ShaderProperty& property,
                               const std::function<void(const QString&)>& warn) {
    const Texture& texture = property.value->texture;
    const bool isData = isDataTexture(*property.parameter, texture);
    const QString importer = importerOf(texture.sampling, isData);
    QString& guid = m_textures[{texture.image.get(), importer}];
    if (!guid.isEmpty())
        return guid;
    bool clipped = false;
    const QByteArray png = encodePng(flipped(inBytes(*texture.image, isData, clipped)));
    if (clipped)
        warn(tr("%1 holds only numbers from 0 to 1, so the rest are clipped").arg(path));
    guid = add(path, png, importer);
    return guid;
}

QString AssetFiles::addMaterial(const QString& base, const QString& shaderGuid,
                                const std::vector<ShaderProperty>& properties,
                                const std::function<void(const QString&)>& warn) {
    constexpr int textureId = 2800000, shaderId = 4800000;
    QString textures, floats, colors;
    for (const ShaderProperty& property : properties) {
        const QString key = "    - " + property.name + ':';
        const glm::dvec4 n = property.numbers();
        if (property.isTexture() && !property.value->texture.image)
            continue;
        if (property.isTexture())
            textures += key + "\n        m_Texture: " +
                        yamlReference(textureId, addTexture(base + property.name + ".png", property, warn), 3) +
                        "\n        m_Scale: {x: 1, y: 1}\n        m_Offset: {x: 0, y: 0}\n";
        else if (property.hasFourNumbers())
            colors += key + QString(" {r: %1, g: %2, b: %3, a: %4}\n")
                                .arg(numberText(n.r), numberText(n.g), numberText(n.b), numberText(n.a));
        else
            floats += key + ' ' + numberText(n.x) + '\n';
    }
    const QString text =
        QString(yamlHeader) +
        "--- !u!21 &2100000\nMaterial:\n  serializedVersion: 8\n  m_Name: " + yamlText(base.section('/', -1)) +
        "\n  m_Shader: " + yamlReference(shaderId, shaderGuid, 3) +
        "\n  m_ValidKeywords: []\n  m_CustomRenderQueue: -1\n  m_SavedProperties:\n    serializedVersion: 3\n" +
        listOf("m_TexEnvs", textures) + listOf("m_Ints", {}) + listOf("m_Floats", floats) + listOf("m_Colors", colors);
    return add(base + ".mat", text.toUtf8(), "NativeFormatImporter:\n  mainObjectFileID: 2100000\n",
               ExportFile::Claim::Shared);
}

} // namespace limn::unity
