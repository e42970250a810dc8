#include "core/dialects/shaderlab/Stages.h"

#include "core/base/Diagnostic.h"
#include "core/dialects/shaderlab/GlueNames.h"
#include "core/dialects/shaderlab/Semantics.h"
#include "core/shader/Build.h"

namespace limn::unity {
namespace {

using namespace shader;
using Body = std::vector<Statement>;
using Storage = Variable::Storage;

constexpr int wholeStage = -1;
constexpr int triangleCorners = 3;

/// Gives an input's value, or an Error for zero. `corner` counts within a patch or a primitive, or is `wholeStage`.
using Supply = std::function<Expression(const Slot&, int corner)>;

/// What one stage hands to the next. Only what that one asks for is sent.
struct Link {
    QString prefix;
    Slots sent;
    Body sending;
    QHash<QString, VariableRef> received;
};

bool holdsCorners(const Variable& parameter) {
    static const QStringList words{"patch", "point", "line", "triangle", "lineadj", "triangleadj"};
    return parameter.type.isArray() &&
           std::ranges::any_of(words, [&](const QString& word) { return parameter.qualifiers.contains(word); });
}

QStringList interpolationOf(const Type& type, const QStringList& words) {
    if (type.kind != Type::Kind::Float || words.contains("nointerpolation"))
        return {"flat"};
    QStringList found;
    for (const char* word : {"noperspective", "centroid"})
        if (words.contains(word))
            found << word;
    return found;
}

Expression valueIn(const Slots& all, const QString& semantic) {
    const Slot* found = slotWith(all, semantic);
    return found ? found->value : Expression();
}

Expression glueVariable(const QString& name) {
    return build::use(glueNames().find<VariableRef>(name));
}

class StageJoiner {
public:
    StageJoiner(hlsl::HlslReader& reader, const Entries& entries, Faults& faults)
        : m_reader(reader), m_rules(reader.rules()), m_entries(entries), m_faults(faults) {}

    StageMains run() {
        for (const FunctionRef& entry : {m_entries.vertex, m_entries.hull, m_entries.patchConstants, m_entries.domain,
                                         m_entries.geometry, m_entries.fragment})
            if (entry)
                noteNames(entry);
        if (!m_faults.empty())
            return {};
        Body vertex, geometry, fragment;
        Link fromVertex{"limnSent", runVertex(vertex)}, fromGeometry{"limnEmitted"};
        const FunctionRef append = m_entries.geometry ? runGeometry(fromVertex, fromGeometry, geometry) : nullptr;
        Link& last = append ? fromGeometry : fromVertex;
        runFragment(last, fragment);
        if (const Slot* position = slotWith(last.sent, "SV_POSITION0"))
            last.sending.push_back(handOver(m_rules, glueVariable("gl_Position"), position->value));
        else
            m_reader.warn(m_entries.vertex->place.line, tr("no output has the semantic SV_POSITION"));
        vertex.push_back(build::group(std::move(fromVertex.sending)));
        m_mains.vertex = mainOf(m_entries.vertex, std::move(vertex));
        m_mains.fragment = mainOf(m_entries.fragment, std::move(fragment));
        if (append) {
            fromGeometry.sending.push_back(build::evaluate(glueValue("limnUnityEmit")));
            m_rules.define(build::define(append, std::move(fromGeometry.sending)));
            m_mains.geometry = mainOf(m_entries.geometry, std::move(geometry));
        }
        return m_mains;
    }

private:
    /// An input counts as read if the code names its parameter or its member.
    void noteNames(const FunctionRef& entry) {
        for (const Statement& item : m_reader.reachedFrom(entry).items)
            forEachExpression(item, [&](const Expression& each) { m_named << each.variable.get() << fieldOf(each); });
    }

    bool isRead(const Slot& slot) const { return m_named.contains(slot.declared.get()); }

    FunctionRef mainOf(const FunctionRef& entry, Body body) {
        const auto function = std::make_shared<const Function>(
            Function{.name = "limnUnityMain", .returned = types::none, .origin = Origin::Host, .place = entry->place});
        m_rules.define(build::define(function, std::move(body)));
        return function;
    }

    Slots checkedSlots(const Expression& value, const VariableRef& declared) {
        constexpr int mostNumbers = 1024;
        if (value.type.numbers() <= mostNumbers)
            return slotsOf(value, declared);
        m_faults.add(declared->place.line, tr("an input or output holds more than %1 numbers").arg(mostNumbers));
        return {};
    }

