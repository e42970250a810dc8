#include "core/dialects/shaderlab/Glue.h"

#include "core/base/Limits.h"
#include "core/dialects/shaderlab/GlueNames.h"
#include "core/dialects/shaderlab/Properties.h"
#include "core/effect/LayerName.h"
#include "core/shader/Build.h"
#include "core/shader/Rename.h"
#include "core/shader/glsl/Printer.h"
#include "core/shader/hlsl/Handles.h"

namespace limn::unity {
namespace {

using namespace shader;
using Storage = Variable::Storage;

/// A texture that stands for a function of glue.glsl.
struct EngineImage {
    QString function;
    Needs needs;
};

const QString probeFunction = QStringLiteral("limnUnityProbe");

EngineImage engineImage(const QString& name, const QStringList& pictureTextures = {}) {
    static const QHash<QString, EngineImage> images{
        {"_CameraDepthTexture", {"limnUnityDepth", Need::SceneDepth}},
        {"_CameraDepthNormalsTexture", {"limnUnityDepthNormals", Need::SceneDepth | Need::SceneNormals}},
        {"_CameraNormalsTexture", {"limnUnityNormals", Need::SceneDepth | Need::SceneNormals}},
        {"_LightTexture0", {"limnUnityFalloff"}},
        {"unity_SpecCube0", {probeFunction, Need::Lighting}},
        {"unity_SpecCube1", {probeFunction, Need::Lighting}}};
    return pictureTextures.contains(name) ? EngineImage{"limnUnityPicture", Need::SceneColor} : images.value(name);
}

Expression valueOfUnitys(const QString& name) {
    return glueValue((name.startsWith('_') ? "limnValue" : "limnValue_") + name);
}

/// A shorter vector is filled up with zeros. An Error if one is a matrix and the other is not.
Expression fitted(Expression value, const Type& type) {
    if (value.isError() || !type.isPlain() || value.type.isMatrix() != type.isMatrix())
        return {};
    if (type.isMatrix()) // the tree holds HLSL's rows as columns
        return build::convert(build::call(glueNames(), "transpose", build::list(std::move(value))), type);
    std::vector<Expression> parts = build::list(std::move(value));
    parts.resize(1 + std::max(type.rows - parts[0].type.rows, 0), build::literal(0));
    return parts.size() == 1 ? build::convert(std::move(parts[0]), type) : build::construct(type, std::move(parts));
}

/// Makes one stage's globals and images those of the effect's parameters and of the frame. The rest are zero.
class Binder {
public:
    Binder(const Translation& code, const GlueContext& context, QString stage)
        : m_code(code), m_context(context), m_stage(std::move(stage)) {}

    QString run(Program program) {
        m_written = hlsl::writtenIn(program);
        for (Statement& item : program.items)
            if (item.variable && item.variable->storage == Storage::Uniform)
                item.variable = m_bound[item.variable.get()] = bind(*item.variable);
        for (Statement& item : program.items)
            forEachExpression(item, [&](Expression& each) { rebind(each); });
        std::vector<Statement>& body = program.items.back().statements[0].statements;
        body.insert(body.begin(), build::group(std::move(m_start)));
        for (const VariableRef& uniform : m_uniforms)
            program.items.insert(std::ranges::find(program.items, nullptr, &Statement::structure),
                                 build::declare(uniform));

        limitIterations(program, limits::loopIterations);

        // The code's own names could clash with the engine's.
        Renamer renamer([](QString name) {
            return "u_" + name.removeIf([](QChar letter) { return !letter.isLetterOrNumber() && letter != '_'; });
        });
        for (Statement& item : program.items)
            renamer.apply(item);
        return glsl::print(program, {.marksLines = true});
    }

private:
    const Parameter* parameter(const QString& name) const {
        const auto found = std::ranges::find(m_context.parameters, name, &Parameter::name);
        return found == m_context.parameters.end() ? nullptr : &*found;
    }

    /// An Error unless a parameter of that name is a texture or, if that is not wanted, is none.
    Expression uniformOf(const QString& name, bool isTexture) {
        const Parameter* own = parameter(name);
        if (!own || (own->type == Parameter::Type::Texture) != isTexture)
            return {};
        const QString given = prefixOf(0) + name;
        const auto known = std::ranges::find(m_uniforms, given, &Variable::name);
        if (known != m_uniforms.end())
            return build::use(*known);
        const Type type = isTexture ? Type::opaque("sampler2D") : types::vector(own->components());
        return build::use(m_uniforms.emplace_back(std::make_shared<const Variable>(Variable{
            .name = given, .type = type, .storage = Storage::Uniform, .isGlobal = true, .origin = Origin::Host})));
    }

    Expression sizeOf(const QString& texture, Expression level) {
        if (!engineImage(texture, m_context.pictureTextures).function.isEmpty() || texture.startsWith("_Camera"))
            return glueValue("limnUnityScreenSize");
        return build::call(glueNames(), "limnImageSize", build::list(uniformOf(texture, true), std::move(level)));
    }

