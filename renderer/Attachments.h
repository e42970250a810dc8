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
    int texelsAcross = 1;      ///< Along a side of a pixel: 2 on a grid of samples.
    Region* dirty = nullptr;   ///< Of a depth buffer: outside these pixels it is clear.
};

/// The first three are a fragment shader's outputs.
struct Canvas {
    std::array<Attachment, 3> colors;
    Attachment depth;

    const Attachment& any() const {
        const auto* color = std::ranges::find_if(colors, [](const Attachment& each) { return each.size.x > 0; });
        return color == colors.end() ? depth : *color;
    }
};

/// The textures behind the resources of graphs, and the framebuffers that hold them.
class Attachments {
public:
    /// Each storage keeps a texture for its few latest view sizes, so that going between quality levels allocates
    /// nothing. One that is not filtered and has been larger than the plan needs is used in part.
    Attachment of(const FramePlan& plan, int resource);

    /// A color for each pixel of the view, for a draw that `spreads`.
    Attachment pixelsOf(const FramePlan& plan);
    /// Also sets the viewport.
    void drawInto(const Canvas& canvas);
    void readFrom(const Attachment& attachment);
    /// Into `to`, which must be bound: depth and stencil if that is what they hold, else color, resolving samples.
    void copy(const Attachment& from, const Attachment& to);

private:
    Attachment stored(const Resource& resource, const std::string& storage, Attachment attachment,
                      const glm::ivec2& viewSize);

    struct Entry {
        std::tuple<int, int, int, int, GLenum> use; ///< The view's size, then samples, texelsAcross and format.
        glm::ivec2 capacity{0};
        GlTexture texture;
        size_t content = 0;
        Region dirty;
    };

    std::map<std::string, std::list<Entry>> m_entries; ///< The latest first.
    GlFramebuffer m_draw;
    GlFramebuffer m_read;
};

/// One output of the bound framebuffer.
void clearColor(int output, GLenum format, const glm::vec4& color);

} // namespace limn
