#include "core/convert/godot/Shader.h"

#include "core/convert/Spelling.h"
#include "core/convert/godot/Stages.h"
#include "core/shader/glsl/Glsl.h"

#include <QRegularExpression>
#include <ranges>

namespace limn::convert::godot {
namespace {

using shader::Type;

/// Places among the pieces.
struct Function {
    size_t begin = 0;
    size_t name = 0;
    size_t body = 0;
    size_t end = 0;
};

class Converter {
public:
    Converter(Draft& draft, const Code& code, const Values& values)
        : m_draft(draft), m_text(draft, code), m_pieces(m_text.pieces), m_uniforms(draft, values) {}

    void run() {
        checkShaderType();
        renameClashes();
        for (size_t at = 0; at + 1 < m_pieces.size();)
            at = m_pieces[at].isDirective ? at + 1 : readItem(at);
        passSceneTextures();
        convertStages();
        for (size_t at = 0; at + 1 < m_pieces.size(); ++at)
            respell(at);
        m_draft.body = m_text.lines();
    }

private:
    Token& token(size_t at) { return m_pieces[std::min(at, m_pieces.size() - 1)].token; }
    Source sourceAt(size_t at) { return m_text.sourceOf(token(at)); }

    void checkShaderType() {
        const auto found =
            std::ranges::find_if(m_pieces, [](const Piece& each) { return each.token.is("shader_type"); });
        if (found == m_pieces.end())
            sourceAt(0).fail(tr("a Godot shader starts with 'shader_type'"));
        if (const size_t at = found - m_pieces.begin(); !token(at + 1).is("spatial"))
            sourceAt(at).fail(tr("only a 'spatial' shader can be converted, and this is '%1'").arg(token(at + 1).text));
    }

    QString freeName(QString wanted) {
        while (m_names.contains(wanted) || m_draft.isTaken(wanted))
            wanted += wanted.endsWith('_') ? '2' : '_';
        m_names << wanted;
        return wanted;
    }

    /// The author's names that GLSL or Limn keeps for itself.
    void renameClashes() {
        QSet<QString> declared;
        for (size_t at = 1; at < m_pieces.size(); ++at) {
            const Token& before = token(at - 1);
            m_names << token(at).text;
            if (token(at).isName() && (before.isName() || before.is("]")) && !before.is("return") && !before.is("else"))
                declared << token(at).text;
        }
        static const QRegularExpression ofGodot(rules().matching("keywords", nullptr)[0][0]);
        QStringList clashing;
        for (const QString& name : std::as_const(m_names)) {
            const bool isOfLanguage = ofGodot.match(name).hasMatch() || Type::named(name);
            if (name.startsWith("limn") ||
                (declared.contains(name) && !isOfLanguage && m_draft.isTaken(name) && !isFunctionOfGlsl(name)))
                clashing << name;
        }
        clashing.sort();
        QHash<QString, QString> renamed;
        for (const QString& name : clashing)
            m_written[renamed[name] = freeName(name.startsWith("limn") ? "own" + name.mid(4) : name)] = name;
        for (Piece& piece : m_pieces)
            piece.token.text = renamed.value(piece.token.text, piece.token.text);
    }

    static bool isFunctionOfGlsl(const QString& name) {
        return shader::glsl::builtIns()->find(name) && !name.startsWith("noise");
    }

    /// Returns the place after it.
    size_t readItem(size_t begin) {
        size_t end = begin;
        while (end + 1 < m_pieces.size() && (m_pieces[end].isDirective || !token(end).is(";"))) {
            if (m_pieces[end].isDirective || !token(end).isAnyOf("([{")) {
                ++end;
                continue;
            }
            const size_t open = std::exchange(end, m_text.pastBrackets(end));
            if (open > begin && token(open).is("(") && token(end).is("{")) {
                const Function function{begin, open - 1, end, m_text.pastBrackets(end)};
                m_functions[token(function.name).text] = function;
                return function.end;
            }
        }
        if (end + 1 == m_pieces.size())
            sourceAt(begin).fail(tr("expected ';' at the end of this declaration"));
        readStatement(begin, end);
        return end + 1;
    }

    /// `end` is its `;`.
    void readStatement(size_t begin, size_t end) {
        const std::vector<Token> tokens = m_text.expanded(begin, end);
        const QString word = tokens.empty() ? QString() : tokens[0].text;
        if (word == "const")
            m_uniforms.noteConstant(tokens);
        else if (word == "group_uniforms")
            m_uniforms.startGroup(tokens);
        else if (word == "render_mode" || word == "stencil_mode")
            readModes(tokens);
        else if (word == "varying")
            m_varyings.emplace_back(begin, end);
        else if (word == "uniform" || word == "global" || word == "instance")
            readUniform(begin, end, tokens);
        if (word == "shader_type" || word == "group_uniforms" || word.endsWith("_mode"))
            m_text.erase(begin, end + 1);
    }

