#include "core/base/Exr.h"

#include "core/base/Limits.h"
#include "core/base/Png.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfVersion.h>
#include <QFloat16>
#include <QMap>
#include <glm/vec4.hpp>

#include <cstring>
#include <span>

namespace limn {
namespace {

class ByteStream : public Imf::IStream {
public:
    explicit ByteStream(const QByteArray& bytes) : IStream(""), m_bytes(bytes) {}

    bool read(char* out, int count) override {
        const auto size = uint64_t(m_bytes.size());
        if (count < 0 || m_at > size || uint64_t(count) > size - m_at)
            throw Iex::InputExc("cut off");
        std::memcpy(out, m_bytes.constData() + m_at, count);
        m_at += count;
        return m_at < size;
    }
    uint64_t tellg() override { return m_at; }
    void seekg(uint64_t at) override { m_at = at; }

private:
    QByteArray m_bytes;
    uint64_t m_at = 0;
};

struct Layer {
    enum class Holds { Colors, Vectors, Numbers, Other }; ///< The likeliest to be meant comes first.

    int part = 0;
    QByteArray name;                       ///< With its dot. Empty for the channels that are in no layer.
    QMap<QByteArray, QByteArray> channels; ///< The whole name of each, by its last part in capitals.

    bool hasAny(const QByteArrayList& names) const {
        return std::ranges::any_of(names, [&](const QByteArray& each) { return channels.contains(each); });
    }
    bool hasRgb() const { return hasAny({"R", "G", "B"}); }

    Holds holds() const {
        if (hasRgb() || (hasAny({"Y"}) && !hasAny({"X"})))
            return Holds::Colors;
        return hasAny({"Y"}) ? Holds::Vectors : channels.size() == 1 ? Holds::Numbers : Holds::Other;
    }
    /// Blender calls its finished image `ViewLayer.Combined`, or after compositing `Composite.Combined`.
    auto rank() const {
        return std::tuple(holds(), !name.isEmpty(), name != "Composite.Combined.", !name.endsWith("Combined."));
    }
};

Layer layerToRead(const Imf::MultiPartInputFile& file) {
    static const QMap<QByteArray, QByteArray> inShort{{"RED", "R"}, {"GREEN", "G"}, {"BLUE", "B"}, {"ALPHA", "A"}};
    std::map<std::pair<int, QByteArray>, Layer> layers;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::ChannelList& channels = file.header(part).channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            const QByteArray whole = channel.name();
            const QByteArray name = whole.left(whole.lastIndexOf('.') + 1);
            const QByteArray last = whole.mid(name.size()).toUpper();
            layers.try_emplace({part, name}, Layer{part, name}).first->second.channels[inShort.value(last, last)] =
                whole;
        }
    }
    Layer best;
    for (const auto& [key, layer] : layers)
        if (layer.rank() < best.rank())
            best = layer;
    return best;
}

/// Brightness and chroma, which only the library's RGBA reader turns into colors.
void readChroma(const QByteArray& bytes, const Layer& layer, QImage& pixels) {
    ByteStream stream(bytes);
    Imf::RgbaInputFile file(stream, layer.name.left(layer.name.size() - 1).toStdString(), 0);
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> halves(size_t(pixels.width()) * pixels.height());
    file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, pixels.width());
    file.readPixels(window.min.y, window.max.y);
    qFloatFromFloat16(reinterpret_cast<float*>(pixels.bits()), reinterpret_cast<const qfloat16*>(halves.data()),
                      pixels.sizeInBytes() / qsizetype(sizeof(float)));
}

void readChannels(Imf::InputPart part, const Layer& layer, QImage& pixels) {
    const bool isVector = layer.holds() == Layer::Holds::Vectors;
    const bool isGray = !isVector && !layer.hasRgb();
    QByteArrayList names;
    for (const char letter : QByteArrayView(isVector ? "XYZW" : "RGBA"))
        names << layer.channels.value(QByteArray(1, letter));
    if (isGray)
        names[0] = layer.channels.value("Y", layer.channels.first());
    const Imath::Box2i window = part.header().dataWindow();
    Imf::FrameBuffer buffer;
    for (int index = 0; index < 4; ++index) {
        // The library fills in a channel that the file lacks.
        const bool isLacking = names[index].isEmpty() || names.indexOf(names[index]) < index;
        buffer.insert((isLacking ? "lacking " + QByteArray::number(index) : names[index]).toStdString(),
                      Imf::Slice::Make(Imf::FLOAT, pixels.bits() + index * sizeof(float), window, sizeof(glm::vec4),
                                       pixels.bytesPerLine(), 1, 1, index == 3 ? 1 : 0));
    }
    part.setFrameBuffer(buffer);
    part.readPixels(window.min.y, window.max.y);
    if (isGray)
        for (glm::vec4& pixel :
             std::span(reinterpret_cast<glm::vec4*>(pixels.bits()), pixels.sizeInBytes() / sizeof(glm::vec4)))
            pixel.g = pixel.b = pixel.r;
}

} // namespace

bool isExr(const QByteArray& bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(bytes.constData());
}

DecodedPixels decodeExr(const QByteArray& bytes, const SizeCheck& admits) {
    // The library sizes its tables by the header. A little more than the limit gets far enough to be told so.
    Imf::Header::setMaxImageSize(4 * limits::imageSide, 4 * limits::imageSide);
    Imf::Header::setMaxTileSize(limits::imageSide, limits::imageSide);
    try {
        ByteStream stream(bytes);
        Imf::MultiPartInputFile file(stream, 0);
        const Layer layer = layerToRead(file);
        const Imath::V2i span = file.header(layer.part).dataWindow().size();
        const QSize size(span.x + 1, span.y + 1);
        if (!admits(size))
            return {.fault = ImageFault::TooLarge};
        if (layer.holds() == Layer::Holds::Other)
            return {.fault = ImageFault::NoColor};
        if (!file.partComplete(layer.part))
            return {.fault = ImageFault::CutOff};
        QImage pixels = allocated({size, QImage::Format_RGBA32FPx4});
        if (layer.part == 0 && layer.hasAny({"RY", "BY"}))
            readChroma(bytes, layer, pixels);
        else
            readChannels({file, layer.part}, layer, pixels);
        return {std::move(pixels), ImageFault::None, true};
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        return {.fault = ImageFault::Damaged};
    }
}

} // namespace limn
