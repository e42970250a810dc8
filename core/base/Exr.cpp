#include "core/base/Exr.h"

#include "core/base/Limits.h"

#include <IexBaseExc.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfRgbaFile.h>
#include <ImfVersion.h>
#include <QFloat16>

#include <cstring>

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

} // namespace

bool isExr(const QByteArray& bytes) {
    return bytes.size() >= 4 && Imf::isImfMagic(bytes.constData());
}

QImage decodeExr(const QByteArray& bytes, QSize& size) {
    // The library sizes its tables by the header. A little more than the limit gets far enough to be told so.
    Imf::Header::setMaxImageSize(4 * limits::imageSide, 4 * limits::imageSide);
    Imf::Header::setMaxTileSize(limits::imageSide, limits::imageSide);
    try {
        ByteStream stream(bytes);
        Imf::RgbaInputFile file(stream, 0);
        const Imath::Box2i window = file.dataWindow();
        size = {window.size().x + 1, window.size().y + 1};
        const bool fits = std::max(size.width(), size.height()) <= limits::imageSide && file.isComplete();
        QImage halves(fits ? size : QSize(), QImage::Format_RGBA16FPx4);
        if (halves.isNull())
            return {};
        auto* first = reinterpret_cast<Imf::Rgba*>(halves.bits());
        file.setFrameBuffer(Imf::ComputeBasePointer(first, window), 1, size.width());
        file.readPixels(window.min.y, window.max.y);
        QImage pixels(size, QImage::Format_RGBA32FPx4);
        // Qt's own conversion premultiplies on the way, which loses the colour of clear pixels.
        qFloatFromFloat16(reinterpret_cast<float*>(pixels.bits()), reinterpret_cast<const qfloat16*>(first),
                          pixels.sizeInBytes() / qsizetype(sizeof(float)));
        return pixels;
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace limn
