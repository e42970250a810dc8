#include "core/dialects/shaderlab/Translation.h"

#include "core/dialects/shaderlab/Preprocessing.h"
#include "core/dialects/shaderlab/SurfaceShader.h"
#include "core/shader/Build.h"
#include "core/shader/Uses.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/Linking.h"

namespace limn::unity {
namespace {

using namespace shader;

constexpr int imageShift = 7; // a sampler's modes lie below

/// Unity's functions, types, macros and variables are named so.
bool mayBeUnitys(const QString& name) {
    return !name.front().isLower() || name.startsWith("unity");
}

/// Unity reads a filter and wrap modes from a name such as `Point_ClampU_RepeatV`. 0 unless it has both, and else as
/// shaders/language/intrinsics.hlsl says.
int modesOfSampler(const QString& written) {
    static const QRegularExpression wrap("(clamp|repeat|mirroronce|mirror)(u?v?)");
    static const QStringList wraps{"", "clamp", "repeat", "mirror", "mirroronce"};
    const QString name = written.toLower();
    int across = 0, up = 0;
    for (const auto& match : wrap.globalMatch(name)) {
        const int mode = int(wraps.indexOf(match.captured(1)));
        across = match.captured(2) == "v" && across != 0 ? across : mode;
        up = match.captured(2) == "u" && up != 0 ? up : mode;
    }
    if (across == 0 || !(name.contains("point") || name.contains("linear")))
        return 0;
    return int(name.contains("point")) | across << 1 | up << 4;
}

std::optional<Parameter::Type> parameterTypeOf(const Type& type) {
    if (type == types::real || type.isVector())
        return Parameter::Type(type.rows - 1);
    return type.isScalar() ? std::optional(Parameter::Type::Int) : std::nullopt;
}

/// Code may test a keyword with `if`, whether it is on or off.
std::vector<Token> keywordsAsConstants(const Hlsl& hlsl, const std::vector<Token>& code) {
    QSet<QString> keywords;
    for (const QStringList& set : hlsl.keywordSets)
        keywords += QSet<QString>(set.begin(), set.end());
    QString text;
    for (const Token& token : code)
        if (token.isName() && keywords.remove(token.text))
            text += "static const bool " + token.text + " = false; ";
    std::vector<Token> tokens = tokenize(text);
    for (Token& token : tokens)
        token.line = hlsl::firstLibraryLine;
    return tokens;
}

class Translator {
public:
    explicit Translator(const Hlsl& hlsl) : m_hlsl(hlsl) {}

    Translation run(const QStringList& keywords) {
        std::vector<Token> tokens = preprocessed(keywords);
        const Syntax syntax = m_faults.empty() ? hlsl::parse(std::move(tokens), m_faults) : Syntax();
        if (m_faults.empty())
            read(syntax);
        m_result.errors = m_faults.items();
        for (std::vector<Fault>* faults : {&m_result.errors, &m_result.warnings})
            for (Fault& fault : *faults)
                fault.line = fault.line > 0 && fault.line < hlsl::firstLibraryLine ? fault.line : m_hlsl.line;
        return std::move(m_result);
    }

private:
    std::vector<Token> preprocessed(const QStringList& keywords) {
        Preprocessing run(m_hlsl, keywords, m_faults);
        m_result.includesBlit = run.isDefined("LIMN_URP_BLIT");
        m_result.isPostProcessing = run.isDefined("LIMN_POST_PROCESSING");
        m_result.expectsBaked = run.isDefined("LIMN_BAKED");
        std::vector<Token> tokens = keywordsAsConstants(m_hlsl, run.preprocessor.output);
        std::ranges::move(run.preprocessor.output, std::back_inserter(tokens));
        if (!m_hlsl.surface.isEmpty())
            std::ranges::copy(hlsl::libraryTokens(":/shaders/unity/surface.hlsl"), std::back_inserter(tokens));
        return tokens;
    }

    Entries namedEntries(const hlsl::HlslReader& reader) {
        const auto find = [&](const QString& name) {
            FunctionRef function = reader.function(name);
            if (!function)
                m_faults.add(m_hlsl.line, tr("there is no function '%1'").arg(name));
            return function;
        };
        const auto of = [&](const char* stage) {
            return m_hlsl.entries.contains(stage) ? find(m_hlsl.entries[stage]) : nullptr;
        };
        Entries entries{of("vertex"), of("hull"), nullptr, of("domain"), of("geometry"), of("fragment")};
        if (const auto constants = reader.attribute(entries.hull, "patchconstantfunc"))
            entries.patchConstants = find(constants->text);
        return entries;
    }

