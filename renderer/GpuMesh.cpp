#include "renderer/GpuMesh.h"

namespace limn {
namespace {

constexpr GLuint firstInstanceLocation = 10;
constexpr GLuint instanceLocations = sizeof(Instance) / sizeof(glm::vec4);

const void* asOffset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers
}

template <class T>
GlBuffer filled(GLenum target, const std::vector<T>& values) {
    GlBuffer buffer;
    glBindBuffer(target, buffer);
    glBufferData(target, GLsizeiptr(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

} // namespace

GpuMesh::GpuMesh(const Mesh& mesh) {
    ++glCounters.meshUploads;
    glBindVertexArray(m_array);
    // Locations follow the order of forEachAttribute, which ends with the morphs.
    GLuint location = 0;
    forEachAttribute(mesh, [&]<class T>(const std::vector<T>& values) {
        constexpr size_t bytes = sizeof(typename T::value_type);
        if (!values.empty() && location < firstInstanceLocation) {
            m_buffers.push_back(filled(GL_ARRAY_BUFFER, values));
            glVertexAttribPointer(location, T::length(), bytes == 4 ? GL_FLOAT : bytes == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE,
                                  GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(location);
        }
        ++location;
    });
    for (GLuint row = 0; row < instanceLocations; ++row) {
        glEnableVertexAttribArray(firstInstanceLocation + row);
        glVertexAttribDivisor(firstInstanceLocation + row, 1);
    }
    m_buffers.push_back(filled(GL_ELEMENT_ARRAY_BUFFER, mesh.triangles));

    std::vector<glm::vec4> offsets;
    for (const Morph& morph : mesh.morphs)
        for (size_t vertex = 0; vertex < morph.positions.size(); ++vertex)
            offsets.insert(offsets.end(), {glm::vec4(morph.positions[vertex], 0), glm::vec4(morph.normals[vertex], 0)});
    if (!offsets.empty())
        m_morphs.emplace().fill(offsets, GL_RGBA32F);
}

void GpuMesh::draw(const Draw& draw, const Program& program, GLuint instances) const {
    program.set("limnMorphLayout", glm::vec2(draw.mesh->morphs.size(), draw.mesh->positions.size()));
    if (m_morphs)
        program.bind("limnMorphs", m_morphs->texture);
    glBindVertexArray(m_array);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint row = 0; row < instanceLocations; ++row)
        glVertexAttribPointer(firstInstanceLocation + row, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              asOffset(draw.firstInstance * sizeof(Instance) + row * sizeof(glm::vec4)));
    std::vector<GLsizei> counts;
    std::vector<const void*> starts;
    for (const TriangleRange& range : draw.ranges) {
        counts.push_back(GLsizei(range.count * 3));
        starts.push_back(asOffset(range.first * sizeof(glm::uvec3)));
    }
    if (counts.size() == 1)
        glDrawElementsInstanced(GL_TRIANGLES, counts[0], GL_UNSIGNED_INT, starts[0], draw.instanceCount);
    else
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(), GLsizei(counts.size()));
}

} // namespace limn
