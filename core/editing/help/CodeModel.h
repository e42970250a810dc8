#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/shader/Index.h"
#include "core/shader/Tree.h"

namespace limn {

class Workspace;

/// All that help about one file depends on. It is a value, so that another thread can work on it.
struct CodeContext {
    QString file;
    QMap<QString, QStringList> effects; ///< The files of each effect that is in use, itself first.
    QHash<QString, QString> openTexts;

    static CodeContext of(Workspace& workspace, const QString& file);
    /// With `\n` for line ends.
    std::optional<QString> textOf(const QString& path, Diagnostics& problems) const;
    /// Those that hold the file. One that none holds is read as an effect of its own.
    QStringList effectsWith(const QString& path) const;
    /// Help knows no other language.
    bool isGlsl() const;
};

/// What a name stands for.
struct Declaration {
    QString name;
    QString signature;
    QString documentation; ///< The lines of its comment, with their hints.
    QString file;
    int line = 0;
    int offset = 0;
    bool isParameter = false; ///< Of the effect.

    bool isAt(const Declaration& other) const { return file == other.file && offset == other.offset; }
};

/// One effect as its text stands, broken or not, with what each name in it means.
class CodeModel {
public:
    struct Mention {
        int file = 0;
        int offset = 0;
        Declaration declaration;
    };

    CodeModel(const CodeContext& context, const QString& effect);

    const EffectSource& source() const { return m_source; }
    const shader::Program& program() const { return m_program; }
    const shader::Index& index() const { return m_index; }
    bool hasErrors() const { return m_problems.hasErrors() || !m_faults.empty(); }
    /// In the order of files and text. A name in a macro comes once for each thing that it has meant.
    const std::vector<Mention>& mentions() const { return m_mentions; }
    /// Of the name that the offset touches, or null.
    const Declaration* declarationAt(const QString& file, int offset) const;

    Declaration declarationOf(const shader::Symbol& symbol) const;
    Declaration declarationOf(const shader::Macro& macro) const;

private:
    void addUnreadNames(int file, const QSet<std::pair<int, int>>& known);

    Diagnostics m_problems;
    EffectSource m_source;
    shader::Faults m_faults;
    shader::Index m_index;
    shader::Program m_program;
    std::vector<Mention> m_mentions;
};

/// For the name at that offset of the context's file.
std::optional<Declaration> declarationAt(const CodeContext& context, int offset);

} // namespace limn
