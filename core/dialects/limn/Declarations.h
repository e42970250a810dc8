#pragma once

#include "core/dialects/common/SourceText.h"

#include <QMultiHash>
#include <QSet>

namespace limn {

/// What a GLSL file declares at its top level, and who uses whom. It points into the source's tokens.
class Declarations {
public:
    Declarations(const SourceText& source, Diagnostics& diagnostics);

    /// Limn's own pragmas, each from its `#`.
    const std::vector<Tokens>& pragmas() const { return m_pragmas; }
    /// Each from `uniform` to its `;`.
    const std::vector<Tokens>& uniforms() const { return m_uniforms; }
    QStringList functions() const;
    /// The tokens from a function's return type to its `{`, or none.
    Tokens signature(const QString& function) const;

    /// Every name that the function reaches, through calls and macros. A member is listed as `.name`.
    QSet<QString> reachedFrom(const QString& function) const;
    /// Whether the `reached` code calls these functions only with a fragment's `.pixel` as their last argument.
    bool readOnlyOwnPixel(const QSet<QString>& reached, const QStringList& readers) const;
    bool declares(const QString& name) const { return m_byName.contains(name); }
    /// See Effect::code. The names of `buffers` count as the file's own. With `keptFunctions`, the others are left out.
    QString code(const QStringList& buffers, const QSet<QString>* keptFunctions = nullptr) const;

private:
    struct Item {
        size_t begin = 0;
        size_t end = 0;
        QString function; ///< Set if the item defines or announces one.
    };

    void readDirective(size_t begin, size_t end, Diagnostics& diagnostics);
    void addItem(size_t begin, size_t end);
    bool isMember(size_t at) const;

    const SourceText& m_source;
    const std::vector<Token>& m_tokens;
    std::vector<Item> m_items;
    QMultiHash<QString, size_t> m_byName;
    std::vector<Tokens> m_pragmas;
    std::vector<Tokens> m_uniforms;
    enum class Role : quint8 { Code, Directive, Dropped, Field };
    std::vector<Role> m_roles; ///< For each token.
};

} // namespace limn
