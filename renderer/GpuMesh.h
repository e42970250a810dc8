#pragma once

#include "core/frame/FramePlan.h"
#include "renderer/Pacing.h"
#include "renderer/Program.h"

namespace limn {

class GpuMesh {
public:
    explicit GpuMesh(const Mesh& mesh);

    /// `instances` holds the plan's.
    void draw(const Draw& draw, const Program& program, GLuint instances, Pacing& pacing) const;

private:
    GlVertexArray m_array;
    std::vector<GlBuffer> m_buffers;
    std::optional<TableTexture> m_morphs;
};

} // namespace limn
