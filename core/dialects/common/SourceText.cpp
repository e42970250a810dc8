#include "core/dialects/common/SourceText.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"

#include <QFileInfo>

namespace limn {
namespace {

class Includer {
public:
    Includer(const TextReader& read, Diagnostics& diagnostics) : m_read(read), m_diagnostics(diagnostics) {}

    SourceText run(const QString& path) {
        m_source.files << path;
        if (const auto text = m_read(path, m_diagnostics))
            append(path, *text);
        return std::move(m_source);
    }

private:
    std::vector<Token> codeOf(const QString& path, const QString& text) {
        const int base = int(m_source.files.indexOf(path)) * linesPerFile;
        std::vector<Token> code;
        for (Token& token : tokenize(text)) {
            if (token.line > limits::shaderLines) {
                m_diagnostics.error(path, token.line,
                                    tr("the file is longer than the limit of %1 lines").arg(limits::shaderLines));
                break;
            }
            token.line += base;
            if (token.kind == Token::Kind::OpenComment)
                m_source.error(token.line, tr("this comment is never closed"), m_diagnostics);
            else if (!token.isComment())
                code.push_back(std::move(token));
            else if (token.text.startsWith("//"))
                m_source.lineComments[token.line] = token;
        }
        return code;
    }

    void append(const QString& path, const QString& text) {
        m_open << path;
        const std::vector<Token> code = codeOf(path, text);
        for (size_t at = 0; at < code.size();) {
            const size_t end = directiveEnd(code, at);
            if (end > at + 1 && code[at + 1].is("include")) {
                include(path, Tokens(code).subspan(at, end - at));
                at = end;
            } else {
                m_source.tokens.push_back(code[at++]);
            }
        }
        m_open.removeLast();
    }

    void include(const QString& from, Tokens directive) {
        const auto fail = [&](const QString& text) { m_source.error(directive[0].line, text, m_diagnostics); };
        const QString quotedName = directive.back().text;
        if (directive.size() != 3 || quotedName.size() < 3 || !quotedName.startsWith('"') || !quotedName.endsWith('"'))
            return fail(tr("#include needs one file name in double quotes"));
        const QString name = quotedName.mid(1).chopped(1);
        QString path = resolvePath(folderOf(from), name);
        if (const QString builtIn = resolvePath(":/shaders/include", name);
            !QFileInfo::exists(path) && isBuiltIn(builtIn) && QFileInfo::exists(builtIn))
            path = builtIn;
        if (m_open.contains(path))
            return fail(tr("including \"%1\" here closes an include cycle").arg(name));
        if (m_source.files.contains(path))
            return;
        if (m_open.size() > limits::includeDepth)
            return fail(tr("includes nest deeper than the limit of %1").arg(limits::includeDepth));
        if (m_source.files.size() >= limits::shaderFiles)
            return fail(tr("the effect has more files than the limit of %1").arg(limits::shaderFiles));
        m_source.files << path;
        Diagnostics reading;
        if (const auto text = m_read(path, reading))
            append(path, *text);
        for (const Diagnostic& problem : reading.items())
            fail(tr("cannot include \"%1\": %2").arg(name, problem.text));
    }

    const TextReader& m_read;
    Diagnostics& m_diagnostics;
    SourceText m_source;
    QStringList m_open;
};

} // namespace

std::optional<QString> readShaderText(const QString& path, Diagnostics& diagnostics) {
    return readText(path, limits::shaderBytes, diagnostics);
}

SourceText readSource(const QString& path, const TextReader& read, Diagnostics& diagnostics) {
    return Includer(read, diagnostics).run(path);
}

} // namespace limn
