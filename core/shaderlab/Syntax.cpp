#include "core/shaderlab/Syntax.h"

#include "core/base/Color.h"
#include "core/base/Limits.h"

namespace limn::unity {
namespace {

// Each in the order of Unity's enumeration.
const QStringList switches{"off|false", "on|true"};
const QStringList cullModes{"off|false", "front", "back|on|true"};
const QStringList comparisons{"off|disabled|false", "never",  "less",  "equal", "lequal|on|true", "greater",
                              "notequal",           "gequal", "always"};
const QStringList blendFactors{"zero",
                               "one",
                               "dstcolor",
                               "srccolor",
                               "oneminusdstcolor",
                               "srcalpha",
                               "oneminussrccolor",
                               "dstalpha",
                               "oneminusdstalpha",
                               "srcalphasaturate",
                               "oneminussrcalpha"};
const QStringList blendOps{"add", "sub", "revsub", "min", "max"};
const QStringList stencilOps{"keep", "zero", "replace", "incrsat", "decrsat", "invert", "incrwrap", "decrwrap"};

struct SyntaxError {
    int line;
    QString text;
};

class Parser {
public:
    Parser(std::vector<Token> tokens, int firstLine, const Sources& sources)
        : m_tokens(std::move(tokens)), m_sources(sources) {
        m_end.line = m_tokens.empty() ? firstLine : m_tokens.back().line;
    }

    ShaderSyntax shader() {
        expect("shader");
        m_shader.name = string();
        shaderBody({}, 0);
        if (m_at < m_tokens.size())
            m_sources.warning(peek().line, tr("the text after the shader's last '}' is ignored"));
        for (SubShader& subShader : m_shader.subShaders)
            for (PassSyntax& pass : subShader.passes)
                pass.program.insert(pass.program.begin(), m_shared.begin(), m_shared.end());
        return std::move(m_shader);
    }

private:
    const Token& peek() const { return m_at < m_tokens.size() ? m_tokens[m_at] : m_end; }
    bool at(const char* word) const { return peek().text.compare(QLatin1String(word), Qt::CaseInsensitive) == 0; }
    bool take(const char* word) { return at(word) && ++m_at; }
    [[noreturn]] void fail(const QString& wanted) const {
        throw SyntaxError{peek().line, m_at < m_tokens.size()
                                           ? tr("expected %1, not '%2'").arg(wanted, peek().text.left(40))
                                           : tr("expected %1, but the file ends").arg(wanted)};
    }
    const Token& next(const QString& wanted) {
        if (m_at == m_tokens.size())
            fail(wanted);
        return m_tokens[m_at++];
    }
    void expect(const char* word) {
        if (!take(word))
            fail(QString("'%1'").arg(word));
    }
    QString name() {
        if (!peek().isName())
            fail(tr("a name"));
        return m_tokens[m_at++].text;
    }
    QString string() {
        if (peek().kind != Token::Kind::String || peek().text.size() < 2 || !peek().text.endsWith('"'))
            fail(tr("text in quotes"));
        return m_tokens[m_at++].text.mid(1).chopped(1);
    }
    double number() {
        const double sign = take("-") ? -1 : 1;
        take("+");
        bool valid = false;
        const QString& text = peek().text;
        const double value = (text.endsWith('f', Qt::CaseInsensitive) ? text.chopped(1) : text).toDouble(&valid);
        if (!valid || !std::isfinite(value))
            fail(tr("a number"));
        ++m_at;
        return sign * value;
    }
    glm::dvec4 vector() {
        glm::dvec4 numbers(0, 0, 0, 1);
        expect("(");
        for (int i = 0; i < 4 && (i == 0 || take(",")); ++i)
            numbers[i] = number();
        expect(")");
        return numbers;
    }
    QString reference() {
        expect("[");
        const QString property = name();
        expect("]");
        return property;
    }
    void skipBlock() {
        expect("{");
        for (int depth = 1; depth > 0;) {
            const Token& token = next("'}'");
            depth += int(token.is("{")) - int(token.is("}"));
        }
    }

