#pragma once

#include "core/codegen/ShaderSource.h"
#include "core/frame/FramePlan.h"
#include "renderer/Gl.h"

#include <string>
#include <unordered_map>

namespace limn {

/// A linked program, or the log of one that failed. Setting a uniform that it lacks does nothing.
class Program {
public:
    static constexpr GLuint lampsBinding = 1;

    explicit Program(const ShaderSource& source);

    bool isLinked() const { return m_linked; }
    const QString& log() const { return m_log; }
    void use() const { glUseProgram(m_program); }

    bool has(const std::string& name) const { return m_uniforms.contains(name); }
    /// Converts the numbers to the uniform's type.
    void set(const NamedValue& value) const;
    void set(const std::string& name, const std::vector<glm::vec2>& array) const;
    void set(const std::string& name, const std::vector<glm::vec4>& array) const;
    /// Binds the texture to the sampler's own unit. A sampler that a driver kept although nothing reads it may not
    /// suit the texture's `samples`, and is left alone.
    void bind(const std::string& sampler, GLuint texture, int samples = 1) const;
    /// So that no sampler reads what an earlier pass left.
    void unbindAll() const;
    /// Fills the block `LimnFrame` by the names of its members, or of those of `limn`. False if this program does not
    /// have it.
    bool sendFrameValues(const std::vector<NamedValue>& values, GLuint buffer) const;

private:
    struct Uniform {
        GLint location = -1;
        GLenum type = 0;
        GLuint unit = 0;
        GLint offset = -1; ///< In the block.
    };

    bool attach(GLenum stage, const QByteArray& source);
    void reflect();

    GlProgram m_program;
    bool m_linked = false;
    QString m_log;
    GLint m_blockBytes = 0;
    std::unordered_map<std::string, Uniform> m_uniforms;
};

/// Compiles each program once, and keeps it while its effects live.
class Programs {
public:
    const Program& get(const Recipe& recipe, const ShaderTuning& tuning);
    /// Drops the programs of effects that nobody else holds.
    void prune();

private:
    std::map<std::pair<Recipe, bool>, Program> m_programs; ///< By whether they carry values, too.
};

} // namespace limn
