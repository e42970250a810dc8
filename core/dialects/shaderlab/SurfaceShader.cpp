#include "core/dialects/shaderlab/SurfaceShader.h"

#include "core/dialects/shaderlab/Hlsl.h"
#include "core/shader/Build.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using namespace shader;
using Body = std::vector<Statement>;
using build::field;
using build::list;
using build::use;

VariableRef withSemantic(const QString& name, const Type& type, const QString& semantic,
                         Variable::Storage storage = Variable::Storage::Plain) {
    return std::make_shared<const Variable>(
        Variable{.name = name, .type = type, .storage = storage, .semantic = semantic});
}

bool isPartOf(const Expression& part, const VariableRef& member) {
    return part.isPart() && (fieldOf(part) == member.get() || isPartOf(part.operands[0], member));
}

bool writesMember(const Program& program, const VariableRef& member) {
    bool found = false;
    for (const Statement& item : program.items)
        forEachWrite(item, [&](const Expression& target) { found = found || isPartOf(target, member); });
    return found;
}

class SurfaceBuilder {
public:
    SurfaceBuilder(hlsl::HlslReader& reader, const QStringList& words, int line, Faults& faults)
        : m_reader(reader), m_rules(reader.rules()), m_words(words), m_place{line}, m_faults(faults) {}

    Entries run() {
        const auto takesStructs = [](const FunctionRef& function, size_t fewest) {
            return function->parameters.size() >= fewest && function->parameters[0]->type.isStruct();
        };
        m_surface = required(m_words[0]);
        m_lighting = required("Lighting" + m_words.value(1));
        m_vertexModifier = option("vertex").isEmpty() ? nullptr : required(option("vertex"));
        const Program reached = m_faults.empty() ? m_reader.reachedFrom(m_surface) : Program();
        if (!m_faults.empty())
            return {};
        if (!takesStructs(m_surface, 2) || !m_surface->parameters[1]->type.isStruct() || !takesStructs(m_lighting, 2) ||
            (m_vertexModifier && !takesStructs(m_vertexModifier, 1))) {
            m_faults.add(m_place.line, tr("the surface, lighting and vertex functions must take Unity's structs"));
            return {};
        }
        m_input = build::local("given", m_surface->parameters[0]->type);
        m_output = build::local("made", m_surface->parameters[1]->type);
        for (const char* name : {"Albedo", "Normal", "Emission", "Alpha"})
            if (!m_output->type.structure->field(name))
                m_faults.add(m_surface->place.line, tr("a surface shader's output needs the member '%1'").arg(name));
        m_writesNormal = writesMember(reached, m_output->type.structure->field("Normal"));
        const FunctionRef vertex = m_faults.empty() ? defineVertex() : nullptr;
        return m_faults.empty() ? Entries{.vertex = vertex, .fragment = defineFragment(vertex->returned)} : Entries();
    }

private:
    QString option(const QString& key) const {
        const auto found =
            std::ranges::find_if(m_words, [&](const QString& word) { return word.startsWith(key + ':'); });
        return found == m_words.end() ? QString() : found->section(':', 1);
    }

    FunctionRef required(const QString& name) {
        FunctionRef function = m_reader.function(name);
        if (!function)
            m_faults.add(m_place.line, tr("the surface shader lacks the function '%1'").arg(name));
        return function;
    }

    Expression call(const QString& name, hlsl::Expressions arguments) {
        return m_reader.call(m_place, name, std::move(arguments));
    }

    Statement set(Expression target, Expression value, const QString& operation = "=") {
        return build::evaluate(m_rules.assign(std::move(target), std::move(value), operation));
    }

    Statement cleared(const VariableRef& variable) { return build::declare(variable, m_rules.zero(variable->type)); }

    static Expression declared(const QString& name, Expression value, Body& body) {
        const VariableRef variable = build::local(name, value.type);
        body.push_back(build::declare(variable, std::move(value)));
        return use(variable);
    }

