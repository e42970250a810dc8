#pragma once

#include "core/base/Diagnostic.h"

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include <functional>

namespace limn {

/// Makes a GIF or MP4 through the user's ffmpeg. The file appears only when `finish` succeeds.
class VideoWriter {
public:
    /// Players show a GIF's frame for a tenth of a second if it asks for less than a fiftieth.
    static constexpr double fastestGif = 50;
    static bool isGif(const QString& path) { return path.endsWith(".gif", Qt::CaseInsensitive); }
    static bool isMp4(const QString& path) { return path.endsWith(".mp4", Qt::CaseInsensitive); }

    VideoWriter(QString path, Diagnostics& diagnostics) : m_path(std::move(path)), m_diagnostics(diagnostics) {}
    ~VideoWriter();
    Q_DISABLE_COPY_MOVE(VideoWriter)

    bool start(QSize size, double fps);
    bool add(const QImage& frame);
    /// `goOn` is asked while ffmpeg works; false cancels.
    bool finish(const std::function<bool()>& goOn);

private:
    bool run(const QString& arguments);
    bool waitForTheEnd(const std::function<bool()>& goOn);
    bool fail();

    QString m_path;
    Diagnostics& m_diagnostics;
    QTemporaryDir m_scratch;
    QProcess m_ffmpeg;
};

} // namespace limn
