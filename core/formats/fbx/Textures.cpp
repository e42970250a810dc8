#include "core/formats/fbx/Textures.h"

namespace limn::fbx {
namespace {

/// Of a texture or a video.
QByteArrayView fileOf(const Object& object) {
    for (const char* name : {"RelativeFilename", "FileName", "Filename"})
        if (!object.record[name].text().isEmpty())
            return object.record[name].text();
    return {};
}

bool hasContent(const Object* video) {
    return !video->record["Content"].text().isEmpty();
}

/// Null if the image is not in the file. Of several videos with one file, only one holds it.
const Object* embeddingOf(const Document& document, const Object& texture) {
    const std::vector<const Object*> own = texture.parts("Video");
    if (!own.empty() && hasContent(own[0]))
        return own[0];
    for (const Object* video : document.all("Video"))
        if (hasContent(video) && fileOf(*video) == fileOf(own.empty() ? texture : *own[0]))
            return video;
    return nullptr;
}

QByteArray contentOf(const Object& video, bool isText) {
    QByteArray stored;
    for (const Field& piece : video.record["Content"].fields)
        stored.append(piece.bytes);
    if (!isText)
        return stored;
    QByteArray bytes;
    for (const QByteArray& run : stored.split('=')) // some writers pad each piece, and others cut anywhere
        bytes += QByteArray::fromBase64(run);
    return bytes;
}

/// A property, or else the older record for it.
glm::dvec2 pairOf(const Object& texture, const char* property, const char* older, double otherwise) {
    const std::vector<double> numbers = texture.record[older].numbers<double>();
    if (!texture.states(property) && numbers.size() == 2 && std::isfinite(numbers[0] + numbers[1]))
        return {numbers[0], numbers[1]};
    return texture.vector(property).value_or(glm::dvec3(otherwise));
}

UvMapping mappingOf(const Document& document, const Object& texture, const QStringList& uvSets) {
    const auto vector = [&](const char* name) { return texture.vector(name).value_or(glm::dvec3(0)); };
    UvMapping mapping{int(std::max<qsizetype>(uvSets.indexOf(texture.text("UVSet")), 0)),
                      pairOf(texture, "Scaling", "ModelUVScaling", 1), vector("Rotation").z,
                      pairOf(texture, "Translation", "ModelUVTranslation", 0)};
    if (document.isBlenders()) // it writes radians, and clockwise
        mapping.degrees = -glm::degrees(mapping.degrees);
    const glm::dvec4 columns = UvMapping{.degrees = mapping.degrees}.columns();
    const glm::dvec2 hinge = vector("TextureRotationPivot");
    const glm::dvec2 scaled = glm::dvec2(vector("TextureScalingPivot")) * (1.0 - mapping.tiling);
    mapping.offset += hinge + glm::dmat2(columns.x, columns.y, columns.z, columns.w) * (scaled - hinge);
    if (texture.number("UVSwap").value_or(0) != 0) { // a mirror and a quarter turn
        mapping.tiling = {-mapping.tiling.y, mapping.tiling.x};
        mapping.degrees -= 90;
    }
    return mapping;
}

} // namespace

const Object* textureAt(const Object& material, QByteArrayView property) {
    for (const Object::Link& link : material.sources) {
        if (link.property != property)
            continue;
        const bool isLayered = link.object->kind() == "LayeredTexture";
        for (const Object* texture : isLayered ? link.object->parts("Texture") : std::vector{link.object})
            if (texture->kind() == "Texture" && !fileOf(*texture).isEmpty())
                return texture;
    }
    return nullptr;
}

ModelMaterial::Map mapOf(const Conversion& conversion, const Object& texture, const QStringList& uvSets,
                         ModelImage::Content content) {
    const auto wrap = [&](const char* name) {
        return texture.number(name) == 1 ? Texture::Wrap::Clamp : Texture::Wrap::Repeat;
    };
    const Object* video = embeddingOf(conversion.document, texture);
    const auto embedded = [&] { return contentOf(*video, conversion.document.isText()); };
    const QString file = QString::fromUtf8(fileOf(video && !fileOf(*video).isEmpty() ? *video : texture));
    return {.image = video ? conversion.import.embeddedImage(file, embedded, content)
                           : conversion.import.imageFile(file, content),
            .sampling = {wrap("WrapModeU"), wrap("WrapModeV")},
            .mapping = mappingOf(conversion.document, texture, uvSets)};
}

} // namespace limn::fbx