    FunctionRef define(const QString& name, const Type& returned, std::vector<VariableRef> parameters, Body body) {
        const auto function =
            std::make_shared<const Function>(Function{.name = name,
                                                      .returned = returned,
                                                      .parameters = std::move(parameters),
                                                      .place = m_place,
                                                      .semantic = returned.isPlain() ? "SV_Target" : ""});
        m_rules.define(build::define(function, std::move(body)));
        return function;
    }

    /// The member of `LimnPoint` that Unity puts in this one of the input. Empty if it has none.
    QString builtInFor(const Variable& member) const {
        if (member.semantic.startsWith("COLOR", Qt::CaseInsensitive))
            return "limnColor";
        if (const QString semantic = member.semantic.toUpper(); semantic == "VFACE" || semantic == "SV_ISFRONTFACE")
            return semantic == "VFACE" && member.type != types::boolean ? "limnFacing" : "limnIsFront";
        return m_reader.function("limnSurfacePoint")->returned.structure->field(member.name) ? member.name : QString();
    }

    /// What the vertex sends for a member of the input. An Error if it sends nothing.
    Expression sentFor(const Variable& member, const Expression& mesh) {
        static const QRegularExpression coordinates(R"(^uv([234]?)(_\w+)$)");
        if (const auto match = coordinates.match(member.name); match.hasMatch()) {
            const QString set = match.capturedLength(1) == 0 ? "" : QString::number(match.captured(1).toInt() - 1);
            const Expression uv = field(mesh, "texcoord" + set);
            const Expression tiling = use(m_reader.uniform(match.captured(2) + "_ST", types::vector(4)));
            return call("limnTiled", list(uv.isError() ? build::literal(0) : uv, tiling));
        }
        return builtInFor(member).isEmpty() && fillsInput() ? field(use(m_input), member.name) : Expression();
    }

    bool fillsInput() const { return m_vertexModifier && m_vertexModifier->parameters.size() > 1; }

    FunctionRef defineVertex() {
        const FunctionRef typical = m_vertexModifier ? m_vertexModifier : m_reader.function("limnTypicalVertex");
        const VariableRef parameter = build::parameter("mesh", typical->parameters[0]->type);
        const Expression mesh = use(parameter);
        const auto attribute = [&](const char* name, const std::array<double, 4>& otherwise) {
            const Expression own = field(mesh, name);
            return own.isError() ? build::constant(types::vector(4), otherwise) : own;
        };
        Body body = list(cleared(m_input));
        if (m_vertexModifier)
            body.push_back(
                build::evaluate(call(m_vertexModifier->name, fillsInput() ? list(mesh, use(m_input)) : list(mesh))));
        const Expression color = attribute("color", {1, 1, 1, 1});
        hlsl::Expressions sent = list(call(
            "limnSurfaceCorner",
            list(attribute("vertex", {}), attribute("normal", {0, 0, 1}),
                 m_writesNormal ? attribute("tangent", {1, 0, 0, 1}) : build::literal(0),
                 color.type.rows == 3 ? m_rules.assembled(types::vector(4), list(color, build::literal(1))) : color)));
        Structure varyings{"LimnVaryings"};
        varyings.add(build::local("limnCorner", sent[0].type));
        for (const VariableRef& member : m_input->type.structure->fields) {
            if (Expression value = sentFor(*member, mesh); !value.isError()) {
                varyings.add(withSemantic(member->name, value.type, QString("LIMN_INPUT%1_").arg(sent.size())));
                sent.push_back(std::move(value));
            }
        }
        const Type type = Type::of(std::make_shared<const Structure>(std::move(varyings)));
        body.push_back(build::returning(build::construct(type, std::move(sent))));
        return define("limnVertex", type, {parameter}, std::move(body));
    }

    void fillInput(const Expression& sent, const Expression& point, Body& body) {
        body.push_back(cleared(m_input));
        for (const VariableRef& member : m_input->type.structure->fields) {
            Expression target = field(use(m_input), member->name);
            Expression value = field(sent, member->name);
            if (value.isError())
                value = field(point, builtInFor(*member));
            if (value.type.isVector() && target.type.isVector() && value.type.rows < target.type.rows)
                target = build::swizzle(target, QString("xyz").left(value.type.rows));
            if (!value.isError())
                body.push_back(set(target, value));
        }
    }

