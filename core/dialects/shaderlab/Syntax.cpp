#include "core/dialects/shaderlab/Syntax.h"

#include "core/base/Limits.h"
#include "core/dialects/shaderlab/Cursor.h"

namespace limn::unity {
namespace {

/// Takes a CGPROGRAM or a CGINCLUDE block, by `kind`, if one follows.
bool readCode(Cursor& in, const char* kind, std::vector<Token>& into) {
    const int line = in.peek().line;
    if (!in.take(QByteArray("cg") + kind) && !in.take(QByteArray("hlsl") + kind))
        return false;
    for (bool first = true; !in.take("endcg") && !in.take("endhlsl"); first = false) {
        if (in.atEnd())
            throw SyntaxError{line, tr("this code has no ENDCG")};
        into.push_back(in.next({}));
        into.back().startsLine |= first;
    }
    return true;
}

/// `pass` brings the state that is set around it.
PassSyntax readPass(Cursor& in, PassSyntax pass) {
    pass.line = in.peek().line;
    pass.name.clear();
    if (in.take("pass")) {
        for (in.expect("{"); !in.take("}");) {
            if (readCode(in, "program", pass.program))
                pass.hasProgram = true;
            else if (!readCode(in, "include", pass.program))
                readCommand(in, pass);
        }
    } else if (in.take("usepass")) {
        pass.kind = PassSyntax::Kind::Use;
        pass.name = in.string();
    } else if (in.take("grabpass")) {
        pass.kind = PassSyntax::Kind::Grab;
        in.expect("{");
        const QString texture = in.peek().kind == Token::Kind::String ? in.string() : "_GrabTexture";
        while (!in.take("}"))
            readCommand(in, pass);
        pass.name = texture;
    } else {
        pass.name = "FORWARD"; // as Unity calls the pass that it makes of a surface shader
        pass.hasProgram = readCode(in, "program", pass.program);
    }
    return pass;
}

SubShader readSubShader(Cursor& in, PassSyntax shared) {
    SubShader found{in.peek().line};
    for (in.expect("{"); !in.take("}");) {
        if (in.at("pass") || in.at("usepass") || in.at("grabpass") || in.at("cgprogram") || in.at("hlslprogram")) {
            if (found.passes.size() == limits::passes)
                throw SyntaxError{in.peek().line, tr("there are more passes than the limit of %1").arg(limits::passes)};
            found.passes.push_back(readPass(in, shared));
        } else if (!readCode(in, "include", found.included)) {
            readCommand(in, shared);
        }
    }
    found.tags = shared.tags;
    for (PassSyntax& pass : found.passes) // a subshader's state also holds for the passes above it
        pass.state.insert(shared.state.begin(), shared.state.end());
    return found;
}

/// That of the shader, or of a category in it.
void readBody(Cursor& in, ShaderSyntax& shader, PassSyntax shared, int depth) {
    for (in.expect("{"); !in.take("}");) {
        if (shader.subShaders.size() > limits::passes)
            throw SyntaxError{in.peek().line, tr("there are more SubShaders than the limit of %1").arg(limits::passes)};
        if (in.take("properties")) {
            for (in.expect("{"); !in.take("}"); in.take(";")) {
                if (shader.properties.size() == limits::unityParameters)
                    throw SyntaxError{
                        in.peek().line,
                        tr("there are more properties than the limit of %1").arg(limits::unityParameters)};
                shader.properties.push_back(readProperty(in));
            }
        } else if (in.take("subshader")) {
            shader.subShaders.push_back(readSubShader(in, shared));
        } else if (depth < limits::includeDepth && in.take("category")) {
            readBody(in, shader, shared, depth + 1);
        } else if (in.take("fallback")) {
            shader.fallback = in.take("off") ? QString() : QString(in.next(tr("a name")).text).remove('"');
        } else if (in.take("customeditor")) {
            in.next(tr("a name"));
        } else if (in.take("dependency") || in.take("customeditorforrenderpipeline")) {
            in.string();
            in.take("=");
            in.string();
        } else if (!readCode(in, "include", shader.included)) {
            readCommand(in, shared);
        }
    }
}

} // namespace

std::optional<ShaderSyntax> parseShaderLab(const QString& path, const Sources& sources) {
    auto tokens = sources.tokensOf(path);
    if (!tokens)
        return std::nullopt;
    Cursor in(std::move(*tokens), int(sources.files.indexOf(path)) * linesPerFile + 1, sources);
    try {
        in.expect("shader");
        ShaderSyntax shader{in.string()};
        readBody(in, shader, {}, 0);
        if (!in.atEnd())
            sources.warning(in.peek().line, tr("the text after the shader's last '}' is ignored"));
        return shader;
    } catch (const SyntaxError& error) {
        sources.error(error.line, error.text);
        return std::nullopt;
    }
}

} // namespace limn::unity
