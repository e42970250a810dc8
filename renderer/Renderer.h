#pragma once

#include "core/frame/Replay.h"
#include "renderer/GlCounters.h"

#include <QImage>

namespace limn {

struct Device;

struct RenderResult {
    std::vector<double> stepMilliseconds; ///< For each step, or below 0 if it was left out. Only if timed.
    Diagnostics problems;
    bool awaitsUploads = false; ///< Some mesh or texture is missing until a later frame.
};

struct RenderOptions {
    bool timed = false;                  ///< Waits for each step, which makes the frame slower.
    std::optional<size_t> lastStep;      ///< The picture is shown as it is after this one.
    std::optional<unsigned> framebuffer; ///< Gets the picture. Without one, `readImage` can fetch it.
    qint64 uploadBytes = std::numeric_limits<qint64>::max(); ///< About the most that this frame uploads.
};

/// What is seen at each pixel of a region, bottom row first.
struct Picked {
    std::vector<int> nodes;    ///< -1 for nothing.
    std::vector<float> depths; ///< Along the view.
};

/// Runs planned frames. The GL context that it was made in must be current for every call, and for its destruction.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Q_DISABLE_COPY_MOVE(Renderer)

    /// The view with anti-aliasing if `samples` is above 1, and with the driver's profile.
    View sampled(View view, int samples) const;
    QString driver() const;
    bool isSoftware() const;

    RenderResult render(const FramePlan& plan, const RenderOptions& options = {});
    /// Runs a plan of core/frame/Rehearsal.h, but stops after a step that had much to prepare, so that the caller is
    /// not held up for long. True if it got to the end.
    bool rehearse(const FramePlan& plan, const RenderOptions& options);
    /// The last picture that went to no framebuffer.
    QImage readImage();
    /// The raw value at a pixel of the last inspection. Frames of other sizes may have been drawn since.
    glm::vec4 probe(const glm::ivec2& pixel);
    Picked pick(const FramePlan& plan);
    /// Nothing else may be drawn while one of its replays lives.
    StartReplay replays();
    /// Validates every pass, and only then lets the driver compile it.
    Diagnostics check(const std::shared_ptr<const Effect>& effect);
    /// The second half of that, for an effect that has been validated.
    Diagnostics compile(const std::shared_ptr<const Effect>& effect);

    void waitUntilDone();
    /// Lets the driver go on with all that was drawn so far, while `isBusy`.
    void submit();
    bool isBusy() const;
    /// Reports and forgets any error of the driver.
    Diagnostics takeDriverErrors();

private:
    std::unique_ptr<Device> m_device;
};

} // namespace limn
