#pragma once

#include "renderer/GlCounters.h"

#include <epoxy/gl.h>

#include <memory>
#include <utility>

namespace limn {

/// Owns a GL name. Its context must be current when it is destroyed.
template <class Kind>
class GlName {
public:
    GlName() {
        Kind::create(&m_name);
        ++glCounters.allocations;
    }
    GlName(GlName&& other) noexcept : m_name(std::exchange(other.m_name, 0)) {}
    GlName& operator=(GlName&& other) noexcept {
        std::swap(m_name, other.m_name);
        return *this;
    }
    ~GlName() {
        if (m_name != 0)
            Kind::destroy(&m_name);
    }
    operator GLuint() const { return m_name; }

private:
    GLuint m_name = 0;
};

struct TextureKind {
    static void create(GLuint* name) { glGenTextures(1, name); }
    static void destroy(GLuint* name) { glDeleteTextures(1, name); }
};
struct BufferKind {
    static void create(GLuint* name) { glGenBuffers(1, name); }
    static void destroy(GLuint* name) { glDeleteBuffers(1, name); }
};
struct FramebufferKind {
    static void create(GLuint* name) { glGenFramebuffers(1, name); }
    static void destroy(GLuint* name) { glDeleteFramebuffers(1, name); }
};
struct VertexArrayKind {
    static void create(GLuint* name) { glGenVertexArrays(1, name); }
    static void destroy(GLuint* name) { glDeleteVertexArrays(1, name); }
};
struct ProgramKind {
    static void create(GLuint* name) { *name = glCreateProgram(); }
    static void destroy(const GLuint* name) { glDeleteProgram(*name); }
};

using GlTexture = GlName<TextureKind>;
using GlBuffer = GlName<BufferKind>;
using GlFramebuffer = GlName<FramebufferKind>;
using GlVertexArray = GlName<VertexArrayKind>;
using GlProgram = GlName<ProgramKind>;

struct FenceDeleter {
    void operator()(GLsync fence) const { glDeleteSync(fence); }
};
using GlFence = std::unique_ptr<std::remove_pointer_t<GLsync>, FenceDeleter>;

/// An array that shaders read through a samplerBuffer.
struct TableTexture {
    GlBuffer buffer;
    GlTexture texture;

    template <class Values>
    void fill(const Values& values, GLenum format) {
        glBindBuffer(GL_TEXTURE_BUFFER, buffer);
        glBufferData(GL_TEXTURE_BUFFER, GLsizeiptr(values.size() * sizeof(values[0])), values.data(), GL_DYNAMIC_DRAW);
        glBindTexture(GL_TEXTURE_BUFFER, texture);
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
    }
};

} // namespace limn