    Drawer drawer() {
        Drawer found{name().toLower()};
        const bool hasArguments = take("(");
        QString argument;
        while (!take("]")) {
            const Token& token = next("']'");
            if (token.is(",") || (token.is(")") && at("]")))
                found.arguments << std::exchange(argument, {}).trimmed();
            else if (hasArguments)
                argument += (token.spaced ? " " : "") + token.text;
        }
        found.arguments.removeAll(QString());
        return found;
    }

    Property property() {
        static const QStringList textures{"2d", "3d", "cube", "2darray", "cubearray", "rect", "any"};
        Property found;
        while (take("["))
            found.drawers.push_back(drawer());
        found.line = peek().line;
        found.name = name();
        expect("(");
        found.label = string();
        expect(",");
        found.type = peek().text.toLower();
        const bool isVector = at("color") || at("vector");
        if (!isVector && !at("float") && !at("int") && !at("integer") && !at("range") && !textures.contains(found.type))
            fail(tr("a property's type"));
        ++m_at;
        if (found.type == "range") {
            const glm::dvec4 ends = vector();
            found.range = {std::min(ends.x, ends.y), std::max(ends.x, ends.y)};
        }
        expect(")");
        expect("=");
        if (textures.contains(found.type)) {
            found.texture = string().toLower();
            if (at("{"))
                skipBlock();
            return found;
        }
        found.defaultStart = peek().offset;
        found.numbers = isVector ? vector() : glm::dvec4(number(), 0, 0, 0);
        found.defaultEnd = m_tokens[m_at - 1].end();
        return found;
    }

    Argument setting(const QStringList& words = {}) {
        if (at("["))
            return {reference()};
        if (!peek().isName())
            return {{}, number()};
        QStringList plain;
        for (const QString& spellings : words) {
            if (spellings.split('|').contains(peek().text, Qt::CaseInsensitive) && ++m_at)
                return {{}, double(plain.size())};
            plain << spellings.section('|', 0, 0);
        }
        fail(words.isEmpty() ? tr("a number") : tr("one of %1").arg(plain.join(", ")));
    }

    void stencil(State& state) {
        expect("{");
        while (!take("}")) {
            const int line = peek().line;
            QString key = name().toLower();
            if (key.endsWith("front") || key.endsWith("back")) {
                m_sources.warning(line, tr("stencil state for one side of a face is applied to both"));
                key.chop(key.endsWith("back") ? 4 : 5);
            }
            if (key == "comp")
                state[key] = setting(comparisons);
            else if (key == "pass" || key == "fail" || key == "zfail")
                state[key] = setting(stencilOps);
            else if (key == "ref" || key == "readmask" || key == "writemask")
                state[key] = setting();
            else
                throw SyntaxError{line, tr("there is no stencil setting '%1'").arg(key)};
        }
    }

    void blend(State& state) {
        const bool off = take("off");
        state["source"] = state["sourcealpha"] = off ? Argument{{}, 1} : setting(blendFactors);
        state["target"] = state["targetalpha"] = off ? Argument() : setting(blendFactors);
        if (take(",")) {
            state["sourcealpha"] = setting(blendFactors);
            state["targetalpha"] = setting(blendFactors);
        }
    }

    Argument colorMask() {
        if (!peek().isName())
            return setting();
        int mask = 0;
        for (const QChar letter : peek().text.toLower()) {
            if (!QString("abgr").contains(letter))
                fail(tr("letters of RGBA, or 0"));
            mask |= 1 << QString("abgr").indexOf(letter);
        }
        ++m_at;
        return {{}, double(mask)};
    }

    QString colorCode(FixedFunction& fixed) {
        if (at("[")) {
            fixed.properties << reference();
            return fixed.properties.back();
        }
        const glm::dvec4 color = at("(") ? glm::dvec4(Color{vector()}.linear()) : glm::dvec4(number());
        return QString("float4(%1, %2, %3, %4)").arg(color.r).arg(color.g).arg(color.b).arg(color.a);
    }