    void readModes(Tokens tokens) {
        const QStringList known = rules().matching("modes", nullptr)[0][0].split(' ');
        for (const Token& mode : tokens) {
            if (mode.isName() && tokens[0].is("render_mode") && !mode.is("render_mode") && !known.contains(mode.text))
                m_draft.warn(m_text.sourceOf(mode), tr("the render mode '%1' is left out").arg(mode.text));
            m_modes << mode.text;
        }
    }

    void readUniform(size_t begin, size_t end, Tokens tokens) {
        static const QRegularExpression above(R"(/\*\*((?:(?!\*/).)*)\*/\s*$)",
                                              QRegularExpression::DotMatchesEverythingOption);
        static const QRegularExpression beside(R"(^[ \t]*//([^\n]*))");
        static const QRegularExpression stars(R"((^|\n)\s*\*)");
        QString& next = m_pieces[end + 1].before;
        const QString tooltip =
            above.match(m_pieces[begin].before).captured(1).replace(stars, " ") + ' ' + beside.match(next).captured(1);
        // Hints are a comment, so the declaration must end its line.
        if (!next.remove(beside).startsWith('\n'))
            next.prepend('\n');
        QString written;
        for (const Token& each : tokens | std::views::take_while([](const Token& part) { return !part.isAnyOf(":="); }))
            written = each.isName() ? m_written.value(each.text, each.text) : written;
        noteSamplers(tokens);
        const Uniforms::Result result = m_uniforms.convert(tokens, written, tooltip, sourceAt(begin));
        if (!result.sceneType.isEmpty())
            m_sceneTextures[result.name] = result.sceneType;
        m_text.erase(begin, end + 1);
        m_pieces[end].after = result.text.trimmed().endsWith("//") ? result.text.section(" //", 0, -2) : result.text;
    }

    void noteSamplers(Tokens tokens) {
        for (size_t at = 1; at < tokens.size(); ++at)
            if (tokens[at - 1].is("samplerCube"))
                m_cubes << tokens[at].text;
    }

    /// The place where each item of the list in those brackets starts.
    std::vector<size_t> listAt(size_t open) {
        std::vector<size_t> starts{open + 1};
        const size_t close = m_text.pastBrackets(open) - 1;
        for (size_t at = open + 1; at < close; at = token(at).isAnyOf("([{") ? m_text.pastBrackets(at) : at + 1)
            if (token(at).is(","))
                starts.push_back(at + 1);
        return starts;
    }

    /// A parameter that is given a texture of the scene takes that texture's type. Callers follow what they call.
    void passSceneTextures() {
        for (size_t at = m_pieces.size(); !m_sceneTextures.isEmpty() && at-- > 0;) {
            if (!m_functions.contains(token(at).text) || !token(at + 1).is("(") || m_pieces[at].isDirective)
                continue;
            const std::vector<size_t> arguments = listAt(at + 1);
            const std::vector<size_t> parameters = listAt(m_functions[token(at).text].name + 1);
            for (size_t index = 0; index < std::min(arguments.size(), parameters.size()); ++index) {
                const QString type = m_sceneTextures.value(token(arguments[index]).text);
                const size_t sampler = parameters[index] + size_t(!token(parameters[index]).is("sampler2D"));
                if (!type.isEmpty() && token(sampler).is("sampler2D"))
                    m_sceneTextures[token(sampler + 1).text] = token(sampler).text = type;
            }
        }
    }

    /// Only the vertex function can write a varying of Limn's, which is no matrix. Any other is a plain global.
    void convertVarying(size_t begin, size_t end, const Facts& ofVertices, QHash<QString, Stage>& stages) {
        const std::vector<Token> tokens = m_text.expanded(begin, end);
        const QString name = tokens.back().text;
        const Type type = Type::named(tokens[tokens.size() - std::min<size_t>(2, tokens.size())].text).value_or(Type());
        if (!type.isPlain() || (ofVertices.contains(name) && !type.isMatrix()))
            return;
        m_text.erase(begin, end + 1);
        m_pieces[end].after = type.name() + ' ' + name + " = " + type.name() + "(0);";
        QStringList columns;
        for (int column = 0; column < type.columns && ofVertices.contains(name); ++column) {
            columns << freeName(name + QString::number(column));
            m_pieces[end].after += " varying " + type.element().name() + ' ' + columns.back() + ';';
            stages["vertex"].end << columns.back() + " = " + name + '[' + QString::number(column) + "];";
        }
        if (!columns.isEmpty())
            stages["fragment"].start << name + " = " + type.name() + '(' + columns.join(", ") + ");";
    }

    Facts ownFacts(const QString& stage) {
        const Function function = m_functions.value(stage);
        const QStringList names = m_functions.keys();
        return factsOf(m_text.expanded(function.body, function.end), {names.begin(), names.end()});
    }

