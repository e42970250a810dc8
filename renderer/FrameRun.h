#pragma once

#include "renderer/Device.h"
#include "renderer/DistanceField.h"

namespace limn {

/// Carries out the steps of one plan.
class FrameRun {
public:
    /// The textures that a canvas is made of; those that it lacks are none.
    struct Sheet {
        Attachment color, ids, normals, depth;
    };

    FrameRun(Device& device, const FramePlan& plan);

    void run(const Step& step);

    Sheet picture() const;
    Sheet pick() const;
    Attachment colorCopy() const;
    /// Of programs that failed to build. Their draws are left out.
    const Diagnostics& problems() const { return m_problems; }

private:
    Attachment inView(const std::string& purpose, GLenum format, int margin = 0) const;
    Attachment buffer(const BufferSlot& slot) const;
    Attachment shadowMap() const;
    Sheet targets(const EffectSetup& setup) const;
    Sheet sheetOf(const Step& step) const;
    const EffectSetup* setupOf(const Step& step) const;

    void clear(const Step& step);
    void bindBuffers(const Program& program, const Step& step);
    void bindCanvas(const Program& program, const Step& step) const;
    void bindLooks(const Program& program, const Style& style, const Step& step);
    void draw(const Draw& draw, const Step& step);

    Device& m_device;
    const FramePlan& m_plan;
    const View& m_view;
    std::vector<glm::vec2> m_sampleOffsets;
    bool m_carryLight;
    DistanceField m_field;
    const StagedEffect* m_groupsOf = nullptr;
    const Program* m_bound = nullptr; ///< Has this step's buffers and canvas already.
    Diagnostics m_problems;
};

} // namespace limn
