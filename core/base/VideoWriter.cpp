#include "core/base/VideoWriter.h"

#include "core/base/Files.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace limn {

bool VideoWriter::handles(const QString& path) {
    return path.endsWith(".gif", Qt::CaseInsensitive) || path.endsWith(".mp4", Qt::CaseInsensitive);
}

VideoWriter::~VideoWriter() {
    m_ffmpeg.kill();
    m_ffmpeg.waitForFinished();
}

/// The user's own path never reaches ffmpeg, which would read a leading `-` or a `:` in it as syntax.
QString VideoWriter::scratchFile() const {
    return m_scratch.filePath("video." + QFileInfo(m_path).suffix().toLower());
}

bool VideoWriter::fail() {
    m_ffmpeg.waitForFinished();
    const QString said = QString::fromLocal8Bit(m_ffmpeg.readAllStandardError()).simplified();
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
    QStringList arguments{"-v",       "error",
                          "-f",       "rawvideo",
                          "-pix_fmt", "rgba",
                          "-r",       QString::number(fps),
                          "-s",       QString("%1x%2").arg(size.width()).arg(size.height()),
                          "-i",       "-",
                          "-vf"};
    if (scratchFile().endsWith("gif"))
        arguments << "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer";
    else // players want 4:2:0, which needs even sides
        arguments << "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"
                  << "-colorspace"
                  << "bt709"
                  << "-crf"
                  << "16"
                  << "-movflags"
                  << "+faststart";
    m_ffmpeg.start(program, arguments << scratchFile());
    return m_ffmpeg.waitForStarted() || fail();
}

bool VideoWriter::add(const QImage& frame) {
    const QImage rgba = frame.convertToFormat(QImage::Format_RGBA8888);
    if (m_ffmpeg.write(reinterpret_cast<const char*>(rgba.constBits()), rgba.sizeInBytes()) < 0)
        return fail();
    while (m_ffmpeg.bytesToWrite() > 0)
        if (!m_ffmpeg.waitForBytesWritten(-1))
            return fail();
    return true;
}

bool VideoWriter::finish(const std::function<bool()>& goOn) {
    constexpr int pollMilliseconds = 50;
    m_ffmpeg.closeWriteChannel();
    while (m_ffmpeg.state() != QProcess::NotRunning && !m_ffmpeg.waitForFinished(pollMilliseconds))
        if (!goOn())
            return false;
    if (m_ffmpeg.exitStatus() != QProcess::NormalExit || m_ffmpeg.exitCode() != 0)
        return fail();
    const auto bytes = readFile(scratchFile(), std::numeric_limits<qint64>::max(), m_diagnostics);
    return bytes && writeFile(m_path, *bytes, m_diagnostics);
}

} // namespace limn
