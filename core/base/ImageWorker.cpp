#include "core/base/ImageWorker.h"

#include "core/base/Files.h"
#include "core/base/Flip.h"
#include "core/base/Image.h"
#include "core/base/ImageDecoders.h"
#include "core/base/Limits.h"
#include "core/base/Platform.h"
#include "core/base/Png.h"

#include <QFileInfo>
#include <QThreadPool>
#include <qapplicationstatic.h>

#include <cmath>

namespace limn {
namespace {

struct ImagePool : QThreadPool {
    ImagePool() { setMaxThreadCount(std::min(QThread::idealThreadCount(), 4)); }
};
Q_APPLICATION_STATIC(ImagePool, decoders)

/// The last byte of a request says what the others are.
constexpr char isPath = 'p';
constexpr char isContent = 'c';

/// The rows follow it, bottom first, unless there is a fault.
struct ReplyHeader {
    ImageFault fault = ImageFault::None;
    qint32 width = 0;
    qint32 height = 0;
    QImage::Format format = QImage::Format_Invalid;
    qint32 hasAlpha = 0;
};

/// One infinity or NaN would spread through every blur of the image. The sun of a panorama is far below the limit.
void keepFinite(QImage& pixels) {
    constexpr float largest = 1e12F;
    for (float& number : std::span(reinterpret_cast<float*>(pixels.bits()), pixels.sizeInBytes() / sizeof(float)))
        number = std::isnan(number) ? 0 : std::clamp(number, -largest, largest);
}

/// Of an RGBA8888 image.
bool anyAlpha(const QImage& pixels) {
    const uchar* bytes = pixels.constBits();
    const qsizetype length = pixels.sizeInBytes();
    for (qsizetype at = 3; at < length; at += 4)
        if (bytes[at] < 255)
            return true;
    return false;
}

void allowFor(qint64 fileBytes, qint64 pixels) {
    allowProcessorTime(limits::imageSeconds + (fileBytes + pixels) / limits::imageWorkASecond);
    allowMemory(limits::imageBytes + fileBytes + pixels * limits::imageBytesAPixel);
}

DecodedPixels decodeUnderLimits(const QByteArray& request) {
    Diagnostics reportedByTheParent;
    const QByteArray given = QByteArray::fromRawData(request.constData(), request.size() - 1);
    const QByteArray bytes =
        request.back() == isContent
            ? given
            : readFile(QString::fromUtf8(given), limits::imageBytes, reportedByTheParent).value_or(QByteArray());
    allowFor(bytes.size(), 0);
    return decodePixels(bytes, [&](QSize size) {
        if (std::max(size.width(), size.height()) > limits::imageSide)
            return false;
        allowFor(bytes.size(), size.isEmpty() ? 0 : qint64(size.width()) * size.height());
        return true;
    });
}

void answerDecoding(const QByteArray& request, WorkerReply& reply) {
    auto [pixels, fault, isLinear] = decodeUnderLimits(request);
    const bool mayHaveAlpha = !isLinear && pixels.hasAlphaChannel();
    ReplyHeader header{fault};
    if (fault == ImageFault::None) {
        isLinear ? keepFinite(pixels) : pixels.convertTo(QImage::Format_RGBA8888);
        pixels = allocated(flipped(std::move(pixels)));
        header = {fault, pixels.width(), pixels.height(), pixels.format(), mayHaveAlpha && anyAlpha(pixels)};
    }
    reply.write(reinterpret_cast<const char*>(&header), sizeof(header));
    if (fault == ImageFault::None)
        reply.write(reinterpret_cast<const char*>(pixels.constBits()), pixels.sizeInBytes());
    allowFor(2 * limits::modelBytes, 0); // for the next request to arrive
}

QString describe(ImageFault fault) {
    switch (fault) {
    case ImageFault::CutOff:
        return tr("the image is cut off");
    case ImageFault::TooLarge:
        return tr("the image is larger than the limit of %1 pixels a side").arg(limits::imageSide);
    case ImageFault::NoColor:
        return tr("the image has no layer of colors, vectors or single numbers");
    default:
        return tr("the image is damaged, or of a format that Limn does not read");
    }
}

QString describe(Worker::Failure failure) {
    switch (failure) {
    case Worker::Failure::NotStarted:
        return tr("cannot start the image decoder");
    case Worker::Failure::Overdue:
        return tr("decoding took far too long for an image of this size; it is probably damaged");
    default:
        return tr("the image is damaged, or needs more memory than there is");
    }
}

std::shared_ptr<const Image> askWorker(const QByteArray& request, const QString& file, Diagnostics& diagnostics) {
    Worker& worker = Worker::ofThisThread(imageDecoding);
    const bool wasKept = worker.isStarted();
    const auto refuse = [&](const QString& cause) {
        diagnostics.warning(file, 0, cause);
        return nullptr;
    };
    ReplyHeader header;
    // A kept child may have been ended while it rested, which says nothing about this image.
    const bool answers =
        worker.ask(request) || (wasKept && worker.failure() == Worker::Failure::Crashed && worker.ask(request));
    if (!answers || !worker.read(reinterpret_cast<char*>(&header), sizeof(header)))
        return refuse(describe(worker.failure()));
    if (header.fault != ImageFault::None)
        return refuse(describe(header.fault));
    QImage pixels(header.width, header.height, header.format);
    if (pixels.isNull()) {
        worker.stop(); // it is in the middle of its reply
        return refuse(tr("the image needs more memory than there is"));
    }
    if (!worker.read(reinterpret_cast<char*>(pixels.bits()), pixels.sizeInBytes()))
        return refuse(describe(worker.failure()));
    return std::make_shared<const Image>(Image{std::move(pixels), header.hasAlpha != 0});
}

} // namespace

const WorkerJob imageDecoding{"decode-image", answerDecoding};

QThreadPool* imagePool() {
    return decoders;
}

std::shared_ptr<const Image> decodeImage(const QByteArray& bytes, const QString& file, Diagnostics& diagnostics) {
    return askWorker(bytes + isContent, file, diagnostics);
}

std::shared_ptr<const Image> loadImage(const QString& path, Diagnostics& diagnostics) {
    Diagnostics reading;
    if (checkReadable(path, limits::imageBytes, reading))
        return askWorker(QFileInfo(path).absoluteFilePath().toUtf8() + isPath, path, diagnostics);
    for (Diagnostic problem : reading.items()) {
        problem.severity = Diagnostic::Severity::Warning;
        diagnostics.add(problem);
    }
    return nullptr;
}

} // namespace limn