    void fill(const Expression& target, const VariableRef& parameter, int corner, const Supply& supply, Body& body) {
        for (const Slot& slot : checkedSlots(target, parameter))
            if (Expression value = supply(slot, corner); !value.isError())
                body.push_back(handOver(m_rules, slot.value, std::move(value)));
    }

    Expression argumentFor(const VariableRef& parameter, const Supply& supply, Body& body) {
        constexpr int mostCorners = 32;
        if (parameter->qualifiers.contains("uniform") || hlsl::isHandle(parameter->type))
            return build::use(m_reader.uniform(parameter->name, parameter->type));
        const VariableRef local = build::local(parameter->name, parameter->type);
        body.push_back(build::declare(local, m_rules.zero(local->type)));
        if (holdsCorners(*parameter))
            for (int corner = 0; corner < std::min(local->type.elements(), mostCorners); ++corner)
                fill(build::index(build::use(local), build::integer(corner)), parameter, corner, supply, body);
        else if (parameter->storage != Storage::Out)
            fill(build::use(local), parameter, wholeStage, supply, body);
        return build::use(local);
    }

    void addOutputs(const Expression& value, const VariableRef& declared, Slots& outputs) {
        for (Slot& slot : checkedSlots(value, declared)) {
            if (std::ranges::count(outputs, slot.semantic, &Slot::semantic) > 0 && isRead(slot))
                m_faults.add(slot.declared->place.line, tr("the semantic %1 is used twice").arg(slot.semantic));
            if (!slot.semantic.isEmpty())
                outputs.push_back(std::move(slot));
        }
    }

    /// Appends the call, and returns what it gives.
    Slots call(const FunctionRef& entry, const Supply& supply, Body& body) {
        Slots outputs;
        hlsl::Expressions arguments;
        for (const VariableRef& parameter : entry->parameters) {
            arguments.push_back(argumentFor(parameter, supply, body));
            if (parameter->isWritten())
                addOutputs(arguments.back(), parameter, outputs);
        }
        Expression called = m_rules.call(entry, std::move(arguments));
        called.place = entry->place;
        if (entry->returned == types::none) {
            body.push_back(build::evaluate(std::move(called)));
            return outputs;
        }
        if (entry->returned.isPlain() && entry->semantic.isEmpty())
            m_faults.add(entry->place.line, tr("what '%1' returns has no semantic").arg(entry->name));
        const auto result = std::make_shared<const Variable>(
            Variable{.name = "result", .type = entry->returned, .place = entry->place, .semantic = entry->semantic});
        body.push_back(build::declare(result, std::move(called)));
        addOutputs(build::use(result), result, outputs);
        return outputs;
    }

    VariableRef interfaceVariable(const QString& name, const Type& type, Storage storage, const QStringList& words) {
        const auto made = std::make_shared<const Variable>(Variable{.name = name,
                                                                    .type = type,
                                                                    .storage = storage,
                                                                    .isGlobal = true,
                                                                    .origin = Origin::Host,
                                                                    .qualifiers = words});
        m_rules.define(build::declare(made));
        return made;
    }

    /// Stages meet by semantic, and need not agree on a vector's size.
    Expression receive(Link& link, const Slot& slot, bool forEachCorner) {
        const Slot* source = slotWith(link.sent, slot.semantic);
        if (!source)
            return {};
        VariableRef& input = link.received[source->semantic];
        if (!input) {
            const Type& given = source->value.type;
            const Type type = given.kind == Type::Kind::Bool ? given.as(Type::Kind::Int) : given;
            const QString name = link.prefix + QString::number(link.sending.size());
            const QStringList words = interpolationOf(type, source->qualifiers + slot.qualifiers);
            link.sending.push_back(
                handOver(m_rules, build::use(interfaceVariable(name, type, Storage::Out, words)), source->value));
            input = interfaceVariable(name, forEachCorner ? type.arrayOf(triangleCorners) : type, Storage::In, words);
        }
        return build::use(input);
    }

    Slots runVertex(Body& body) {
        const auto attribute = [&](const Slot& slot, int) {
            if (isRead(slot) && slot.semantic.isEmpty())
                m_faults.add(slot.declared->place.line, tr("'%1' has no semantic").arg(slot.declared->name));
            if (isRead(slot))
                m_mains.attributes << slot.semantic;
            return glueValue("limnVertex_" + slot.semantic);
        };
        const Slots outputs = call(m_entries.vertex, attribute, body);
        return m_entries.domain ? runTessellation(outputs, body) : outputs;
    }

