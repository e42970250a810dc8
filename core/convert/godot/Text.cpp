#include "core/convert/godot/Text.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"

#include <QDir>
#include <QFileInfo>

namespace limn::convert::godot {

QString resolveInProject(const QString& from, const QString& written) {
    const QString scheme = "res://";
    if (!written.startsWith(scheme))
        return resolvePath(folderOf(from), written);
    // A shader is often copied without its project file.
    for (const QString& folder : foldersAbove(from))
        if (const QString path = resolvePath(folder, written.mid(scheme.size()));
            QFileInfo::exists(path) || QDir(folder).exists("project.godot"))
            return path;
    return resolvePath(folderOf(from), written.mid(scheme.size()));
}

Text::Text(Draft& draft, const Code& code) : m_draft(draft) {
    for (const auto& [name, value] : {std::pair("RENDERER_COMPATIBILITY", "0"),
                                      {"RENDERER_MOBILE", "1"},
                                      {"RENDERER_FORWARD_PLUS", "2"},
                                      {"CURRENT_RENDERER", "2"}})
        m_preprocessor.define(name, value);
    run(code);
    for (const shader::Fault& fault : m_faults.items())
        sourceOf({.line = fault.line}).fail(fault.text);
    addPieces(m_files[0]);
    pieces.push_back({.token = {.line = pieces.empty() ? 1 : pieces.back().token.line}, .before = m_pending});
}

Source Text::sourceOf(const Token& token) const {
    const Code& code = m_files[std::min(size_t(token.line / linesPerFile), m_files.size() - 1)].code;
    return {code.file, code.firstLine - 1 + token.line % linesPerFile};
}

void Text::run(const Code& code) {
    if (code.text.count('\n') > limits::shaderLines)
        Source{code.file}.fail(tr("the file has more lines than the limit of %1").arg(limits::shaderLines));
    const int number = int(m_files.size());
    File& file = m_files.emplace_back(File{code});
    for (Token& token : tokenize(code.text)) {
        token.line += number * linesPerFile;
        if (token.kind == Token::Kind::OpenComment)
            sourceOf(token).fail(tr("this comment is never closed"));
        if (!token.isComment())
            file.tokens.push_back(std::move(token));
    }
    const auto host = [this](shader::Preprocessor&, Tokens directive, bool isActive) {
        return !isActive || directive[1].is("pragma") || include(directive);
    };
    m_preprocessor.run(file.tokens, host, m_faults);
}

/// Godot reads each file once.
bool Text::include(Tokens directive) {
    if (!directive[1].is("include"))
        return false;
    const Source source = sourceOf(directive[0]);
    const QString written = spelling(directive.subspan(2)).remove('"');
    const QString path = resolveInProject(source.file, written);
    if (!QFileInfo(path).isFile())
        source.fail(tr("cannot find the include \"%1\"").arg(written));
    if (m_files.size() >= limits::shaderFiles)
        source.fail(tr("the shader has more files than the limit of %1").arg(limits::shaderFiles));
    if (std::ranges::none_of(m_files, [&](const File& file) { return file.code.file == path; })) {
        m_included[directive[0].line] = m_files.size();
        run({path, m_draft.read(path, limits::shaderBytes)});
    }
    return true;
}

void Text::addPieces(const File& file) {
    const std::vector<Token>& tokens = file.tokens;
    QSet<int> skipped;
    for (const auto& [first, last] : m_preprocessor.skippedLines)
        for (int line = first + 1; line <= last; ++line)
            skipped << line;
    qsizetype done = 0;
    for (size_t at = 0; at < tokens.size();) {
        const size_t end = std::max(directiveEnd(tokens, at), at + 1);
        const bool isDirective = tokens[at].is("#") && tokens[at].startsLine;
        const bool isActive = !skipped.contains(tokens[at].line);
        const bool stays =
            !isDirective || (end > at + 1 && (tokens[at + 1].is("define") || tokens[at + 1].is("undef")));
        for (size_t each = at; each < end; ++each) {
            if (isActive && (stays || each == at))
                m_pending += file.code.text.mid(done, tokens[each].offset - done);
            if (isActive && stays)
                pieces.push_back({tokens[each], std::exchange(m_pending, {}), {}, isDirective});
            done = tokens[each].end();
        }
        if (isDirective && m_included.contains(tokens[at].line))
            addPieces(m_files[m_included[tokens[at].line]]);
        at = end;
    }
    m_pending += file.code.text.mid(done) + '\n';
}

std::vector<Token> Text::expanded(size_t begin, size_t end) {
    std::vector<Token> written;
    for (size_t at = begin; at < end; ++at)
        if (!pieces[at].isDirective && !pieces[at].token.text.isEmpty())
            written.push_back(pieces[at].token);
    std::vector<Token> tokens;
    m_preprocessor.expansion.spent = 0; // the whole has kept to the limit already
    m_preprocessor.expansion.expand(written, tokens, m_faults);
    return tokens;
}

size_t Text::pastBrackets(size_t at) const {
    int depth = 0;
    for (size_t next = at; next < pieces.size(); ++next) {
        const Token& token = pieces[next].token;
        if (pieces[next].isDirective == pieces[at].isDirective)
            depth += int(token.isAnyOf("([{")) - int(token.isAnyOf(")]}"));
        if (depth == 0)
            return next + 1;
    }
    sourceOf(pieces[at].token).fail(tr("this '%1' is never closed").arg(pieces[at].token.text));
}

void Text::erase(size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
        pieces[at].token.text.clear();
        if (at > begin && pieces[at].before.trimmed().isEmpty())
            pieces[at].before.clear();
    }
}

Lines Text::lines() const {
    Lines lines(1);
    for (const Piece& piece : pieces) {
        const QStringList texts = (piece.before + piece.token.text + piece.after).split('\n');
        for (qsizetype index = 0; index < texts.size(); ++index) {
            if (index > 0)
                lines.emplace_back();
            lines.back().text += texts[index];
            if (!texts[index].isEmpty() && lines.back().source.line == 0)
                lines.back().source = sourceOf(piece.token);
        }
    }
    return lines;
}

} // namespace limn::convert::godot
