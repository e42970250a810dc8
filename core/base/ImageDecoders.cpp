#include "core/base/ImageDecoders.h"

#include "core/base/Exr.h"

#include <QGuiApplication>
#include <QImageReader>
#include <stb_image.h>

#include <cstring>

namespace limn {
namespace {

/// Most decoders make up what a file lacks and report success. This notices that they wanted more than there is.
class WatchedBytes : public QIODevice {
public:
    explicit WatchedBytes(const QByteArray& bytes) : m_bytes(bytes) { QIODevice::open(ReadOnly | Unbuffered); }

    qint64 size() const override { return m_bytes.size(); }

    bool gaveTooLittle = false;
    bool gaveNothing = false;

protected:
    qint64 readData(char* out, qint64 wanted) override {
        const qint64 count = std::clamp<qint64>(size() - pos(), 0, wanted);
        std::memcpy(out, m_bytes.constData() + std::min(pos(), size()), count);
        gaveTooLittle = gaveTooLittle || count < wanted;
        gaveNothing = gaveNothing || (count == 0 && wanted > 0);
        return count;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    QByteArray m_bytes;
};

/// The same for stb, which reads ahead into a small buffer of its own, and straight into the pixels otherwise.
struct StbInput {
    QByteArrayView rest;
    const char* ownBuffer = nullptr;
    bool ranOut = false;

    static int read(void* user, char* out, int wanted) {
        auto& self = *static_cast<StbInput*>(user);
        if (!self.ownBuffer)
            self.ownBuffer = out;
        const auto count = int(std::min<qsizetype>(wanted, self.rest.size()));
        std::memcpy(out, self.rest.data(), count);
        self.rest = self.rest.sliced(count);
        if (count == wanted || (count > 0 && out == self.ownBuffer))
            return count;
        // Left to itself stb reads zeros from here on, and an HDR's runs of no length would never end.
        self.ranOut = true;
        std::memset(out + count, '\n', wanted - count);
        return wanted;
    }
    static void skip(void* user, int count) {
        QByteArrayView& rest = static_cast<StbInput*>(user)->rest;
        rest = rest.sliced(std::clamp<qsizetype>(count, 0, rest.size()));
    }
    static int isAtEnd(void* user) { return int(static_cast<StbInput*>(user)->rest.isEmpty()); }
};

/// For HDR, TGA and PSD, which Qt reads not at all or in part.
DecodedPixels decodeWithStb(const QByteArray& bytes, const SizeCheck& admits) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.constData());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(data, int(bytes.size()), &width, &height, nullptr) == 0)
        return {.fault = ImageFault::Damaged};
    if (!admits({width, height}))
        return {.fault = ImageFault::TooLarge};
    const bool hdr = stbi_is_hdr_from_memory(data, int(bytes.size())) != 0;
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::isAtEnd};
    StbInput input{bytes};
    void* pixels = hdr ? static_cast<void*>(stbi_loadf_from_callbacks(&callbacks, &input, &width, &height, nullptr, 4))
                       : stbi_load_from_callbacks(&callbacks, &input, &width, &height, nullptr, 4);
    return {{static_cast<uchar*>(pixels), width, height, hdr ? QImage::Format_RGBA32FPx4 : QImage::Format_RGBA8888,
             stbi_image_free, pixels},
            input.ranOut ? ImageFault::CutOff : ImageFault::None,
            hdr};
}

/// An SVG may hold text, which Qt draws only in an application with fonts.
void startFonts() {
    static int count = 1;
    static std::array<char*, 2> words{const_cast<char*>("limn")};
    qputenv("QT_QPA_PLATFORM", "offscreen");
    static const QGuiApplication application(count, words.data());
}

/// libjpeg fills in gray where the data stops before the end mark, and says so only in a message.
bool jpegEndedEarly = false;

void noteMessage(QtMsgType, const QMessageLogContext&, const QString& text) {
    jpegEndedEarly = jpegEndedEarly || text.contains("premature end", Qt::CaseInsensitive);
}

DecodedPixels decodeWithQt(QImageReader& reader, WatchedBytes& input, const SizeCheck& admits) {
    QImageReader::setAllocationLimit(0); // the worker has its own
    const QByteArray format = reader.format();
    if (format.startsWith("svg"))
        startFonts();
    if (!admits(reader.size()))
        return {.fault = ImageFault::TooLarge};
    QImage pixels;
    if (format == "bmp") { // its runs may skip pixels, which the decoder leaves as it finds them
        pixels = QImage(reader.size(), reader.imageFormat());
        pixels.fill(0U);
    }
    qInstallMessageHandler(noteMessage);
    input.gaveTooLittle = input.gaveNothing = jpegEndedEarly = false;
    if (!reader.read(&pixels))
        pixels = {};
    // A BMP is read row by row, and these others in blocks. The remaining decoders fail by themselves.
    const bool ranOut =
        format == "bmp" ? input.gaveTooLittle : (format == "jpeg" || format == "gif") && input.gaveNothing;
    return {std::move(pixels), ranOut || jpegEndedEarly ? ImageFault::CutOff : ImageFault::None};
}

} // namespace

DecodedPixels decodePixels(const QByteArray& bytes, const SizeCheck& admits) {
    WatchedBytes input(bytes);
    QImageReader reader(&input);
    // A TGA has no signature, and Qt takes a plain one for an icon.
    static const QByteArrayList leftToStb{"", "tga", "ico", "cur", "wbmp"};
    DecodedPixels decoded = isExr(bytes)                          ? decodeExr(bytes, admits)
                            : leftToStb.contains(reader.format()) ? decodeWithStb(bytes, admits)
                                                                  : decodeWithQt(reader, input, admits);
    if (decoded.fault == ImageFault::None && decoded.pixels.isNull())
        decoded.fault = ImageFault::Damaged;
    // Some programs give a file its whole length first. Only an older stb reads such an HDR image to its end.
    if (decoded.fault == ImageFault::Damaged && bytes.endsWith(QByteArray(16, 0)) && bytes.startsWith("#?"))
        decoded.fault = ImageFault::CutOff;
    return decoded;
}

} // namespace limn