    void read(const Syntax& syntax) {
        hlsl::HlslReader reader(syntax, m_faults, mayBeUnitys);
        reader.readAll();
        for (const Statement& item : reader.rules().items())
            if (item.variable && hlsl::isHandle(item.variable->type))
                m_samplersOfTextures << "sampler" + item.variable->name;
        Entries entries;
        if (m_faults.empty())
            entries = m_hlsl.surface.isEmpty() ? namedEntries(reader)
                                               : surfaceEntries(reader, m_hlsl.surface, m_hlsl.line, m_faults);
        const StageMains mains = m_faults.empty() ? joinStages(reader, entries, m_faults) : StageMains();
        m_result.vertex = stage(reader, mains.vertex, false);
        m_result.geometry = stage(reader, mains.geometry, false);
        m_result.fragment = stage(reader, mains.fragment, true);
        if (std::ranges::count(m_result.uniforms, Parameter::Type::Texture, &Uniform::type) > limits::unityTextures)
            m_faults.add(m_hlsl.line,
                         tr("the program reads more textures than the limit of %1").arg(limits::unityTextures));
        m_result.stripCorners = mains.stripCorners;
        m_result.mostCorners = mains.mostCorners;
        noteAttributes(mains.attributes);
        if (m_faults.empty())
            m_result.warnings = reader.warnings();
    }

    void noteAttributes(const QStringList& semantics) {
        static const QHash<QString, Need> needs{{"TANGENT0", Need::Tangents},
                                                {"TEXCOORD2", Need::SmoothNormals},
                                                {"TEXCOORD3", Need::SmoothNormals},
                                                {"TEXCOORD4", Need::Edges},
                                                {"TEXCOORD5", Need::Edges}};
        for (const QString& semantic : semantics) {
            m_result.needs |= needs.value(semantic);
            m_result.readsMesh |= semantic != "SV_VERTEXID0" && semantic != "SV_INSTANCEID0";
        }
    }

    int handleOf(const Variable& variable) {
        if (variable.type.name() == "SamplerState")
            return m_samplersOfTextures.contains(variable.name) ? 0 : modesOfSampler(variable.name);
        if (!m_result.images.contains(variable.name))
            m_result.images << variable.name;
        return int(m_result.images.indexOf(variable.name) + 1) << imageShift;
    }

    void addUniform(const QString& name, std::optional<Parameter::Type> type) {
        if (!m_read.contains(name))
            m_result.uniforms.push_back({name, type});
        m_read << name;
    }

    /// Notes the images and the light that it reads. Outside the fragment stage a derivative becomes zero.
    void noteCall(Expression& call, bool isFragment) {
        static const QStringList ofLight{"limnUnityShadow", "limnUnityEnvironment", "limnUnityLampWay",
                                         "limnUnityLampLight"};
        if (hlsl::readsImage(call)) {
            const int image = (int(call.operands[0].number) >> imageShift) - 1;
            call.operands[0] = build::integer(image);
            if (image >= 0 && image < m_result.images.size())
                addUniform(m_result.images[image], Parameter::Type::Texture);
        } else if (call.function->origin == Origin::Host && ofLight.contains(call.function->name)) {
            m_result.needs |= Need::Lighting;
        } else if (!isFragment && isDerivative(call)) {
            call = build::constant(call.type);
        }
    }

    Program stage(hlsl::HlslReader& reader, const FunctionRef& main, bool isFragment) {
        if (!main || !m_faults.empty())
            return {};
        Program program = hlsl::linked(
            reader.reachedFrom(main), main, [this](const Variable& variable) { return handleOf(variable); }, m_faults);
        Uses uses;
        for (Statement& item : program.items) {
            const VariableRef& global = item.variable;
            if (global && global->storage == Variable::Storage::Uniform && !hlsl::isBuffer(global->type))
                addUniform(global->name, parameterTypeOf(global->type));
            forEachExpression(item, [&](Expression& each) {
                if (each.function)
                    noteCall(each, isFragment);
            });
            uses.add(item);
        }
        if (uses.discards && !isFragment)
            m_faults.add(main->place.line, tr("only a fragment program can clip or discard"));
        m_result.needs |= uses.discards ? Need::Discard : Needs();
        m_result.loops = std::max(m_result.loops, uses.loops);
        return program;
    }

    const Hlsl& m_hlsl;
    Faults m_faults;
    Translation m_result;
    QSet<QString> m_samplersOfTextures; ///< Their names spell no modes.
    QSet<QString> m_read;               ///< The names of the uniforms.
};

} // namespace

Translation translate(const Hlsl& hlsl, const QStringList& keywords) {
    return Translator(hlsl).run(keywords);
}

} // namespace limn::unity
