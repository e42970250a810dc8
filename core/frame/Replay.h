#pragma once

#include "core/frame/FramePlan.h"

namespace limn {

/// Runs the steps of a plan, and others over its resources, one at a time for a caller that looks between them.
class Replay {
public:
    Replay() = default;
    virtual ~Replay() = default;
    Q_DISABLE_COPY_MOVE(Replay)

    virtual void run(const Step& step) = 0;
    /// Runs it, and says how many samples its draws wrote or would have written.
    virtual int samplesOf(const Step& step) = 0;
    /// Of a resource without samples, bottom row first.
    virtual std::vector<glm::vec4> read(int resource, const Region& texels) = 0;
    virtual Diagnostics problems() const = 0;
};

/// The plan must outlive the replay.
using StartReplay = std::function<std::unique_ptr<Replay>(const FramePlan&)>;

} // namespace limn
