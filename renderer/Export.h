#pragma once

#include "renderer/Still.h"

namespace limn {

struct FrameRange {
    int first = 0;
    int last = 0;
};

struct ExportJob {
    QString output; ///< Its suffix says what is made: an image, or a GIF or MP4.
    StillOptions still;
    /// Makes an image a numbered sequence. Frame n shows the time `still.seconds + n / fps`.
    std::optional<FrameRange> frames;
    double fps = 30;
    bool turntable = false; ///< The camera goes once around its target in `duration`.
    double duration = 5;
    QStringList inputs; ///< What no frame may replace.

    bool isVideo() const;
    FrameRange wholeTimeline() const;
    /// What the output's format cannot hold, and what it gets instead.
    QStringList caveats() const;
};

/// The frame's number replaces a run of `#` in the file's name, or else goes before its suffix.
QString framePath(const QString& pattern, int frame);

/// False if canceled, or after an error. No file is left half written.
bool runExport(Renderer& renderer, const Stage& stage, const Camera& camera, MeshVariants& variants,
               const ExportJob& job, Diagnostics& diagnostics, const ProgressReport& progress = {});

} // namespace limn
