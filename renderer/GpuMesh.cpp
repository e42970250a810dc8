#include "renderer/GpuMesh.h"

#include "core/scene/MorphTexels.h"

namespace limn {
namespace {

constexpr GLuint firstInstanceLocation = 10;
constexpr GLuint instanceLocations = sizeof(Instance) / sizeof(glm::vec4);

const void* asOffset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers
}

void startAtInstance(int first) {
    for (GLuint row = 0; row < instanceLocations; ++row)
        glVertexAttribPointer(firstInstanceLocation + row, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              asOffset(first * sizeof(Instance) + row * sizeof(glm::vec4)));
}

void drawInstances(const Draw& draw, Pacing& pacing) {
    for (const TriangleRange& range : draw.ranges) {
        for (int done = 0; done < draw.instanceCount;) {
            const int count =
                int(std::min<qint64>(pacing.room() / std::max(range.count, 1U) + 1, draw.instanceCount - done));
            startAtInstance(draw.firstInstance + done);
            glDrawElementsInstanced(GL_TRIANGLES, GLsizei(range.count * 3), GL_UNSIGNED_INT,
                                    asOffset(range.first * sizeof(glm::uvec3)), count);
            pacing.drawn(qint64(count) * range.count);
            done += count;
        }
    }
}

void drawRanges(const std::vector<TriangleRange>& ranges, Pacing& pacing) {
    std::vector<GLsizei> counts;
    std::vector<const void*> starts;
    qint64 gathered = 0;
    const auto submit = [&] {
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(), GLsizei(counts.size()));
        pacing.drawn(std::exchange(gathered, 0));
        counts.clear();
        starts.clear();
    };
    for (const TriangleRange& range : ranges) {
        for (qint64 first = range.first; first < range.end();) {
            const qint64 count = std::min(range.end() - first, pacing.room() - gathered);
            counts.push_back(GLsizei(count * 3));
            starts.push_back(asOffset(first * sizeof(glm::uvec3)));
            first += count;
            gathered += count;
            if (gathered == pacing.room())
                submit();
        }
    }
    if (gathered > 0)
        submit();
}

} // namespace

template <class T>
void GpuMesh::addBuffer(GLenum target, const std::vector<T>& values) {
    m_pending.push_back({m_buffers.emplace_back(), std::as_bytes(std::span(values))});
    glBindBuffer(target, m_buffers.back());
    glBufferData(target, GLsizeiptr(m_pending.back().bytes.size()), nullptr, GL_STATIC_DRAW);
}

bool GpuMesh::upload(qint64& bytes) {
    while (!m_pending.empty() && bytes > 0) {
        Pending& next = m_pending.back();
        const auto count = std::min(qint64(next.bytes.size() - next.done), bytes);
        glBindBuffer(GL_COPY_WRITE_BUFFER, next.buffer);
        glBufferSubData(GL_COPY_WRITE_BUFFER, GLintptr(next.done), count, next.bytes.data() + next.done);
        bytes -= count;
        next.done += count;
        if (next.done == next.bytes.size())
            m_pending.pop_back();
    }
    return m_pending.empty();
}

GpuMesh::GpuMesh(const Mesh& mesh) {
    ++glCounters.meshUploads;
    glBindVertexArray(m_array);
    // Locations follow the order of forEachAttribute, which ends with the morphs.
    GLuint location = 0;
    forEachAttribute(mesh, [&]<class T>(const std::vector<T>& values) {
        constexpr size_t bytes = sizeof(typename T::value_type);
        if (!values.empty() && location < firstInstanceLocation) {
            addBuffer(GL_ARRAY_BUFFER, values);
            glVertexAttribPointer(location, T::length(),
                                  bytes == 4   ? GL_FLOAT
                                  : bytes == 2 ? GL_UNSIGNED_SHORT
                                               : GL_UNSIGNED_BYTE,
                                  GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(location);
        }
        ++location;
    });
    for (GLuint row = 0; row < instanceLocations; ++row) {
        glEnableVertexAttribArray(firstInstanceLocation + row);
        glVertexAttribDivisor(firstInstanceLocation + row, 1);
    }
    addBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles);

    if (const std::vector<glm::vec4> texels = morphTexels(mesh); !texels.empty())
        m_morphs.emplace().fill(texels, GL_RGBA32F);
}

void GpuMesh::draw(const Draw& draw, const Program& program, GLuint instances, GLuint sorted, Pacing& pacing) const {
    program.set({"limnMorphLayout", glm::vec2(draw.mesh->morphs.size(), draw.mesh->positions.size())});
    program.set({"limnHasUv2", double(!draw.mesh->uv2.empty())});
    program.set({"limnColorsWereSrgb", double(draw.mesh->colorsWereSrgb)});
    if (m_morphs)
        program.bind("limnMorphs", m_morphs->texture);
    glBindVertexArray(m_array);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw.triangles ? sorted : GLuint(m_buffers.back()));
    if (draw.triangles)
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, GLsizeiptr(draw.triangles->size() * sizeof(glm::uvec3)),
                     draw.triangles->data(), GL_STREAM_DRAW);
    if (draw.instanceCount > 1)
        return drawInstances(draw, pacing);
    startAtInstance(draw.firstInstance);
    drawRanges(draw.ranges, pacing);
}

} // namespace limn
