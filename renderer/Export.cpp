#include "renderer/Export.h"

#include "core/base/VideoWriter.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {

bool ExportJob::isVideo() const {
    return VideoWriter::handles(output);
}

FrameRange ExportJob::wholeTimeline() const {
    return {0, int(glm::clamp(std::round(duration * fps), 1.0, 1e7)) - 1};
}

QString framePath(const QString& pattern, int frame) {
    static const QRegularExpression lastHashes("#+(?=[^#/]*$)");
    constexpr int usualDigits = 4;
    const auto number = [&](qsizetype digits) { return QString::number(frame).rightJustified(digits, '0'); };
    if (const auto match = lastHashes.match(pattern); match.hasMatch())
        return QString(pattern).replace(match.capturedStart(), match.capturedLength(), number(match.capturedLength()));
    return QString(pattern).insert(pattern.size() - QFileInfo(pattern).suffix().size() - 1, '-' + number(usualDigits));
}

bool runExport(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
               const ExportJob& job, Diagnostics& diagnostics, const ProgressReport& progress) {
    const bool isSequence = job.frames || job.turntable || job.isVideo();
    const FrameRange range = job.frames.value_or(isSequence ? job.wholeTimeline() : FrameRange());
    std::optional<VideoWriter> video;
    if (job.isVideo() && !video.emplace(job.output, diagnostics).start({job.still.size.x, job.still.size.y}, job.fps))
        return false;
    for (int frame = range.first; frame <= range.last; ++frame) {
        StillOptions still = job.still;
        still.seconds += frame / job.fps;
        const Camera seen = job.turntable ? orbited(camera, 360.0 * frame / (job.wholeTimeline().last + 1), 0) : camera;
        const QImage image = renderStill(renderer, stage, seen, variants, still, diagnostics, [&](double share) {
            return !progress || progress((frame - range.first + share) / (range.last - range.first + 1));
        });
        if (image.isNull() ||
            !(video ? video->add(image)
                    : saveImage(image, isSequence ? framePath(job.output, frame) : job.output, diagnostics)))
            return false;
    }
    return !video || video->finish([&] { return !progress || progress(1); });
}

} // namespace limn
