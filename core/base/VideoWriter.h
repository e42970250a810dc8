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
    static bool handles(const QString& path);

    VideoWriter(QString path, Diagnostics& diagnostics) : m_path(std::move(path)), m_diagnostics(diagnostics) {}
    ~VideoWriter();
    Q_DISABLE_COPY_MOVE(VideoWriter)

    bool start(QSize size, double fps);
    bool add(const QImage& frame);
    /// `goOn` is asked while ffmpeg works; false cancels.
    bool finish(const std::function<bool()>& goOn);

private:
    QString scratchFile() const;
    bool fail();

    QString m_path;
    Diagnostics& m_diagnostics;
    QTemporaryDir m_scratch;
    QProcess m_ffmpeg;
};

} // namespace limn
