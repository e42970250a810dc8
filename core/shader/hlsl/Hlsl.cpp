#include "core/shader/hlsl/Hlsl.h"

#include "core/base/Diagnostic.h"
#include "core/base/Library.h"
#include "core/shader/Preprocessor.h"
#include "core/shader/hlsl/Shape.h"

#include <map>
#include <mutex>

namespace limn::shader::hlsl {
namespace {

QSet<QString> wordsOf(const char* text) {
    const QStringList words = QString(text).split(' ');
    return {words.begin(), words.end()};
}

const Grammar& grammar() {
    static const Grammar rules{
        wordsOf("static const uniform in out inout inline extern shared groupshared volatile precise row_major "
                "column_major linear centroid nointerpolation noperspective sample point line triangle lineadj "
                "triangleadj typedef unsigned snorm unorm"),
        true,
        wordsOf(
            "vector matrix Texture1D Texture2D Texture3D TextureCube Texture1DArray Texture2DArray TextureCubeArray "
            "Texture2DMS PointStream LineStream TriangleStream InputPatch OutputPatch StructuredBuffer Buffer"),
        [](const QString& name) { return plainTypeNamed(name).has_value(); }};
    return rules;
}

const std::vector<Token>& intrinsics() {
    static const std::vector<Token> tokens = [] {
        Preprocessor preprocessor;
        Faults faults;
        preprocessor.run(libraryTokens(":/shaders/language/intrinsics.hlsl"), {}, faults);
        return preprocessor.output;
    }();
    return tokens;
}

/// The lexer splits `A::b`, and Microsoft's `1.#INF`. Each becomes one token, in place of the last.
size_t joinToLast(Token& last, Tokens next) {
    if (last.isName() && next.size() > 2 && next[0].is(":") && next[1].is(":") && !next[1].spaced && next[2].isName()) {
        last.text += "::" + next[2].text;
        return 3;
    }
    if (last.is("1.") && next.size() > 1 && next[0].is("#") && next[1].text.startsWith("INF")) {
        last.text = "1e39";
        return 2;
    }
    return 0;
}

/// The lexer takes `0.5.xxx` for one number. Appends the number and the dot, and leaves the letters.
void splitSwizzle(Token& token, std::vector<Token>& output) {
    const qsizetype dot = token.text.lastIndexOf('.');
    const QString letters = token.text.mid(dot + 1);
    if (dot <= 0 || letters.isEmpty() ||
        !std::ranges::all_of(letters, [](QChar each) { return componentOf(each) >= 0; }))
        return;
    output.emplace_back(token).text.truncate(dot);
    token.startsLine = token.spaced = false;
    token.kind = Token::Kind::Symbol;
    output.emplace_back(token).text = ".";
    token.kind = Token::Kind::Name;
    token.text = letters;
}

} // namespace

Tokens libraryTokens(const QString& path) {
    static std::mutex mutex;
    static std::map<QString, std::vector<Token>> files;
    const std::scoped_lock lock(mutex);
    const auto [file, isNew] = files.try_emplace(path);
    if (isNew) {
        file->second = tokenize(builtInText(path));
        std::erase_if(file->second, [](const Token& token) { return token.isComment(); });
        for (Token& token : file->second)
            token.line += firstLibraryLine;
    }
    return file->second;
}

Syntax parse(std::vector<Token> tokens, Faults& faults) {
    std::vector<Token> all;
    all.reserve(intrinsics().size() + tokens.size());
    all = intrinsics();
    for (size_t at = 0; at < tokens.size();) {
        Token& token = tokens[at];
        if (const size_t joined = token.isAnyOf(":#") ? joinToLast(all.back(), Tokens(tokens).subspan(at)) : 0) {
            at += joined;
            continue;
        }
        if (token.kind == Token::Kind::Number)
            splitSwizzle(token, all);
        if (token.isName() && token.line < firstLibraryLine) {
            if (std::ranges::any_of(token.text, [](QChar letter) { return letter.unicode() > 127; }))
                faults.add(token.place().line, tr("the name '%1' must be in ASCII").arg(token.text));
            if (token.is("class") || token.is("interface"))
                token.text = "struct";
        }
        all.push_back(std::move(token));
        ++at;
    }
    return parseProgram(std::move(all), grammar(), faults);
}

} // namespace limn::shader::hlsl
