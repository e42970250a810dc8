#include "core/formats/MaterialValues.h"
#include "core/formats/assimp/Conversion.h"

#include <QBuffer>

namespace limn {
namespace {

using Content = ModelImage::Content;

QByteArray encoded(const aiTexture& texture) {
    if (texture.mHeight == 0)
        return {reinterpret_cast<const char*>(texture.pcData), texture.mWidth};
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar*>(texture.pcData), int(texture.mWidth), int(texture.mHeight),
           QImage::Format_ARGB32)
        .save(&buffer, "png");
    return buffer.data();
}

Texture::Wrap wrapOf(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror)
        return Texture::Wrap::Mirror;
    return mode == aiTextureMapMode_Clamp ? Texture::Wrap::Clamp : Texture::Wrap::Repeat;
}

class MaterialReader {
public:
    MaterialReader(const Conversion& conversion, const aiMaterial& source)
        : m_conversion(conversion), m_source(source), m_material{textOf(source.GetName())} {}

    ClassicMaterial read() {
        if (!m_material.name.isEmpty() && m_material.name != AI_DEFAULT_MATERIAL_NAME)
            m_material.color = color("$clr.diffuse");
        m_material.emissive = color("$clr.emissive").value_or(glm::dvec3(0));
        m_material.opacity = number("$mat.opacity").value_or(1);
        m_material.shininess = number("$mat.shininess").value_or(0);
        addMap("colorMap", aiTextureType_DIFFUSE);
        addMap("opacityMap", aiTextureType_OPACITY);
        addMap("emissiveMap", aiTextureType_EMISSIVE);
        addMap("normalMap", aiTextureType_NORMALS);
        addMap("normalMap", aiTextureType_HEIGHT, Content::Bumps);
        return m_material;
    }

private:
    std::optional<double> number(const char* key) const {
        if (float value = 0; m_source.Get(key, 0, 0, value) == AI_SUCCESS && std::isfinite(value))
            return value;
        return std::nullopt;
    }

    std::optional<glm::dvec3> color(const char* key) const {
        if (aiColor4D value; m_source.Get(key, 0, 0, value) == AI_SUCCESS && std::isfinite(value.r + value.g + value.b))
            return glm::dvec3(value.r, value.g, value.b);
        return std::nullopt;
    }

    /// Unless the parameter has a map already.
    void addMap(const QString& parameter, aiTextureType type, Content content = Content::Plain) {
        aiString file;
        aiUVTransform transform;
        std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        m_source.GetTexture(type, 0, &file, nullptr, nullptr, nullptr, nullptr, modes.data());
        m_source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        if (file.length == 0 || std::ranges::count(m_material.maps, parameter, &ModelMaterial::Map::parameter) > 0)
            return;
        Import& import = m_conversion.import;
        const aiTexture* embedded = m_conversion.scene.GetEmbeddedTexture(file.C_Str());
        const auto bytes = [&] { return encoded(*embedded); };
        const int image =
            embedded ? import.embeddedImage(textOf(file), bytes, content) : import.imageFile(textOf(file), content);
        if (image >= 0)
            m_material.maps.push_back({parameter,
                                       image,
                                       {wrapOf(modes[0]), wrapOf(modes[1])},
                                       {.tiling = {transform.mScaling.x, transform.mScaling.y},
                                        .offset = {transform.mTranslation.x, transform.mTranslation.y}}});
    }

    const Conversion& m_conversion;
    const aiMaterial& m_source;
    ClassicMaterial m_material;
};

} // namespace

std::vector<bool> materialsOnVertexColors(const Conversion& conversion) {
    std::vector<bool> found(conversion.scene.mNumMaterials);
    for (const aiMesh* mesh : std::span(conversion.scene.mMeshes, conversion.scene.mNumMeshes))
        if (mesh->HasVertexColors(0) || !conversion.facetColors.empty())
            found[mesh->mMaterialIndex] = true;
    return found;
}

void convertMaterials(const Conversion& conversion) {
    const std::vector<bool> onVertexColors = materialsOnVertexColors(conversion);
    for (size_t index = 0; index < onVertexColors.size(); ++index) {
        ClassicMaterial material = MaterialReader(conversion, *conversion.scene.mMaterials[index]).read();
        material.isOnVertexColors = onVertexColors[index];
        conversion.import.model.materials.push_back(converted(material, conversion.import));
    }
}

} // namespace limn
