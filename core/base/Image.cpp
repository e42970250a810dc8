#include "core/base/Image.h"

#include "core/base/Color.h"
#include "core/base/Exr.h"
#include "core/base/Files.h"
#include "core/base/Flip.h"
#include "core/base/Limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>
#include <QImageWriter>
#include <stb_image.h>

#include <cmath>
#include <span>

namespace limn {
namespace {

bool isTooLarge(QSize size) {
    return size.width() > limits::imageSide || size.height() > limits::imageSide;
}

/// For HDR, TGA and PSD, which Qt reads not at all or in part. `size` is set even if the image is too large.
QImage decodeWithStb(const QByteArray& bytes, QSize& size) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.constData());
    const int length = int(bytes.size());
    if (stbi_info_from_memory(data, length, &size.rwidth(), &size.rheight(), nullptr) == 0 || isTooLarge(size))
        return {};
    const bool hdr = stbi_is_hdr_from_memory(data, length) != 0;
    int width = 0;
    int height = 0;
    void* pixels = hdr ? static_cast<void*>(stbi_loadf_from_memory(data, length, &width, &height, nullptr, 4))
                       : stbi_load_from_memory(data, length, &width, &height, nullptr, 4);
    return {static_cast<uchar*>(pixels),
            width,
            height,
            hdr ? QImage::Format_RGBA32FPx4 : QImage::Format_RGBA8888,
            stbi_image_free,
            pixels};
}

QImage decodeWithQt(QImageReader& reader, QSize& size) {
    constexpr int mebibytesOfLargestImage = 2100;
    QImageReader::setAllocationLimit(mebibytesOfLargestImage);
    size = reader.size();
    return isTooLarge(size) ? QImage() : reader.read().convertToFormat(QImage::Format_RGBA8888);
}

/// A texture holds halves, and one infinity or NaN would spread through its mipmaps.
void keepFinite(QImage& pixels) {
    constexpr float largestHalf = 65000;
    for (float& number : std::span(reinterpret_cast<float*>(pixels.bits()), pixels.sizeInBytes() / sizeof(float)))
        number = std::isnan(number) ? 0 : std::clamp(number, -largestHalf, largestHalf);
}

bool anyAlpha(const QImage& pixels) {
    if (pixels.format() != QImage::Format_RGBA8888)
        return false;
    const uchar* bytes = pixels.constBits();
    const qsizetype length = pixels.sizeInBytes();
    for (qsizetype at = 3; at < length; at += 4)
        if (bytes[at] < 255)
            return true;
    return false;
}

} // namespace

std::shared_ptr<const Image> decodeImage(const QByteArray& bytes, const QString& file, Diagnostics& diagnostics) {
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer);
    QSize size;
    // A TGA has no signature, and Qt takes a plain one for an icon.
    static const QByteArrayList leftToStb{"", "tga", "ico", "cur", "wbmp"};
    QImage pixels = isExr(bytes)                          ? decodeExr(bytes, size)
                    : leftToStb.contains(reader.format()) ? decodeWithStb(bytes, size)
                                                          : decodeWithQt(reader, size);
    if (pixels.isNull()) {
        diagnostics.warning(file, 0,
                            isTooLarge(size)
                                ? tr("the image is larger than the limit of %1 pixels a side").arg(limits::imageSide)
                                : tr("the image is damaged, or of a format that Limn does not read"));
        return nullptr;
    }
    pixels = flipped(std::move(pixels));
    if (pixels.format() == QImage::Format_RGBA32FPx4)
        keepFinite(pixels);
    const bool hasAlpha = anyAlpha(pixels);
    return std::make_shared<const Image>(Image{std::move(pixels), hasAlpha});
}

std::shared_ptr<const Image> loadImage(const QString& path, Diagnostics& diagnostics) {
    Diagnostics reading;
    if (const auto bytes = readFile(path, limits::imageBytes, reading))
        return decodeImage(*bytes, path, diagnostics);
    for (Diagnostic problem : reading.items()) {
        problem.severity = Diagnostic::Severity::Warning;
        diagnostics.add(problem);
    }
    return nullptr;
}

QImage inBytes(const Image& image, bool isData, bool& clipped) {
    if (!image.isHdr())
        return image.pixels;
    const QImage& floats = image.pixels;
    QImage bytes(floats.size(), QImage::Format_RGBA8888);
    for (int y = 0; y < floats.height(); ++y) {
        const auto* from = reinterpret_cast<const glm::vec4*>(floats.constScanLine(y));
        auto* to = reinterpret_cast<glm::u8vec4*>(bytes.scanLine(y));
        for (int x = 0; x < floats.width(); ++x) {
            const glm::dvec4 linear = glm::clamp(glm::dvec4(from[x]), 0.0, 1.0);
            clipped = clipped || linear != glm::dvec4(from[x]);
            to[x] = glm::round((isData ? linear : Color::fromLinear(linear).srgb) * 255.0);
        }
    }
    return bytes;
}

bool saveImage(const QImage& image, const QString& path, Diagnostics& diagnostics) {
    constexpr int quickCompression = 20;
    constexpr int fineQuality = 95;
    const QByteArray suffix = QFileInfo(path).suffix().toLower().toUtf8();
    QBuffer buffer;
    QImageWriter writer(&buffer, suffix);
    if (suffix == "png")
        writer.setCompression(quickCompression);
    else
        writer.setQuality(fineQuality);
    if (writer.write(image))
        return writeFile(path, buffer.data(), diagnostics);
    diagnostics.error(path, 0, tr("cannot encode the image: %1").arg(writer.errorString()));
    return false;
}

} // namespace limn
