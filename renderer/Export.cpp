#include "renderer/Export.h"

#include "core/base/Files.h"
#include "core/base/VideoWriter.h"
#include "core/stage/Animation.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {
namespace {

bool losesAlpha(const ExportJob& job) {
    static const QStringList opaque{"mp4", "jpg", "jpeg", "jfif", "bmp", "ppm", "pgm", "pbm", "xbm", "wbmp"};
    return job.still.transparent && opaque.contains(QFileInfo(job.output).suffix().toLower());
}

double fpsOfFile(const ExportJob& job) {
    return VideoWriter::isGif(job.output) ? std::min(job.fps, VideoWriter::fastestGif) : job.fps;
}

bool drawFrames(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
                const ExportJob& job, Diagnostics& diagnostics, const ProgressReport& progress) {
    const bool isSequence = job.frames || job.turntable || job.isVideo();
    const FrameRange range = job.frames.value_or(isSequence ? job.wholeTimeline() : FrameRange());
    const double wanted = range.last - range.first + 1;
    const int count = std::max(1, qRound(wanted * fpsOfFile(job) / job.fps));
    const bool isNumbered = isSequence && !job.isVideo();
    const auto pathOf = [&](int frame) { return isNumbered ? framePath(job.output, frame) : job.output; };
    for (int index = 0; index < (isNumbered ? count : 1); ++index)
        if (!checkIsNoSource(pathOf(range.first + index), job.inputs, diagnostics))
            return false;
    std::optional<VideoWriter> video;
    if (job.isVideo() &&
        !video.emplace(job.output, diagnostics).start({job.still.size.x, job.still.size.y}, fpsOfFile(job)))
        return false;
    const auto write = [&](const QImage& image, int frame) {
        return video ? video->add(image) : saveImage(image, pathOf(frame), diagnostics);
    };
    for (int index = 0; index < count; ++index) {
        const double frame = range.first + index * wanted / count; // between two, if the file takes fewer
        StillOptions still = job.still;
        still.seconds += frame / job.fps;
        const double degreesPerFrame = job.turntable ? 360.0 / (job.wholeTimeline().last + 1) : 0;
        still.turn = degreesPerFrame * frame;
        still.turnSpeed = degreesPerFrame * job.fps;
        const QImage image = renderStill(renderer, stage, camera, variants, still, diagnostics,
                                         [&](double share) { return progress((index + share) / count); });
        if (image.isNull() || !write(image, range.first + index))
            return false;
    }
    return !video || video->finish([&] { return progress(1); });
}

} // namespace

bool ExportJob::isVideo() const {
    return VideoWriter::isGif(output) || VideoWriter::isMp4(output);
}

QStringList ExportJob::caveats() const {
    QStringList found;
    if (fpsOfFile(*this) < fps)
        found << tr("A GIF plays at most %1 frames a second, so it gets that many.").arg(VideoWriter::fastestGif);
    if (VideoWriter::isMp4(output) && (still.size.x % 2 != 0 || still.size.y % 2 != 0))
        found << tr("An MP4 has even sides, so an odd one gains a pixel.");
    if (losesAlpha(*this))
        found << tr("This format has no transparency, so the background is black.");
    return found;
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
    const ProgressReport report = [&](double share) { return !progress || progress(share); };
    if (!losesAlpha(job))
        return drawFrames(renderer, stage, camera, variants, job, diagnostics, report);
    // Merely dropping alpha would show the faintest glow at full strength.
    Stage onBlack = stage;
    onBlack.background = Color{{0, 0, 0, 1}};
    onBlack.backdrop.reset();
    onBlack.shownPanorama.reset();
    if (stage.animation) {
        auto animation = std::make_shared<Animation>(*stage.animation);
        animation->players.emplace_back(
            [black = onBlack.background](Stage& played, double) { played.background = black; });
        onBlack.animation = animation;
    }
    ExportJob opaque = job;
    opaque.still.transparent = false;
    return drawFrames(renderer, onBlack, camera, variants, opaque, diagnostics, report);
}

} // namespace limn