    void textureStage(FixedFunction& fixed) {
        TextureStage stage{reference()};
        expect("{");
        while (!take("}")) {
            if (take("constantcolor")) {
                stage.constant = colorCode(fixed);
                continue;
            }
            expect("combine");
            stage.combine.clear();
            while (!at("}") && !at("constantcolor"))
                stage.combine << next("'}'").text.toLower();
        }
        fixed.stages.push_back(stage);
    }

    bool fixedFunctionCommand(FixedFunction& fixed) {
        const QString command = peek().text.toLower();
        if (take("material")) {
            expect("{");
            while (!take("}")) {
                if (!at("diffuse") && !at("ambient") && !at("specular") && !at("emission") && !at("shininess"))
                    fail(tr("a colour of the material"));
                const QString key = name().toLower();
                fixed.values[key] = colorCode(fixed);
            }
        } else if (take("color")) {
            fixed.values[command] = colorCode(fixed);
        } else if (take("lighting") || take("separatespecular")) {
            fixed.values[command] = QString::number(setting(switches).number);
        } else if (take("colormaterial")) {
            fixed.values[command] = name().toLower();
        } else if (take("settexture")) {
            textureStage(fixed);
        } else if (take("alphatest")) {
            static const QStringList operators{"", "", "<", "==", "<=", ">", "!=", ">=", ""};
            const QString relation = operators.value(qsizetype(glm::clamp(setting(comparisons).number, 0.0, 8.0)));
            fixed.values[command] = relation.isEmpty() ? QString() : relation + colorCode(fixed) + ".x";
        } else {
            return false;
        }
        return true;
    }

    /// What a pass, a subshader and a category all take.
    void command(PassSyntax& pass) {
        const Token& first = peek();
        State& state = pass.state;
        if (take("tags")) {
            for (expect("{"); !take("}"); take(",")) {
                const QString key = string().toLower();
                expect("=");
                pass.tags[key] = string().toLower();
            }
        } else if (take("name")) {
            pass.name = string();
        } else if (take("cull")) {
            state["cull"] = setting(cullModes);
        } else if (take("ztest")) {
            state["ztest"] = setting(comparisons);
        } else if (take("zwrite")) {
            state["zwrite"] = setting(switches);
        } else if (take("blend")) {
            blend(state);
        } else if (take("blendop")) {
            state["op"] = state["opalpha"] = setting(blendOps);
            if (take(","))
                state["opalpha"] = setting(blendOps);
        } else if (take("colormask")) {
            state["colormask"] = colorMask();
        } else if (take("offset")) {
            state["slope"] = setting();
            expect(",");
            state["units"] = setting();
        } else if (take("stencil")) {
            stencil(state);
        } else if (take("lod")) {
            number();
        } else if (take("fog") || take("bindchannels")) {
            skipBlock();
            if (m_tokens[m_at - 2].text.toLower() != "off")
                m_sources.warning(first.line, tr("%1 is not supported, and is ignored").arg(first.text));
        } else if (at("alphatomask") || at("zclip") || at("conservative")) {
            const double usual = name().toLower() == "zclip" ? 1 : 0;
            if (const Argument value = setting(switches); value.number != usual || !value.word.isEmpty())
                m_sources.warning(first.line, tr("%1 is not supported, and is ignored").arg(first.text));
        } else if (at("glslprogram") || at("glslinclude")) {
            throw SyntaxError{first.line, tr("GLSLPROGRAM is not supported")};
        } else if (!take(";") && !fixedFunctionCommand(pass.fixedFunction)) {
            fail(tr("a ShaderLab command"));
        }
    }

