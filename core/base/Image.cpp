#include "core/base/Image.h"

#include "core/base/Color.h"
#include "core/base/Files.h"
#include "core/base/Png.h"

#include <QBuffer>
#include <QFileInfo>
#include <QImageWriter>

namespace limn {

QImage inBytes(const Image& image, bool isData, bool& clipped) {
    if (!image.isHdr())
        return image.pixels;
    const QImage& floats = image.pixels;
    QImage bytes = allocated({floats.size(), QImage::Format_RGBA8888});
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
