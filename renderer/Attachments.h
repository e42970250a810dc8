#pragma once

#include "core/frame/FramePlan.h"
#include "renderer/Gl.h"

#include <list>
#include <map>

namespace limn {

/// A texture to draw into. The default is none.
struct Attachment {
    GLuint texture = 0;
    glm::ivec2 size{0};
    GLenum format = 0;
    int samples = 1;
    size_t* content = nullptr; ///< The Step::content that it holds.
};

/// The first three are a fragment shader's outputs.
struct Canvas {
    std::array<Attachment, 3> colors;
    Attachment depth;

    const Attachment& any() const { return colors[0].texture != 0 ? colors[0] : depth; }
};

/// The textures behind the resources of graphs, and the framebuffers that hold them.
class Attachments {
public:
    /// Each storage keeps a texture for its few latest view sizes, so that going between quality levels allocates
    /// nothing. One that is not filtered and has been larger than the plan needs is used in part.
    Attachment of(const FramePlan& plan, int resource);

    /// Also sets the viewport.
    void drawInto(const Canvas& canvas);
    void readFrom(const Attachment& attachment);
    /// Into `to`, which must be bound: depth and stencil if that is what they hold, else colour, resolving samples.
    void copy(const Attachment& from, const Attachment& to);

private:
    struct Entry {
        std::tuple<int, int, int, GLenum> use; ///< The view's width and height, the samples and the format.
        glm::ivec2 capacity{0};
        GlTexture texture;
        size_t content = 0;
    };

    std::map<std::string, std::list<Entry>> m_entries; ///< The latest first.
    GlFramebuffer m_draw;
    GlFramebuffer m_read;
};

/// One output of the bound framebuffer.
void clearColor(int output, GLenum format, const glm::vec4& color);

} // namespace limn
