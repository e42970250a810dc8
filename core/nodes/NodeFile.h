#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/shader/Tree.h"

namespace limn::nodes {

/// One `.glsl` file as part of an effect: its syntax, and all that its functions can use. Immutable.
class NodeFile {
public:
    /// What a call does besides giving its result.
    struct SideEffects {
        bool discards = false;
        bool readsGlobals = false; ///< Those that can change.
        bool writesGlobals = false;
    };
    struct Definition {
        shader::FunctionRef function;
        int offset = 0; ///< Of its name.
    };

    /// `read` gives `\n` for line ends. It may be called on any thread.
    NodeFile(const QString& effect, const QString& path, const TextReader& read);
    /// The same with another text for the file.
    std::shared_ptr<const NodeFile> withText(const QString& text) const;

    const QString& effect() const { return m_effect; }
    const QString& path() const { return m_path; }
    const TextReader& reader() const { return m_read; }
    /// With errors, nothing else here can be relied on.
    const Diagnostics& problems() const { return m_problems; }
    const EffectSource& source() const { return m_source; }
    const shader::Program& program() const { return m_program; }
    int number() const { return m_number; }
    const shader::FileSyntax& syntax() const { return m_source.syntaxOf(m_number); }
    const QString& text() const { return syntax().text; }
    const shader::Macros& macros() const { return m_source.forFragments().expansion.macros; }

    /// Those whose bodies the file holds, in its order.
    const std::vector<Definition>& functions() const { return m_functions; }
    /// The place among those of the one that a newcomer should see first.
    int mainFunction() const;
    SideEffects effectsOf(const shader::FunctionRef& function) const { return m_effects.value(function.get()); }

private:
    void noteEffects(const shader::Statement& definition);

    QString m_effect;
    QString m_path;
    TextReader m_read;
    Diagnostics m_problems;
    EffectSource m_source;
    shader::Program m_program;
    int m_number = 0;
    std::vector<Definition> m_functions;
    QHash<const void*, SideEffects> m_effects;
};

/// A global that code can assign to.
bool isMutableGlobal(const shader::Variable& variable);

} // namespace limn::nodes
