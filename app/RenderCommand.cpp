#include "app/Shot.h"
#include "renderer/Export.h"

#include <QRegularExpression>

namespace limn {
namespace {

std::optional<FrameRange> readFrames(CommandLine& line) {
    static const QRegularExpression form("^(\\d{1,7})(?:-(\\d{1,7}))?$");
    if (!line.isSet("frames") || line.value("frames") == "all")
        return std::nullopt;
    const auto match = form.match(line.value("frames"));
    const FrameRange range{match.captured(1).toInt(), match.captured(match.lastCapturedIndex()).toInt()};
    if (!match.hasMatch() || range.last < range.first)
        line.reject(tr("--frames takes FIRST-LAST, one number or 'all', not '%1'").arg(line.value("frames")));
    return range;
}

} // namespace

int runRender(const QStringList& arguments) {
    CommandLine line;
    Shot::addOptions(line);
    line.addOptions({
        {"transparent", tr("Leave the background clear.")},
        {"frames", tr("Write these frames of the timeline: FIRST-LAST, one number, or 'all'."), "RANGE"},
        {"fps", tr("Frames a second. Default: the project's, which is 30 unless it says."), "N", "30"},
        {"duration", tr("The timeline's length in seconds. Default: the project's."), "S"},
        {"turntable", tr("Turn the camera once around its target over the timeline.")},
    });
    line.read(arguments, CommandLine::Files::One);
    Shot shot(line);
    if (line.isWrong())
        return WrongCall;
    ExportJob job{line.output(), shot.still, readFrames(line), line.number("fps", 0.01, 1000), line.isSet("turntable")};
    job.still.transparent = line.isSet("transparent");
    const double duration = line.isSet("duration") ? line.number("duration", 0.001, 1e6) : 0;
    if (job.output.isEmpty())
        line.reject(tr("the output is missing: add -o OUT.png"));
    else if (!job.isVideo() && !namesImage(job.output))
        line.reject(tr("'%1' must end in .png, .jpg, .webp, .gif or .mp4").arg(job.output));
    if (line.isWrong())
        return WrongCall;

    if (shot.load()) {
        job.inputs = shot.inputs;
        job.duration = duration > 0 ? duration : shot.project.timeline.duration;
        job.fps = line.isSet("fps") ? job.fps : shot.project.timeline.frameRate();
        if (line.value("frames") == "all")
            job.frames = job.wholeTimeline();
        for (const QString& caveat : job.caveats())
            shot.diagnostics.warning(job.output, 0, caveat);
        runExport(*shot.renderer, shot.stage, shot.camera, shot.assets.meshVariants(), job, shot.diagnostics);
    }
    return report(shot.diagnostics);
}

} // namespace limn
