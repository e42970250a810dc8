#include "core/convert/graph/CustomFunction.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/dialects/shaderlab/AssetFolder.h"
#include "core/dialects/shaderlab/Preprocessing.h"
#include "core/shader/Build.h"
#include "core/shader/Rename.h"
#include "core/shader/Simplify.h"
#include "core/shader/glsl/Printer.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/HlslReader.h"
#include "core/shader/hlsl/Linking.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

using namespace shader;

constexpr int imageShift = 7; // a sampler's modes lie below

/// The C# of a `CodeFunctionNode`, which Unity 2018 offered. Empty if the project has none for this node.
QString scriptOf(Globals& globals, const GraphNode& node) {
    const QString name = node.data["m_Type"].toString().section('.', -1);
    const QRegularExpression heading("class\\s+" + QRegularExpression::escape(name) + "\\s*:\\s*CodeFunctionNode");
    for (const QString& path : unity::filesBelow(unity::assetFolder(node.source.file), {"*.cs"}))
        if (QFileInfo(path).completeBaseName() == name)
            if (const QString text = globals.draft.read(path, limits::shaderBytes); text.contains(heading))
                return text;
    return {};
}

/// The printer spells a variable of the host's as it is named, so one can stand for any operand.
Expression verbatim(const QString& glsl, const Type& type) {
    return build::use(std::make_shared<const Variable>(
        Variable{.name = glsl, .type = type, .isGlobal = true, .origin = Origin::Host}));
}

class Translator {
public:
    Translator(Globals& globals, const GraphNode& node, const std::vector<Port>& inputs, const Type& dynamic)
        : m_globals(globals), m_node(node), m_inputs(inputs) {
        for (const Slot& slot : node.ports) {
            const Type type = typeNamed(slot.type).isError() ? dynamic : typeNamed(slot.type);
            if (slot.isOutput && !type.isPlain())
                node.source.fail(tr("the output '%1' is no number, vector or matrix").arg(slot.name));
            if (slot.isOutput)
                m_outputs.push_back({slot.name, m_callee.outputs[slot.id] = {globals.takeName(slot.name), type}});
        }
        const QString words = node.data["m_FunctionName"].toString(node.type);
        m_callee.name = globals.takeName(words);
        m_callee.resultType =
            m_outputs.size() == 1 ? m_outputs[0].value.type.name() : globals.takeName(words + " outputs");
    }

    Callee run() {
        std::vector<Token> tokens = preprocessed();
        for (Token& token : tokenize(entryText(tokens))) {
            token.line = 1;
            tokens.push_back(std::move(token));
        }
        const Syntax syntax = hlsl::parse(std::move(tokens), m_faults);
        check();
        hlsl::HlslReader reader(syntax, m_faults,
                                [](const QString& name) { return !name[0].isLower() || name.startsWith("unity"); });
        reader.readAll();
        check();
        const FunctionRef entry = reader.function("limnEntry");
        Program reached = reader.reachedFrom(entry);
        check();
        Program program = hlsl::linked(
            std::move(reached), entry, [this](const Variable& each) { return handleOf(each); }, m_faults);
        check();
        simplify(program, {.roots = {program.items.back().function}});
        bind(program);
        print(std::move(program));
        return m_callee;
    }

private:
    void check() const {
        for (const Fault& fault : m_faults.items()) {
            const bool isInFile = fault.line >= linesPerFile && fault.line < hlsl::firstLibraryLine;
            (isInFile ? Source{m_files.value(fault.line / linesPerFile), fault.line % linesPerFile, m_node.source.node}
                      : m_node.source)
                .fail(fault.text);
        }
    }

    static QString hlslName(const Type& type) { return glsl::plainTypeName(type, true); }

    QString staticType(const Value& value, const QString& slotName) const {
        const Slot* slot = m_node.slot(QString(slotName).remove(' '), false);
        const QString kind = slot ? QString(slot->type).remove("Input").replace("Cubemap", "TextureCube") : "Texture2D";
        if (value.type == gradientType)
            m_node.source.fail(tr("a gradient cannot be passed to HLSL"));
        const bool isBare = slot && (slot->data["m_BareResource"].toBool() || m_node.data["m_SGVersion"].toInt() == 0);
        return (isBare ? "" : "Unity") + (value.type == samplerType ? "SamplerState" : kind);
    }