    void convertStages() {
        Facts all = m_modes + ownFacts("fragment") + ownFacts("light");
        if (!ownFacts("light").isEmpty())
            all << "light()";
        for (const QStringList& row : rules().matching("fact", &all))
            m_modes << row[0];
        QHash<QString, Stage> stages;
        for (const QString name : {"light", "fragment", "vertex"}) {
            Facts facts = m_modes + ownFacts(name);
            if (name == "vertex" && all.contains("objectMatrix"))
                facts << "sendsMatrix";
            stages[name] = stageFor(name, facts);
            renameLetters(stages[name]);
            all += facts;
        }
        for (const auto& [begin, end] : m_varyings)
            convertVarying(begin, end, ownFacts("vertex"), stages);
        if (m_functions.contains("vertex") || !stages["vertex"].end.isEmpty())
            all << "vertex()";
        all += m_modes;

        QString keys;
        for (const QStringList& row : rules().matching("key", &all))
            keys += ' ' + row[0];
        stages["fragment"].signature.prepend("#pragma surface fragment" + keys + '\n');
        for (const auto& [name, isNeeded] : {std::pair("vertex", all.contains("vertex()")),
                                             {"fragment", true},
                                             {"light", m_functions.contains("light")}})
            if (isNeeded)
                writeStage(name, stages[name]);
        if (all.contains("tangent"))
            m_pieces.back().after += "\n\n" + tangentSwitch(freeName("makeTangents")).text();
        warnOfLosses(all);
    }

    void warnOfLosses(const Facts& facts) {
        for (const QStringList& row : rules().matching("warning", &facts))
            for (const QString& name : row[0].split(' '))
                if (const auto found = std::ranges::find(m_words, name, &Token::text); found != m_words.end())
                    m_draft.warn(m_text.sourceOf(*found), '\'' + name + "' " + row[1]);
    }

    /// The functions' parameters must hide none of the author's names.
    void renameLetters(Stage& stage) {
        for (const QString letter : {"f", "s", "v", "l"}) {
            if (!m_letters.contains(letter))
                m_letters[letter] = freeName(letter);
            const QRegularExpression word("(?<![\\w.])" + letter + "\\b");
            stage.signature.replace(word, m_letters[letter]);
            stage.start.replaceInStrings(word, m_letters[letter]);
            stage.end.replaceInStrings(word, m_letters[letter]);
        }
    }

    void writeStage(const QString& name, const Stage& stage) {
        const QString indent = "\n\t";
        const auto block = [&](const QStringList& lines) { return lines.isEmpty() ? "" : indent + lines.join(indent); };
        if (!m_functions.contains(name)) {
            m_pieces.back().after += "\n\n" + stage.signature + " {" + block(stage.start + stage.end) + "\n}";
            return;
        }
        const Function function = m_functions[name];
        m_text.erase(function.begin, function.body);
        m_pieces[function.begin].after = (m_pieces[function.begin].before.endsWith('\n') ? "" : "\n") + stage.signature;
        m_pieces[function.body].after = block(stage.start) + (stage.start.isEmpty() ? "" : "\n");
        m_pieces[function.end - 1].before += block(stage.end) + (stage.end.isEmpty() ? "" : "\n");
    }

    /// What GLSL 3.30 spells otherwise.
    void respell(size_t at) {
        Token& word = token(at);
        if (word.is("=") && token(at + 1).is("{"))
            return respellList(at);
        if (!word.isName() || word.text.isEmpty() || (at > 0 && token(at - 1).is(".")))
            return;
        if (word.is("samplerCube"))
            m_cubes << token(at + 1).text;
        Facts facts;
        if (token(at + 1).is("("))
            facts << "call" << (m_cubes.contains(token(at + 2).text) ? "cube" : "flat");
        if (const auto rows = rules().matching('\'' + word.text + '\'', &facts); !rows.empty())
            word.text = rows[0][0];
    }

    /// `float a[2] = {x, y}` takes a constructor.
    void respellList(size_t equals) {
        size_t type = equals;
        while (type > 0 && !token(type - 1).isAnyOf(";{}") && !token(type - 1).is("const") &&
               !m_pieces[type - 1].isDirective && !token(type - 1).text.isEmpty())
            --type;
        token(m_text.pastBrackets(equals + 1) - 1).text = ")";
        token(equals + 1).text = "(";
        m_pieces[equals + 1].before += token(type).text + "[]";
    }

    Draft& m_draft;
    Text m_text;
    std::vector<Piece>& m_pieces;
    std::vector<Token> m_words = m_text.expanded(0, m_pieces.size()); ///< As they were written.
    Uniforms m_uniforms;
    QSet<QString> m_names;
    QHash<QString, QString> m_written; ///< The author's names, by those that replace them.
    QHash<QString, QString> m_letters;
    QHash<QString, Function> m_functions;
    std::vector<std::pair<size_t, size_t>> m_varyings;
    QHash<QString, QString> m_sceneTextures; ///< Their types, by their names.
    QSet<QString> m_cubes;
    Facts m_modes;
};

} // namespace

void convertShader(Draft& draft, const Code& code, const Values& values) {
    draft.offer({"common.glsl", "godot.glsl"}, {});
    Converter(draft, code, values).run();
}

} // namespace limn::convert::godot