    Expression valueOf(const QString& name) {
        if (Expression own = uniformOf(name, false); !own.isError())
            return own;
        const QString texture = name.section('_', 0, -2);
        if (name.endsWith("_TexelSize"))
            return build::call(glueNames(), "limnTexelSize", build::list(sizeOf(texture, build::integer(0))));
        if (name.endsWith("_ST") && (parameter(texture) || engineImage(texture, m_context.pictureTextures).needs))
            return build::constant(types::vector(4), std::array{1.0, 1.0});
        return valueOfUnitys(name);
    }

    /// The program gets a copy, which it may change. A long array costs less as a uniform that nothing sets.
    VariableRef bind(const Variable& uniform) {
        VariableRef copy = build::global(uniform.name, uniform.type);
        Expression value = fitted(valueOf(uniform.name), uniform.type);
        if (!uniform.type.isPlain()) {
            const VariableRef zeros =
                build::global(QString("zeros%1%2").arg(m_stage).arg(m_bound.size()), uniform.type, Storage::Uniform);
            if (!m_written.contains(&uniform))
                return zeros;
            value = build::use(m_uniforms.emplace_back(zeros));
        }
        m_start.push_back(build::evaluate(
            build::assign(build::use(copy), value.isError() ? build::constant(uniform.type) : std::move(value))));
        return copy;
    }

    Expression readOfEngine(const QString& function, const QString& read, std::vector<Expression> arguments) const {
        if (function == probeFunction)
            return build::call(glueNames(), function,
                               build::list(std::move(arguments[1]), std::move(arguments.back())));
        if (read == "limnImageTexel")
            arguments[1] = build::call(glueNames(), "limnUnityTexelCenter", build::list(std::move(arguments[1])));
        return build::call(glueNames(), function, build::list(std::move(arguments[1])));
    }

    Expression readOf(const QString& read, std::vector<Expression> arguments) {
        const QString texture = m_code.images.value(qsizetype(arguments[0].number));
        if (read == "limnImageSize")
            return sizeOf(texture, std::move(arguments[1]));
        if (const QString function = engineImage(texture, m_context.pictureTextures).function; !function.isEmpty())
            return readOfEngine(function, read, std::move(arguments));
        arguments[0] = uniformOf(texture, true);
        return build::call(glueNames(), read, std::move(arguments));
    }

    void rebind(Expression& each) {
        if (const VariableRef bound = m_bound.value(each.variable.get()))
            each.variable = bound;
        if (!hlsl::readsImage(each))
            return;
        const glm::dvec4 unset = unsetTexture();
        Expression read = readOf(each.function->name, std::move(each.operands));
        each = read.isError() ? build::constant(each.type, std::array{unset.x, unset.y, unset.z, unset.w})
                              : std::move(read);
    }

    const Translation& m_code;
    const GlueContext& m_context;
    QString m_stage;
    QSet<const Variable*> m_written;
    QHash<const Variable*, VariableRef> m_bound;
    std::vector<VariableRef> m_uniforms; ///< Those that it has added.
    std::vector<Statement> m_start;      ///< Sets the copies.
};

QString macrosOf(const Translation& code, const GlueContext& context) {
    const std::pair<const char*, int> macros[] = {{"LIMN_BLIT", context.drawsScreen},
                                                  {"LIMN_CLIP_SPACE_BLIT", code.isPostProcessing},
                                                  {"LIMN_CAMERA_BLIT", context.drawsScreen && !code.readsMesh},
                                                  {"LIMN_STRIP_CORNERS", code.stripCorners},
                                                  {"LIMN_MOST_CORNERS", code.mostCorners}};
    QString text;
    for (const auto& [name, value] : macros)
        if (value != 0)
            text += QString("#define %1 %2\n").arg(name).arg(value);
    return text;
}

} // namespace

bool isProvided(const QString& name) {
    return name.endsWith("_TexelSize") || name.endsWith("_ST") || name.endsWith("_HDR") ||
           !engineImage(name).function.isEmpty() || !valueOfUnitys(name).isError();
}

Needs needsOf(const Translation& code, const QStringList& pictureTextures) {
    Needs needs = code.needs;
    for (const Uniform& uniform : code.uniforms)
        needs |= uniform.name == "limnLampCount" ? Need::Lighting : engineImage(uniform.name, pictureTextures).needs;
    return needs;
}

WholeProgram::Stages gluedStages(const Translation& code, const GlueContext& context) {
    if (!code.errors.empty())
        return {.fragment = QString("\n#line %1\n#error %2\n").arg(code.errors[0].line).arg(code.errors[0].text)};
    const auto stage = [&](const Program& program, const QString& ending) {
        return program.items.empty() ? QString()
                                     : macrosOf(code, context) + gluePrelude() +
                                           Binder(code, context, ending).run(program) + glueText("main." + ending);
    };
    return {stage(code.vertex, "vert"), stage(code.geometry, "geom"), stage(code.fragment, "frag")};
}

} // namespace limn::unity
