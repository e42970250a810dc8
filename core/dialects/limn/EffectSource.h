#pragma once

#include "core/dialects/common/SourceText.h"
#include "core/shader/Preprocessor.h"
#include "core/shader/Reader.h"

#include <deque>

namespace limn {

/// An effect's file and its includes, each read and parsed once. Uniforms and pragmas count whatever `#if` surrounds
/// them, so they come from the files' syntax.
class EffectSource {
public:
    struct Uniform {
        const shader::Syntax* syntax;
        const shader::Node* declaration;
    };

    /// Reads the files, and preprocesses them for the fragment stage.
    EffectSource(const QString& path, TextReader read, Diagnostics& diagnostics);
    ~EffectSource() = default;
    Q_DISABLE_COPY_MOVE(EffectSource)

    /// The file itself, then its includes, missing ones too so that they can be watched. One that a condition leaves
    /// out is here only if it has a uniform or a pragma.
    const QStringList& files() const { return m_files; }
    const shader::FileSyntax& syntaxOf(int file) const { return m_texts[file].syntax; }
    const shader::Comments& comments() const { return m_comments; }
    const std::vector<Uniform>& uniforms() const { return m_uniforms; }
    /// Limn's own, each from its `#`.
    const std::vector<Tokens>& pragmas() const { return m_pragmas; }
    const shader::Preprocessor& forFragments() const { return m_fragments; }
    /// Nothing if the code does not ask which stage it is in.
    const std::optional<shader::Preprocessor>& forVertices() const { return m_vertices; }

    QString fileOf(int line) const { return m_files.value(line / linesPerFile); }
    void error(int line, const QString& text, Diagnostics& diagnostics) const {
        diagnostics.error(fileOf(line), line % linesPerFile, text);
    }
    void report(const shader::Faults& faults, Diagnostics& diagnostics) const;

private:
    struct File {
        shader::FileSyntax syntax;
        size_t gatheredItems = 0;
        size_t gatheredDirectives = 0;
    };

    shader::Preprocessor preprocess(const char* stageMacro);
    /// Gives it the next number. False if it cannot be read.
    bool load(const QString& path, Diagnostics& problems);
    void run(shader::Preprocessor& preprocessor, const QString& path);
    bool directive(shader::Preprocessor& preprocessor, Tokens tokens, bool isActive);
    void include(shader::Preprocessor& preprocessor, Tokens tokens, bool isActive);
    void skim(shader::Preprocessor& preprocessor, const QString& path);
    /// Takes the file's uniforms and pragmas up to this character.
    void gather(File& file, qsizetype offset);
    void checkCharacters(Tokens tokens);

    TextReader m_read;
    QStringList m_files;
    std::deque<File> m_texts; ///< One for each of the files.
    shader::Comments m_comments;
    std::vector<Uniform> m_uniforms;
    std::vector<Tokens> m_pragmas;
    shader::Faults m_faults;
    QStringList m_open;
    QStringList m_included;  ///< For the present stage.
    QSet<QString> m_useless; ///< Left out by a condition, and with nothing to give.
    shader::Preprocessor m_fragments;
    std::optional<shader::Preprocessor> m_vertices;
};

} // namespace limn
