#include "renderer/Program.h"

namespace limn {
namespace {

constexpr GLsizei longestLog = 16384;

/// 0 if the type is no sampler.
GLenum textureTarget(GLenum type) {
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
        return GL_TEXTURE_2D;
    case GL_SAMPLER_2D_RECT:
    case GL_UNSIGNED_INT_SAMPLER_2D_RECT:
        return GL_TEXTURE_RECTANGLE;
    case GL_SAMPLER_2D_MULTISAMPLE:
        return GL_TEXTURE_2D_MULTISAMPLE;
    case GL_SAMPLER_BUFFER:
    case GL_INT_SAMPLER_BUFFER:
        return GL_TEXTURE_BUFFER;
    default:
        return 0;
    }
}

} // namespace

Program::Program(const ShaderSource& source) {
    ++glCounters.compiles;
    if (!attach(GL_FRAGMENT_SHADER, source.fragment) || !attach(GL_VERTEX_SHADER, source.vertex))
        return;
    if (!source.geometry.isEmpty() && !attach(GL_GEOMETRY_SHADER, source.geometry))
        return;
    glLinkProgram(m_program);
    GLint linked = GL_FALSE;
    glGetProgramiv(m_program, GL_LINK_STATUS, &linked);
    m_linked = linked != GL_FALSE;
    if (m_linked) {
        reflect();
        return;
    }
    QByteArray log(longestLog, '\0');
    glGetProgramInfoLog(m_program, longestLog, nullptr, log.data());
    m_log = QString::fromUtf8(log.constData());
}

bool Program::attach(GLenum stage, const QByteArray& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.constData();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        QByteArray log(longestLog, '\0');
        glGetShaderInfoLog(shader, longestLog, nullptr, log.data());
        m_log = QString::fromUtf8(log.constData());
    }
    glAttachShader(m_program, shader);
    glDeleteShader(shader);
    return compiled != GL_FALSE;
}

void Program::reflect() {
    use();
    GLint count = 0;
    glGetProgramiv(m_program, GL_ACTIVE_UNIFORMS, &count);
    GLuint units = 0; // unit 0 stays free for making textures
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 1024> name{};
        GLint size = 0;
        Uniform uniform;
        glGetActiveUniform(m_program, index, name.size(), nullptr, &size, &uniform.type, name.data());
        uniform.location = glGetUniformLocation(m_program, name.data());
        if (textureTarget(uniform.type) != 0)
            glUniform1i(uniform.location, GLint(uniform.unit = ++units));
        const auto member = GLuint(index);
        glGetActiveUniformsiv(m_program, 1, &member, GL_UNIFORM_OFFSET, &uniform.offset);
        m_uniforms[std::string(name.data(), std::strcspn(name.data(), "["))] = uniform;
    }
    if (const GLuint block = glGetUniformBlockIndex(m_program, "LimnFrame"); block != GL_INVALID_INDEX) {
        glUniformBlockBinding(m_program, block, 0);
        glGetActiveUniformBlockiv(m_program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &m_blockBytes);
    }
    if (const GLuint block = glGetUniformBlockIndex(m_program, "LimnLamps"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(m_program, block, lampsBinding);
}

bool Program::sendFrameValues(const std::vector<NamedValue>& values, GLuint buffer) const {
    static const std::map<GLenum, int> floatsOf{
        {GL_FLOAT, 1}, {GL_FLOAT_VEC2, 2}, {GL_FLOAT_VEC3, 3}, {GL_FLOAT_VEC4, 4}, {GL_FLOAT_MAT4, 16}};
    if (m_blockBytes == 0)
        return false;
    std::vector<char> bytes(m_blockBytes);
    for (const NamedValue& value : values) { // the block is std140, so all its members are there
        const std::string name = value.name;
        const Uniform& member = m_uniforms.at(name.starts_with("limn") ? name : "limnFrame." + name);
        if (floatsOf.contains(member.type))
            std::memcpy(&bytes[member.offset], &value.numbers, floatsOf.at(member.type) * sizeof(float));
        else if (const auto whole = GLint(value.numbers[0].x))
            std::memcpy(&bytes[member.offset], &whole, sizeof(whole));
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, m_blockBytes, bytes.data(), GL_STREAM_DRAW);
    return true;
}

void Program::set(const NamedValue& value) const {
    const glm::vec4& numbers = value.numbers[0];
    const auto found = m_uniforms.find(value.name);
    if (found == m_uniforms.end())
        return;
    const GLint at = found->second.location;
    switch (found->second.type) {
    case GL_FLOAT:
        return glUniform1f(at, numbers.x);
    case GL_FLOAT_VEC2:
        return glUniform2fv(at, 1, &numbers.x);
    case GL_FLOAT_VEC3:
        return glUniform3fv(at, 1, &numbers.x);
    case GL_FLOAT_VEC4:
        return glUniform4fv(at, 1, &numbers.x);
    case GL_FLOAT_MAT4:
        return glUniformMatrix4fv(at, 1, GL_FALSE, &numbers.x);
    case GL_INT_VEC2:
        return glUniform2i(at, GLint(numbers.x), GLint(numbers.y));
    case GL_UNSIGNED_INT:
        return glUniform1ui(at, GLuint(numbers.x));
    default:
        return glUniform1i(at, GLint(numbers.x));
    }
}

void Program::set(const std::string& name, const std::vector<glm::vec2>& array) const {
    if (const auto found = m_uniforms.find(name); found != m_uniforms.end())
        glUniform2fv(found->second.location, GLsizei(array.size()), &array[0].x);
}

void Program::set(const std::string& name, const std::vector<glm::vec4>& array) const {
    if (const auto found = m_uniforms.find(name); found != m_uniforms.end() && !array.empty())
        glUniform4fv(found->second.location, GLsizei(array.size()), &array[0].x);
}

void Program::bind(const std::string& sampler, GLuint texture, int samples) const {
    const auto found = m_uniforms.find(sampler);
    if (found != m_uniforms.end() && (found->second.type == GL_SAMPLER_2D_MULTISAMPLE) == (samples > 1)) {
        glActiveTexture(GL_TEXTURE0 + found->second.unit);
        glBindTexture(textureTarget(found->second.type), texture);
        glActiveTexture(GL_TEXTURE0);
    }
}

void Program::unbindAll() const {
    for (const auto& [name, uniform] : m_uniforms)
        if (uniform.unit != 0)
            bind(name, 0, uniform.type == GL_SAMPLER_2D_MULTISAMPLE ? 2 : 1);
}

const Program& Programs::get(const Recipe& recipe, const ShaderTuning& tuning) {
    const std::pair key(recipe, tuning.carry);
    const auto found = m_programs.find(key);
    return found != m_programs.end() ? found->second
                                     : m_programs.try_emplace(key, composeShader(recipe, tuning)).first->second;
}

void Programs::prune() {
    std::map<const Effect*, long> held;
    for (const auto& entry : m_programs)
        for (const Layer& layer : entry.first.first.layers)
            held.try_emplace(layer.effect.get(), layer.effect.use_count()).first->second -= 1;
    std::erase_if(m_programs, [&](const auto& entry) {
        return std::ranges::any_of(entry.first.first.layers,
                                   [&](const Layer& layer) { return held[layer.effect.get()] == 0; });
    });
}

} // namespace limn
