#pragma once

#include "renderer/Gl.h"

#include <glm/glm.hpp>

#include <array>
#include <list>
#include <map>
#include <string>

namespace limn {

/// A texture to draw into. The default is none.
struct Attachment {
    GLuint texture = 0;
    glm::ivec2 size{0};
    GLenum format = 0;
};

/// The textures that frames draw into, by purpose, and the framebuffers that hold them.
class Attachments {
public:
    /// Each purpose keeps its few latest sizes, so that going between quality levels allocates nothing.
    Attachment get(const std::string& purpose, GLenum format, const glm::ivec2& size, int samples = 1);

    /// Also sets the viewport. Colours are outputs 0 to 2.
    void drawInto(const std::array<Attachment, 3>& colors, const Attachment& depth = {});
    void readFrom(const Attachment& attachment);
    /// Depth and stencil if that is what they hold, else colour, resolving samples.
    void copy(const Attachment& from, const Attachment& to);

private:
    struct Entry {
        glm::ivec2 size;
        int samples = 1;
        GlTexture texture;
    };

    std::map<std::string, std::list<Entry>> m_entries; ///< The latest first.
    GlFramebuffer m_draw;
    GlFramebuffer m_read;
};

} // namespace limn