    /// Nothing is split: each vertex is the first corner of a patch whose other corners are the same.
    Slots runTessellation(const Slots& ofVertex, Body& body) {
        const auto from = [](const Slots& corners, const Slots& others) {
            return [&corners, &others](const Slot& slot, int corner) {
                if (slot.semantic == "SV_DOMAINLOCATION0" && slot.value.type.rows == triangleCorners)
                    return build::constant(types::vector(triangleCorners), std::array{1.0});
                return valueIn(corner == wholeStage ? others : corners, slot.semantic);
            };
        };
        const Slots none;
        const Slots ofHull = m_entries.hull ? call(m_entries.hull, from(ofVertex, none), body) : ofVertex;
        Slots ofBoth = ofVertex;
        ofBoth.insert(ofBoth.end(), ofHull.begin(), ofHull.end());
        const Slots ofPatch =
            m_entries.patchConstants ? call(m_entries.patchConstants, from(ofBoth, none), body) : none;
        return call(m_entries.domain, from(ofHull, ofPatch), body);
    }

    /// Returns the stream's `Append`. As in Unity, a program for points or lines gets the first corners of a triangle.
    FunctionRef runGeometry(Link& fromVertex, Link& onward, Body& body) {
        const FunctionRef& entry = m_entries.geometry;
        const hlsl::HlslReader::Stream* stream = nullptr;
        int step = 1; // every other corner of a triangle with neighbors is theirs
        for (const VariableRef& parameter : entry->parameters) {
            stream = stream ? stream : m_reader.streamOf(parameter->type);
            step += int(parameter->qualifiers.contains("triangleadj"));
        }
        const auto count = [&](const char* attribute) {
            constexpr double most = 1024;
            return int(std::clamp(m_reader.attribute(entry, attribute).value_or(hlsl::HlslReader::Attribute()).number,
                                  0.0, most));
        };
        if (!stream || count("maxvertexcount") <= 0) {
            m_faults.add(entry->place.line, tr("a geometry program needs [maxvertexcount(...)] and a stream"));
            return nullptr;
        }
        const int instances = std::max(count("instance"), 1);
        m_mains.stripCorners = stream->corners;
        m_mains.mostCorners = count("maxvertexcount") * instances;
        addOutputs(build::use(stream->append->parameters[0]), stream->append->parameters[0], onward.sent);

        const VariableRef instance = build::local("instance", types::integer);
        Body once;
        const auto supply = [&](const Slot& slot, int corner) {
            if (corner != wholeStage)
                return build::index(receive(fromVertex, slot, true),
                                    build::integer(std::min(corner / step, triangleCorners - 1)));
            return slot.semantic == "SV_GSINSTANCEID0" ? build::use(instance)
                                                       : glueValue("limnGeometry_" + slot.semantic);
        };
        call(entry, supply, once);
        once.push_back(build::evaluate(glueValue("EndPrimitive")));
        body.push_back(build::countTo(instance, instances, std::move(once)));
        return stream->append;
    }

    Expression fragmentInput(Link& link, const Slot& slot) {
        if (!isRead(slot))
            return {};
        const Slot* source = slotWith(link.sent, slot.semantic);
        if (source && source != slotWith(link.sent, "SV_POSITION0"))
            return receive(link, slot, false);
        if (slot.semantic == "VFACE0" && slot.value.type == types::boolean)
            return glueValue("limnFragment_SV_ISFRONTFACE0");
        return glueValue("limnFragment_" + (source ? QString("SV_POSITION0") : slot.semantic));
    }

    void runFragment(Link& link, Body& body) {
        static const QStringList depths{"SV_DEPTH0", "DEPTH0", "SV_DEPTHLESSEQUAL0", "SV_DEPTHGREATEREQUAL0"};
        const auto supply = [&](const Slot& slot, int) { return fragmentInput(link, slot); };
        for (const Slot& output : call(m_entries.fragment, supply, body)) {
            if (output.semantic == "SV_TARGET0" || output.semantic == "COLOR0")
                body.push_back(handOver(m_rules, glueVariable("limnUnityColor"), output.value));
            if (depths.contains(output.semantic))
                body.push_back(handOver(m_rules, glueVariable("gl_FragDepth"), output.value));
        }
    }

    hlsl::HlslReader& m_reader;
    hlsl::Rules& m_rules;
    const Entries& m_entries;
    Faults& m_faults;
    QSet<const Variable*> m_named;
    StageMains m_mains;
};

} // namespace

StageMains joinStages(hlsl::HlslReader& reader, const Entries& entries, Faults& faults) {
    return StageJoiner(reader, entries, faults).run();
}

} // namespace limn::unity
