#include "core/base/VideoWriter.h"

#include "core/base/Files.h"

#include <QStandardPaths>

namespace limn {
namespace {

// A GIF's one palette is known only after the last frame. Until then the frames wait in a file, packed without loss.
const char* const keepFramesAndFindPalette = "-c:v ffv1 -pix_fmt bgra frames.nut -vf palettegen -update 1 palette.png";
const char* const encodeGif = "-i frames.nut -i palette.png -lavfi paletteuse=dither=bayer -f gif video";

/// Players want 4:2:0, which needs even sides: an odd one repeats its last line. Unless the encoder is named, an
/// ffmpeg that lacks it takes MPEG-4 Part 2, which browsers do not play.
QString encodeMp4(QSize size) {
    return QString("-vf format=gbrp,pad=iw+%1:ih+%2,fillborders=right=%1:bottom=%2:mode=smear,"
                   "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p,"
                   "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
                   "-c:v libx264 -crf 16 -movflags +faststart+write_colr -f mp4 video")
        .arg(size.width() % 2)
        .arg(size.height() % 2);
}

} // namespace

VideoWriter::~VideoWriter() {
    m_ffmpeg.kill();
    m_ffmpeg.waitForFinished();
}

/// The user's own path never reaches ffmpeg, which would read a leading `-` or a `:` in it as syntax.
bool VideoWriter::run(const QString& arguments) {
    m_ffmpeg.setWorkingDirectory(m_scratch.path());
    // Without -xerror it ends with status 0 when the disk fills up.
    m_ffmpeg.setArguments(("-v error -xerror " + arguments).split(' '));
    m_ffmpeg.start();
    return m_ffmpeg.waitForStarted() || fail();
}

bool VideoWriter::fail() {
    m_ffmpeg.waitForFinished();
    const QString said = QString::fromLocal8Bit(m_ffmpeg.readAllStandardError()).simplified();
    if (said.contains("Unknown encoder") || said.contains("Unrecognized option 'crf'"))
        m_diagnostics.error(m_path, 0,
                            tr("this ffmpeg lacks an encoder; an MP4 needs libx264, for H.264. Install a full ffmpeg, "
                               "or export a PNG sequence."));
    else
        m_diagnostics.error(m_path, 0, tr("ffmpeg failed: %1").arg(said.isEmpty() ? m_ffmpeg.errorString() : said));
    return false;
}

bool VideoWriter::start(QSize size, double fps) {
    const QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty()) {
        m_diagnostics.error(
            m_path, 0, tr("GIF and MP4 need ffmpeg, which is not installed. Install it, or export a PNG sequence."));
        return false;
    }
    if (!m_scratch.isValid()) {
        m_diagnostics.error(m_path, 0, tr("cannot make a temporary folder: %1").arg(m_scratch.errorString()));
        return false;
    }
    m_ffmpeg.setProgram(program);
    return run(QString("-f rawvideo -pix_fmt rgba -r %1 -s %2x%3 -i - ").arg(fps).arg(size.width()).arg(size.height()) +
               (isGif(m_path) ? keepFramesAndFindPalette : encodeMp4(size)));
}

bool VideoWriter::add(const QImage& frame) {
    const QImage rgba = frame.convertToFormat(QImage::Format_RGBA8888);
    if (rgba.isNull()) {
        m_diagnostics.error(m_path, 0, tr("there is not enough memory"));
        return false;
    }
    if (m_ffmpeg.write(reinterpret_cast<const char*>(rgba.constBits()), rgba.sizeInBytes()) < 0)
        return fail();
    while (m_ffmpeg.bytesToWrite() > 0)
        if (!m_ffmpeg.waitForBytesWritten(-1))
            return fail();
    return true;
}

bool VideoWriter::waitForTheEnd(const std::function<bool()>& goOn) {
    constexpr int pollMilliseconds = 50;
    m_ffmpeg.closeWriteChannel();
    while (m_ffmpeg.state() != QProcess::NotRunning && !m_ffmpeg.waitForFinished(pollMilliseconds))
        if (!goOn())
            return false;
    return (m_ffmpeg.exitStatus() == QProcess::NormalExit && m_ffmpeg.exitCode() == 0) || fail();
}

bool VideoWriter::finish(const std::function<bool()>& goOn) {
    return waitForTheEnd(goOn) && (!isGif(m_path) || (run(encodeGif) && waitForTheEnd(goOn))) &&
           copyFile(m_scratch.filePath("video"), m_path, m_diagnostics);
}

} // namespace limn
