#pragma once

#include "renderer/Device.h"

namespace limn {

/// Carries out the steps of one plan.
class FrameRun {
public:
    /// With a `framebuffer`, that takes the place of the graph's image. The plan's reflection is drawn at once.
    FrameRun(Device& device, const FramePlan& plan, std::optional<GLuint> framebuffer = {});

    void run(const Step& step);
    /// Of programs that failed to build. Their draws are left out.
    const Diagnostics& problems() const { return m_problems; }

private:
    Attachment attachment(int resource) const { return m_device.attachments.of(m_plan, resource); }
    Canvas bindCanvas(const Step& step);
    void clear(const Step& step, const Canvas& canvas) const;
    void bindStep(const Program& program, const Step& step);
    void bindLooks(const Program& program, const Style& style, const Step& step);
    void drawSpread(const Draw& draw, const Step& step);
    void draw(const Draw& draw, const Step& step);
    void drawGeometry(const Program& program, const Draw& draw, const Step& step);

    Device& m_device;
    const FramePlan& m_plan;
    std::optional<GLuint> m_framebuffer;
    std::vector<glm::vec2> m_sampleOffsets;
    Attachment m_pixels;    ///< What a draw that spreads has drawn.
    int m_texelsAcross = 1; ///< Along a side of a pixel of the bound canvas.
    bool m_sentValues = false;
    const StagedEffect* m_groupsOf = nullptr;
    const Program* m_bound = nullptr; ///< Has this step's buffers and values already.
    Diagnostics m_problems;
};

} // namespace limn
