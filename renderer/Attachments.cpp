#include "renderer/Attachments.h"

#include <algorithm>

namespace limn {
namespace {

bool isDepth(GLenum format) {
    return format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH_COMPONENT32F;
}

void allocate(GLuint texture, GLenum format, const glm::ivec2& size, int samples) {
    if (samples > 1) {
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
        return glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format, size.x, size.y, GL_TRUE);
    }
    const bool isShadow = format == GL_DEPTH_COMPONENT32F;
    const bool hasStencil = format == GL_DEPTH24_STENCIL8;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(format), size.x, size.y, 0,
                 hasStencil                                    ? GL_DEPTH_STENCIL
                 : isShadow                                    ? GL_DEPTH_COMPONENT
                 : format == GL_R32UI || format == GL_RGBA32UI ? GL_RGBA_INTEGER
                                                               : GL_RGBA,
                 hasStencil ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_INT, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, format == GL_RGBA16F || isShadow ? GL_LINEAR : GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    if (isShadow)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void attachDepth(GLenum target, const Attachment& depth) {
    glFramebufferTexture(target, GL_DEPTH_ATTACHMENT, depth.texture, 0);
    glFramebufferTexture(target, GL_STENCIL_ATTACHMENT, depth.format == GL_DEPTH24_STENCIL8 ? depth.texture : 0, 0);
}

} // namespace

Attachment Attachments::get(const std::string& purpose, GLenum format, const glm::ivec2& size, int samples) {
    constexpr size_t sizesKept = 5;
    std::list<Entry>& entries = m_entries[purpose];
    const auto found = std::ranges::find_if(
        entries, [&](const Entry& entry) { return entry.size == size && entry.samples == samples; });
    if (found != entries.end()) {
        entries.splice(entries.begin(), entries, found);
    } else {
        entries.push_front({size, samples});
        allocate(entries.front().texture, format, size, samples);
        if (entries.size() > sizesKept)
            entries.pop_back();
    }
    return {entries.front().texture, size, format};
}

void Attachments::drawInto(const std::array<Attachment, 3>& colors, const Attachment& depth) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_draw);
    std::array<GLenum, 3> outputs{};
    for (GLenum index = 0; index < colors.size(); ++index) {
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, colors[index].texture, 0);
        outputs[index] = colors[index].texture != 0 ? GL_COLOR_ATTACHMENT0 + index : GL_NONE;
    }
    attachDepth(GL_DRAW_FRAMEBUFFER, depth);
    glDrawBuffers(outputs.size(), outputs.data());
    const glm::ivec2 size = glm::max(colors[0].size, depth.size);
    glViewport(0, 0, size.x, size.y);
}

void Attachments::readFrom(const Attachment& attachment) {
    const bool depth = isDepth(attachment.format);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, m_read);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, depth ? 0 : attachment.texture, 0);
    attachDepth(GL_READ_FRAMEBUFFER, depth ? attachment : Attachment());
    glReadBuffer(depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void Attachments::copy(const Attachment& from, const Attachment& to) {
    const bool depth = isDepth(from.format);
    readFrom(from);
    drawInto({depth ? Attachment() : to}, depth ? to : Attachment());
    glBlitFramebuffer(0, 0, from.size.x, from.size.y, 0, 0, to.size.x, to.size.y,
                      depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

} // namespace limn