    QString parametersOfBody() const {
        QStringList parameters;
        for (const auto& [name, value] : m_inputs)
            parameters << (value.isStatic() ? staticType(value, name) : hlslName(value.type)) + ' ' + name;
        for (const auto& [name, value] : m_outputs)
            parameters << "out " + hlslName(value.type) + ' ' + name;
        return parameters.join(", ");
    }

    /// It defines `limnBody_float`, or else the function that the node names.
    QString ownCode() {
        const QString heading = "\nvoid limnBody_float(" + parametersOfBody() + ") ";
        if (m_node.type != "CustomFunction") {
            static const QRegularExpression verbatimString(R"re((return\s*)?@"((?:[^"]++|"")*+)")re");
            QString helpers;
            QString body;
            for (const QRegularExpressionMatch& match : verbatimString.globalMatch(scriptOf(m_globals, m_node)))
                if (match.hasCaptured(1) && !body.isEmpty())
                    m_node.source.fail(
                        tr("the script holds several functions, and Limn cannot tell which one it chooses"));
                else
                    (match.hasCaptured(1) ? body : helpers) += match.captured(2) + '\n';
            return QString(helpers + heading + body).replace("{precision}", "float").replace("\"\"", "\"");
        }
        if (m_node.data["m_SourceType"].toInt() == 1)
            return heading + "{\n" + m_node.data["m_FunctionBody"].toString().replace("$precision", "float") + "\n}";
        // Early versions hold a path.
        const QString written = m_node.data["m_FunctionSource"].toString();
        const QString path = written.contains('.')
                                 ? resolvePath(folderOf(unity::assetFolder(m_node.source.file)), written)
                                 : m_globals.fileWith(written);
        if (!QFileInfo(path).isFile())
            m_node.source.fail(tr("the HLSL file is not in the project"));
        m_called = m_node.data["m_FunctionName"].toString();
        return "#include \"" + path + '"';
    }

    std::vector<Token> preprocessed() {
        std::vector<Token> code = tokenize(builtInText(":/shaders/convert/custom-function.hlsl") + ownCode());
        std::erase_if(code, [](const Token& token) { return token.isComment(); });
        Diagnostics noEntryPoints; // the run below finds all that matters
        const TextReader read = [&](const QString& path, Diagnostics&) {
            return std::optional(m_globals.draft.read(path, limits::shaderBytes));
        };
        m_files << m_node.source.file;
        unity::Hlsl hlsl = unity::gatherHlsl(std::move(code), 1, {read, m_files, noEntryPoints});
        hlsl.files = m_files;
        unity::Preprocessing run(hlsl, {}, m_faults);
        check();
        return std::move(run.preprocessor.output);
    }

    /// A texture is a global, since the reader must know which one each read takes.
    QString argumentFor(const Port& input, const QString& parameter, QString& declarations) {
        const Value& value = input.value;
        const QString type = staticType(value, input.name);
        const QString bare = QString(type).remove("Unity");
        declarations += bare + ' ' + parameter + ";\n";
        m_statics[parameter] = value;
        if (type == bare || value.type == samplerType)
            return type == bare ? parameter : "UnityBuildSamplerState(" + parameter + ')';
        if (m_globals.tiles(value))
            declarations += "float4 " + value.text + "_ST;\n";
        return "UnityBuildTexture(" + parameter + ", " +
               (m_globals.tiles(value) ? value.text + "_ST" : "float4(1, 1, 0, 0)") + ')';
    }

    QString entryText(Tokens code) {
        QString declarations;
        QStringList parameters;
        QStringList arguments;
        for (const Port& input : m_inputs) {
            const QString name = m_globals.takeName(input.name);
            if (!input.value.isStatic())
                parameters << hlslName(input.value.type) + ' ' + name;
            arguments << (input.value.isStatic() ? argumentFor(input, name, declarations) : name);
        }
        QString fields;
        for (const Port& output : m_outputs) {
            fields += hlslName(output.value.type) + ' ' + output.value.text + "; ";
            arguments << (m_outputs.size() == 1 ? "result" : "result." + output.value.text);
        }
        const QString result = m_outputs.size() == 1 ? hlslName(m_outputs[0].value.type) : "limnOutputs";
        const bool hasFloat = std::ranges::count(code, m_called + "_float", &Token::text) > 0;
        return declarations + "struct limnOutputs { " + fields + "};\n" + result + " limnEntry(" +
               parameters.join(", ") + ") { " + result + " result; " + m_called + (hasFloat ? "_float(" : "_half(") +
               arguments.join(", ") + "); return result; }";
    }

    int handleOf(const Variable& variable) {
        if (variable.type.name() == "SamplerState")
            return 0;
        if (!m_images.contains(variable.name))
            m_images << variable.name;
        return int(m_images.indexOf(variable.name) + 1) << imageShift;
    }

    QString textureFor(const QString& name) {
        if (const auto rows = nodeRules().matching("hlsl." + name, nullptr); !rows.empty())
            return rows[0][0];
        Value texture = m_statics.value(name, m_globals.parameterNamed(name));
        if (texture.type != textureType)
            texture = m_globals.addScriptValue(name, textureType, m_node.source);
        Value sampler;
        for (const Port& input : m_inputs)
            sampler = input.value.type == samplerType ? input.value : sampler;
        m_globals.noteRead(texture, sampler, false, m_node.source);
        return texture.text;
    }

    Expression valueFor(const Variable& uniform) {
        const Type& type = uniform.type;
        QString text = m_globals.parameterNamed(uniform.name).text;
        if (const auto rows = nodeRules().matching("hlsl." + uniform.name, nullptr); !rows.empty())
            text =
                type.isMatrix() ? "transpose(" + rows[0][0] + ')' : rows[0][0]; // the tree holds HLSL's rows as columns
        else if (uniform.name.endsWith("_TexelSize"))
            text = "texelSizeOf(" + textureFor(uniform.name.section('_', 0, -2)) + ')';
        else if (text.isEmpty() && (type.isScalar() || type.isVector()))
            text = m_globals.addScriptValue(uniform.name, types::vector(type.rows), m_node.source).text;
        if (!text.isEmpty())
            return build::construct(type, build::list(verbatim(text, type)));
        m_globals.draft.warn(m_node.source,
                             tr("a script or the pipeline would set '%1', so it is zero").arg(uniform.name));
        return build::constant(type);
    }

    void bind(Program& program) {
        const auto isUniform = [](const VariableRef& each) {
            return each && each->storage == Variable::Storage::Uniform;
        };
        std::erase_if(program.items, [&](const Statement& item) { return isUniform(item.variable); });
        for (Statement& item : program.items)
            forEachExpression(item, [&](Expression& each) {
                if (isUniform(each.variable))
                    each = valueFor(*each.variable);
                else if (hlsl::readsImage(each))
                    each.operands[0] = verbatim(
                        textureFor(m_images.value((int(each.operands[0].number) >> imageShift) - 1, "texture")),
                        textureType);
            });
    }

    void print(Program program) {
        static const QRegularExpression ofLimn(R"(\blimn(?=[A-Z]))");
        Renamer renamer([&](QString name) {
            if (name == "limnEntry" || name == "limnOutputs")
                return name == "limnEntry" ? m_callee.name : m_callee.resultType;
            return m_globals.takeExactName(name.replace(ofLimn, "hlsl"));
        });
        for (Statement& item : program.items)
            renamer.apply(item);
        m_globals.functions.push_back({'\n' + glsl::print(program).replace(ofLimn, "hlsl"), m_node.source});
    }

    Globals& m_globals;
    const GraphNode& m_node;
    const std::vector<Port>& m_inputs;
    std::vector<Port> m_outputs;
    Callee m_callee;
    QString m_called = "limnBody";
    QStringList m_files;
    QStringList m_images;
    QHash<QString, Value> m_statics; ///< By the globals that stand for them.
    Faults m_faults;
};

} // namespace

bool holdsHlsl(Globals& globals, const GraphNode& node) {
    return node.type == "CustomFunction" || !scriptOf(globals, node).isEmpty();
}

Callee translateHlsl(Globals& globals, const GraphNode& node, const std::vector<Port>& inputs, const Type& dynamic) {
    return Translator(globals, node, inputs, dynamic).run();
}

} // namespace limn::convert::graph
