#pragma once

#include "core/convert/Draft.h"
#include "core/shader/Preprocessor.h"

#include <deque>

namespace limn::convert::godot {

/// A shader's code, and where it stands in its file.
struct Code {
    QString file;
    QString text;
    int firstLine = 1;
};

/// A token with the spaces and comments before it.
struct Piece {
    Token token;
    QString before;
    QString after; ///< What the conversion adds.
    bool isDirective = false;
};

/// A shader as its author wrote it, with its includes written out and its conditions decided. Macros stay.
class Text {
public:
    Text(Draft& draft, const Code& code);

    Source sourceOf(const Token& token) const;
    /// The tokens of the pieces from `begin` to just before `end`, with their macros written out.
    std::vector<Token> expanded(size_t begin, size_t end);
    /// Just past the bracket that closes the one at this place.
    size_t pastBrackets(size_t at) const;
    /// Takes those tokens out, and leaves the comments.
    void erase(size_t begin, size_t end);
    Lines lines() const;

    std::vector<Piece> pieces; ///< The last has no token.

private:
    struct File {
        Code code;
        std::vector<Token> tokens;
    };

    void run(const Code& code);
    bool include(Tokens directive);
    void addPieces(const File& file);

    Draft& m_draft;
    std::deque<File> m_files;
    QHash<int, size_t> m_included; ///< Places among the files, by the lines that include them.
    shader::Preprocessor m_preprocessor;
    shader::Faults m_faults;
    QString m_pending; ///< Spaces and comments that wait for a token.
};

/// The file that a path in a file of a Godot project names.
QString resolveInProject(const QString& from, const QString& written);

} // namespace limn::convert::godot
