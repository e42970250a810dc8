#pragma once

#include "core/frame/FramePlan.h"
#include "renderer/Program.h"
#include "renderer/quirks/Quirks.h"

namespace limn {

class GpuMesh {
public:
    /// Only makes room. The mesh must live until it is uploaded.
    explicit GpuMesh(const Mesh& mesh);

    /// Goes on for at most `bytes`, and takes what it used off them. True once all is there.
    bool upload(qint64& bytes);
    /// `instances` holds the plan's, and `sorted` is filled with the draw's own triangles if it has any.
    void draw(const Draw& draw, const Program& program, GLuint instances, GLuint sorted, Pacing& pacing) const;

private:
    template <class T>
    void addBuffer(GLenum target, const std::vector<T>& values);

    struct Pending {
        GLuint buffer = 0;
        std::span<const std::byte> bytes;
        size_t done = 0;
    };
    std::vector<Pending> m_pending;
    GlVertexArray m_array;
    std::vector<GlBuffer> m_buffers;
    std::optional<TableTexture> m_morphs;
};

} // namespace limn