    void runSurface(const Expression& point, Body& body) {
        const Expression output = use(m_output), normal = field(output, "Normal");
        body.push_back(cleared(m_output));
        body.push_back(set(normal, m_writesNormal ? build::constant(types::vector(3), std::array{0.0, 0.0, 1.0})
                                                  : field(point, "worldNormal")));
        if (const Expression occlusion = field(output, "Occlusion"); !occlusion.isError())
            body.push_back(set(occlusion, build::literal(1)));
        body.push_back(build::evaluate(call(m_surface->name, list(use(m_input), output))));
        if (const QString cutoff = option("alphatest"); !cutoff.isEmpty())
            body.push_back(build::evaluate(
                call("clip",
                     list(m_rules.binary("-", field(output, "Alpha"), use(m_reader.uniform(cutoff, types::real)))))));
        if (m_writesNormal)
            body.push_back(set(normal, call("limnBumpedNormal", list(point, normal))));
    }

    Expression light(const Expression& point, Body& body) {
        const Expression output = use(m_output), view = field(point, "limnView");
        const bool isShaded = !m_words.contains("noshadow") || m_words.contains(lampPassOption);
        const Expression data = declared(
            "data",
            call("limnLightInput", list(point, field(output, "Normal"), build::boolean(!m_words.contains("noambient")),
                                        build::boolean(isShaded))),
            body);
        const size_t count = m_lighting->parameters.size();
        if (m_lighting->parameters.back()->type.name() == "UnityGI") {
            const Expression gi = declared("gi", call("limnPlainLight", list(data)), body);
            body.push_back(build::evaluate(call(m_lighting->name + "_GI", list(output, data, gi))));
            return call(m_lighting->name, count == 3 ? list(output, view, gi) : list(output, gi));
        }
        const Expression direction = field(field(data, "light"), "dir"), shadow = field(data, "atten");
        const Expression direct = call(m_lighting->name, count == 4 ? list(output, direction, view, shadow)
                                                                    : list(output, direction, shadow));
        return call("limnWithAmbient", list(direct, field(output, "Albedo"), data));
    }

    FunctionRef defineFragment(const Type& varyings) {
        const VariableRef sent = build::parameter("sent", varyings);
        const VariableRef facing = withSemantic("facing", types::real, "VFACE", Variable::Storage::In);
        Body body;
        const Expression point = declared(
            "point",
            call("limnSurfacePoint", list(field(use(sent), "limnCorner"), use(facing), build::boolean(m_writesNormal))),
            body);
        fillInput(use(sent), point, body);
        runSurface(point, body);
        const Expression color = declared("color", m_reader.converted(light(point, body), types::vector(4)), body);
        if (!m_words.contains(lampPassOption))
            body.push_back(set(build::swizzle(color, "xyz"), field(use(m_output), "Emission"), "+="));
        if (const QString finish = option("finalcolor"); !finish.isEmpty())
            body.push_back(build::evaluate(call(finish, list(use(m_input), use(m_output), color))));
        if (!m_words.contains("keepalpha") && !m_words.contains("alpha") && option("alpha").isEmpty() &&
            option("decal").isEmpty())
            body.push_back(set(build::swizzle(color, "w"), build::literal(1)));
        body.push_back(build::returning(color));
        return define("limnFragment", types::vector(4), {sent, facing}, std::move(body));
    }

    hlsl::HlslReader& m_reader;
    hlsl::Rules& m_rules;
    const QStringList& m_words;
    Place m_place;
    Faults& m_faults;
    FunctionRef m_surface, m_lighting, m_vertexModifier;
    VariableRef m_input, m_output; ///< The surface function's arguments.
    bool m_writesNormal = false;   ///< It sets a normal, which is then in tangent space.
};

} // namespace

Entries surfaceEntries(hlsl::HlslReader& reader, const QStringList& words, int line, Faults& faults) {
    return SurfaceBuilder(reader, words, line, faults).run();
}

} // namespace limn::unity
