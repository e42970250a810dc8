#include "renderer/Attachments.h"

namespace limn {
namespace {

/// The internal format, and a layout of pixels that suits it.
std::pair<GLenum, GLenum> toGl(Format format) {
    static const std::map<Format, std::pair<GLenum, GLenum>> formats{
        {Format::Rgba8, {GL_RGBA8, GL_RGBA}},
        {Format::Rgba16F, {GL_RGBA16F, GL_RGBA}},
        {Format::Rg16, {GL_RG16, GL_RG}},
        {Format::R16F, {GL_R16F, GL_RED}},
        {Format::R32F, {GL_R32F, GL_RED}},
        {Format::R32U, {GL_R32UI, GL_RED_INTEGER}},
        {Format::Rgba32U, {GL_RGBA32UI, GL_RGBA_INTEGER}},
        {Format::Rgba32F, {GL_RGBA32F, GL_RGBA}},
        {Format::DepthStencil, {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL}},
        {Format::ShadowDepth, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT}}};
    return formats.at(format);
}

void allocate(const Attachment& attachment, const Resource& resource) {
    ++glCounters.allocations;
    const auto [format, layout] = toGl(resource.format);
    const glm::ivec2 size = attachment.size * attachment.texelsAcross;
    if (attachment.samples > 1) {
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, attachment.texture);
        return glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, attachment.samples, format, size.x, size.y, GL_TRUE);
    }
    const GLenum target = resource.filtered ? GL_TEXTURE_2D : GL_TEXTURE_RECTANGLE;
    glBindTexture(target, attachment.texture);
    glTexImage2D(target, 0, GLint(format), size.x, size.y, 0, layout,
                 layout == GL_DEPTH_STENCIL ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_INT, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target, filter, resource.filtered ? GL_LINEAR : GL_NEAREST);
    if (resource.levels)
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(target, axis, GL_CLAMP_TO_EDGE);
    if (resource.format == Format::ShadowDepth)
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

bool isDepth(const Attachment& attachment) {
    return attachment.format == GL_DEPTH24_STENCIL8 || attachment.format == GL_DEPTH_COMPONENT32F;
}

void attachDepth(GLenum target, const Attachment& depth) {
    glFramebufferTexture(target, GL_DEPTH_ATTACHMENT, depth.texture, 0);
    glFramebufferTexture(target, GL_STENCIL_ATTACHMENT, depth.format == GL_DEPTH24_STENCIL8 ? depth.texture : 0, 0);
}

} // namespace

Attachment Attachments::of(const FramePlan& plan, int resource) {
    if (resource == noResource)
        return {};
    const Resource& own = plan.graph->resources[resource];
    const bool isGrid = plan.isOnGrid(resource);
    return stored(own, resource == plan.graph->sum && plan.isForWindow ? "window's " + own.storage : own.storage,
                  {.size = plan.sizes[resource],
                   .samples = own.multisampled && !isGrid ? plan.view.samples : 1,
                   .texelsAcross = isGrid ? 2 : 1},
                  plan.view.region.size);
}

Attachment Attachments::pixelsOf(const FramePlan& plan) {
    return stored({}, "pixels", {.size = plan.view.region.size}, plan.view.region.size);
}

Attachment Attachments::stored(const Resource& resource, const std::string& storage, Attachment attachment,
                               const glm::ivec2& viewSize) {
    constexpr size_t sizesKept = 5;
    attachment.format = toGl(resource.format).first;
    const glm::ivec2 key = resource.filtered ? attachment.size : viewSize;
    const std::tuple use(key.x, key.y, attachment.samples, attachment.texelsAcross, attachment.format);
    std::list<Entry>& entries = m_entries[storage];
    if (const auto found = std::ranges::find(entries, use, &Entry::use); found != entries.end())
        entries.splice(entries.begin(), entries, found);
    else
        entries.push_front({use});
    if (entries.size() > sizesKept)
        entries.pop_back();
    Entry& entry = entries.front();
    attachment.texture = entry.texture;
    attachment.content = &entry.content;
    attachment.dirty = &entry.dirty;
    if (glm::any(glm::greaterThan(attachment.size, entry.capacity))) {
        entry.capacity = attachment.size;
        entry.dirty = {{0, 0}, attachment.size};
        allocate(attachment, resource);
    }
    return attachment;
}

void Attachments::drawInto(const Canvas& canvas) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, m_draw);
    std::array<GLenum, 3> outputs{};
    glm::ivec2 size = canvas.depth.size;
    for (GLenum index = 0; index < outputs.size(); ++index) {
        const Attachment& color = canvas.colors[index];
        glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + index, color.texture, 0);
        outputs[index] = color.texture != 0 ? GL_COLOR_ATTACHMENT0 + index : GL_NONE;
        size = glm::max(size, color.size);
    }
    attachDepth(GL_DRAW_FRAMEBUFFER, canvas.depth);
    glDrawBuffers(outputs.size(), outputs.data());
    size *= canvas.any().texelsAcross;
    glViewport(0, 0, size.x, size.y);
}

void Attachments::readFrom(const Attachment& attachment) {
    const bool depth = isDepth(attachment);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, m_read);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, depth ? 0 : attachment.texture, 0);
    attachDepth(GL_READ_FRAMEBUFFER, depth ? attachment : Attachment());
    glReadBuffer(depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

void Attachments::copy(const Attachment& from, const Attachment& to) {
    if (glIsEnabled(GL_RASTERIZER_DISCARD) != GL_FALSE) // which stops draws and clears, but no blit
        return;
    readFrom(from);
    const glm::ivec2 source = from.size * from.texelsAcross;
    const glm::ivec2 target = to.size * to.texelsAcross;
    glBlitFramebuffer(0, 0, source.x, source.y, 0, 0, target.x, target.y,
                      isDepth(from) ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                      source == target ? GL_NEAREST : GL_LINEAR);
}

void clearColor(int output, GLenum format, const glm::vec4& color) {
    if (format == GL_R32UI || format == GL_RGBA32UI)
        glClearBufferuiv(GL_COLOR, output, std::array<GLuint, 4>{}.data());
    else
        glClearBufferfv(GL_COLOR, output, &color.x);
}

} // namespace limn