    bool code(const char* kind, std::vector<Token>& into) {
        const int line = peek().line;
        if (!take(QByteArray("cg") + kind) && !take(QByteArray("hlsl") + kind))
            return false;
        for (const size_t first = m_at; !take("endcg") && !take("endhlsl"); ++m_at) {
            if (m_at == m_tokens.size())
                throw SyntaxError{line, tr("this code has no ENDCG")};
            into.push_back(peek());
            into.back().startsLine |= m_at == first;
        }
        return true;
    }

    void subShader(PassSyntax shared) {
        SubShader found{peek().line};
        for (expect("{"); !take("}");) {
            if (code("include", shared.program))
                continue;
            PassSyntax pass = shared;
            pass.line = peek().line;
            pass.name.clear();
            if (take("pass")) {
                for (expect("{"); !take("}");) {
                    if (code("program", pass.program))
                        pass.hasProgram = true;
                    else if (!code("include", pass.program))
                        command(pass);
                }
            } else if (take("usepass")) {
                pass.kind = PassSyntax::Kind::Use;
                pass.name = string();
            } else if (take("grabpass")) {
                pass.kind = PassSyntax::Kind::Grab;
                expect("{");
                const QString texture = peek().kind == Token::Kind::String ? string() : "_GrabTexture";
                while (!take("}"))
                    command(pass);
                pass.name = texture;
            } else if (code("program", pass.program)) {
                pass.hasProgram = true;
            } else {
                command(shared);
                continue;
            }
            if (found.passes.size() == limits::passes)
                throw SyntaxError{pass.line, tr("there are more passes than the limit of %1").arg(limits::passes)};
            found.passes.push_back(std::move(pass));
        }
        found.tags = shared.tags;
        for (PassSyntax& pass : found.passes) // a subshader's state also holds for the passes above it
            pass.state.insert(shared.state.begin(), shared.state.end());
        m_shader.subShaders.push_back(std::move(found));
    }

    void shaderBody(PassSyntax shared, int depth) {
        for (expect("{"); !take("}");) {
            if (take("properties")) {
                for (expect("{"); !take("}"); take(";"))
                    m_shader.properties.push_back(property());
            } else if (take("subshader")) {
                subShader(shared);
            } else if (depth < limits::includeDepth && take("category")) {
                shaderBody(shared, depth + 1);
            } else if (take("fallback") || take("customeditor")) {
                next(tr("a name"));
            } else if (take("dependency")) {
                string();
                expect("=");
                string();
            } else if (!code("include", m_shared)) {
                command(shared);
            }
        }
    }

    std::vector<Token> m_tokens;
    const Sources& m_sources;
    Token m_end;
    size_t m_at = 0;
    ShaderSyntax m_shader;
    std::vector<Token> m_shared;
};

} // namespace

std::optional<std::vector<Token>> Sources::tokensOf(const QString& path) const {
    if (!files.contains(path) && files.size() == limits::shaderFiles) {
        diagnostics.error(files[0], 0, tr("it uses more files than the limit of %1").arg(limits::shaderFiles));
        return std::nullopt;
    }
    if (!files.contains(path))
        files << path;
    const auto text = read(path, diagnostics);
    if (!text)
        return std::nullopt;
    std::vector<Token> tokens = tokenize(*text);
    if (!tokens.empty() && tokens.back().line > limits::shaderLines) {
        diagnostics.error(path, 0, tr("the file is longer than the limit of %1 lines").arg(limits::shaderLines));
        return std::nullopt;
    }
    std::erase_if(tokens, [](const Token& token) { return token.isComment(); });
    const int base = int(files.indexOf(path)) * linesPerFile;
    for (Token& token : tokens)
        token.line += base;
    return tokens;
}

std::optional<ShaderSyntax> parseShaderLab(const QString& path, const Sources& sources) {
    auto tokens = sources.tokensOf(path);
    if (!tokens)
        return std::nullopt;
    try {
        return Parser(std::move(*tokens), int(sources.files.indexOf(path)) * linesPerFile + 1, sources).shader();
    } catch (const SyntaxError& error) {
        sources.error(error.line, error.text);
        return std::nullopt;
    }
}

} // namespace limn::unity
