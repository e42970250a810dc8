#pragma once

#include "core/dialects/shaderlab/Hlsl.h"
#include "core/shader/Preprocessor.h"

namespace limn::unity {

/// One run of the preprocessor over a pass's code, with its includes and those that Unity adds.
class Preprocessing {
public:
    /// Whoever gathers a pass gives all of these. The run then skips all but the directives.
    struct Listener {
        std::function<void(Tokens words, int line, bool isActive)> pragma;
        /// With the path of the file on the disk, whether or not there is one. It is empty for one of Unity's.
        std::function<void(const QString& written, const QString& path, bool isActive)> include;
    };

    Preprocessing(const Hlsl& hlsl, const QStringList& keywords, shader::Faults& faults,
                  const Listener* listener = nullptr);

    bool isDefined(const QString& macro) const { return preprocessor.expansion.macros.contains(macro); }

    shader::Preprocessor preprocessor;
    size_t tokensSeen = 0;

private:
    void run(Tokens tokens);
    bool directive(Tokens tokens, bool isActive);
    void include(Tokens name, int line, bool isActive);
    void includeFile(const QString& path, int line);
    void includeStandIns(const QStringList& names);
    QString pathOf(const QString& written, int line) const;
    bool exists(const QString& path) const;

    const Hlsl& m_hlsl;
    shader::Faults& m_faults;
    const Listener* m_listener;
    QStringList m_open;
    QSet<QString> m_once; ///< Files and stand-ins that a further include leaves out.
    int m_includes = 0;
};

} // namespace limn::unity
