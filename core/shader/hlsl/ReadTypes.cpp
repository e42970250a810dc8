#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/HlslReader.h"

namespace limn::shader::hlsl {
namespace {

using Kind = Node::Kind;
using Storage = Variable::Storage;

/// Of the compute buffers, those that can be declared but not used.
bool isUnusable(const QString& name) {
    return name.startsWith("RWTexture") || name == "RWBuffer" || name.endsWith("ByteAddressBuffer") ||
           (name.endsWith("StructuredBuffer") && name != "StructuredBuffer");
}

} // namespace

bool HlslReader::hasQualifier(const Node& type, const char* qualifier) const {
    return std::ranges::any_of(type.all(Kind::Qualifier),
                               [&](const Node& word) { return m_syntax.tokenOf(word).is(qualifier); });
}

std::optional<Type> HlslReader::typeCalled(const QString& name) const {
    if (const auto alias = lookUp<VariableRef>(name); alias && alias->qualifiers.contains("typedef"))
        return alias->type;
    if (const auto structure = lookUp<StructureRef>(name))
        return Type::of(structure);
    return plainTypeNamed(name);
}

std::optional<Type> HlslReader::builtInType(const Node& node) {
    if (isUnusable(textOf(node)) && node.kind == Kind::Type && !typeCalled(textOf(node)))
        return Type::opaque(textOf(node));
    if (node.kind == Kind::Type && node.find(Kind::TemplateArgument))
        return instanceOf(node);
    std::optional<Type> type = typeCalled(textOf(node));
    if (type && type->isInteger() && hasQualifier(node, "unsigned"))
        return type->as(Type::Kind::Uint);
    if (!type && node.kind == Kind::Type)
        return failOnceReached(node, tr("there is no type '%1'.")).type;
    return type;
}

Type HlslReader::instanceOf(const Node& node) {
    const QString& name = textOf(node);
    Type first;
    std::vector<int> sizes;
    for (const Node& argument : node.all(Kind::TemplateArgument)) {
        const auto constant = lookUp<VariableRef>(textOf(argument));
        if (const auto type = typeCalled(textOf(argument)))
            first = *type;
        else if (constant && constant->value.size() == 1)
            sizes.push_back(int(asKind(constant->value[0], Type::Kind::Int)));
        else if (!m_syntax.tokenOf(argument).isName())
            sizes.push_back(textOf(argument).toInt());
    }
    const auto areUpTo = [&](size_t count, int most) {
        return sizes.size() == count && std::ranges::all_of(sizes, [&](int size) { return size > 0 && size <= most; });
    };
    constexpr int mostControlPoints = 32;
    const bool isValue = shapeOf(first) || first.isStruct();
    if (name == "vector" && first.isScalar() && areUpTo(1, 4))
        return Shape{first.kind, sizes[0]}.type();
    if (name == "matrix" && first.isScalar() && areUpTo(2, 4))
        return Shape{first.kind, sizes[1], sizes[0]}.type();
    if (name.endsWith("putPatch") && isValue && areUpTo(1, mostControlPoints))
        return first.arrayOf(sizes[0]);
    if ((name == "PointStream" || name == "LineStream" || name == "TriangleStream") && isValue)
        return streamType(name, first);
    if ((name == "StructuredBuffer" || name == "Buffer") && isValue && !isBuffer(first))
        return bufferType(first);
    if (const auto base = typeCalled(name); base && isHandle(*base) && (first.isScalar() || first.isVector()))
        return textureType(*base, first);
    return fail(node, tr("there is no type '%1'").arg(spelling(m_syntax.tokensOf(node)))).type;
}

Type HlslReader::streamType(const QString& name, const Type& vertex) {
    const int corners = name == "PointStream" ? 1 : name == "LineStream" ? 2 : 3;
    for (const Stream& stream : m_streams)
        if (stream.corners == corners && stream.append->parameters[0]->type == vertex)
            return stream.type;
    Structure structure{name};
    structure.add(build::local("unused", types::integer));
    m_streams.push_back({Type::of(std::make_shared<const Structure>(structure)), corners,
                         build::function("Append", types::none, {build::parameter("corner", vertex)})});
    return m_streams.back().type;
}

Type HlslReader::bufferType(const Type& element) {
    for (const Type& known : m_buffers)
        if (known.structure->fields[0]->type == element)
            return known;
    Structure structure{"StructuredBuffer<" + spelled(element) + '>'};
    structure.add(build::local(bufferElement, element));
    return m_buffers.emplace_back(Type::of(std::make_shared<const Structure>(structure)));
}

Type HlslReader::textureType(const Type& base, const Type& texel) {
    if (texel == types::vector(4))
        return base;
    Structure structure = *base.structure;
    structure.name += '<' + spelled(texel) + '>';
    if (!m_textures.contains(structure.name)) {
        const Type& made = m_textures[structure.name] = Type::of(std::make_shared<const Structure>(structure));
        m_structInfos[made.structure] = {.base = base, .texel = texel};
    }
    return m_textures[structure.name];
}

void HlslReader::qualify(Variable& variable, const Node& type, Context context) {
    variable.type = m_rules.storable(variable.type);
    if (variable.type.kind == Type::Kind::Opaque && context != Context::Global)
        variable.type = fail(variable.place, tr("a %1 is not supported").arg(variable.type.name())).type;
    for (const Node& word : type.all(Kind::Qualifier))
        variable.qualifiers << textOf(word);
    const bool isConstant = variable.qualifiers.contains("const");
    if (context == Context::Parameter) {
        const bool comesOut = variable.qualifiers.contains("out");
        if (variable.qualifiers.contains("inout") || (comesOut && variable.qualifiers.contains("in")))
            variable.storage = Storage::InOut;
        else if (comesOut)
            variable.storage = Storage::Out;
        if (textOf(type).endsWith("putPatch"))
            variable.qualifiers << "patch";
        variable.isReadOnly = isConstant && !variable.isWritten();
    }
}

void HlslReader::inherit(const Node& node, Structure& structure) {
    const auto base = lookUp<StructureRef>(textOf(node));
    if (!base)
        failUnknown(node, tr("there is no struct '%1'."));
    else if (structure.fields.empty())
        std::ranges::for_each(base->fields, [&](const VariableRef& field) { structure.add(field); });
}

Type HlslReader::structureOf(const Node& node, std::vector<Statement>& output) {
    constexpr int deepest = 64;
    Structure structure{.name = node.token < 0 ? QString("Unnamed") : textOf(node), .place = placeOf(node)};
    StructInfo info;
    if (const Node* base = node.find(Kind::Semantic)) {
        inherit(*base, structure);
        info.base = typeCalled(textOf(*base)).value_or(Type());
    }
    for (const Node& member : node.all(Kind::Declaration)) {
        if (hasQualifier(member.children[0], "static"))
            readItem(member, Context::Global, output);
        else
            readMember(member, structure, output);
    }
    if (structure.fields.empty()) // which GLSL does not allow
        structure.add(build::local("limnEmpty", types::integer));
    const auto depthOf = [&](const Type& type) {
        const Structure* inner = type.structure.get();
        // An array's inner dimensions are no structs of the program's.
        while (inner && !inner->fields.empty() && inner->fields[0]->name == innerArray && inner->name == "Items")
            inner = inner->fields[0]->type.structure.get();
        const auto found = m_structInfos.find(StructureRef(StructureRef(), inner));
        return found == m_structInfos.end() ? 0 : found->second.depth;
    };
    info.depth = depthOf(info.base) + 1;
    for (const VariableRef& field : structure.fields)
        info.depth = std::max(info.depth, depthOf(field->type) + 1);
    if (info.depth > deepest)
        return fail(node, tr("structs nest deeper than the limit of %1").arg(deepest)).type;
    const Type type = Type::of(std::make_shared<const Structure>(std::move(structure)));
    m_structInfos[type.structure] = info;
    const std::vector<Symbol> namesakes = m_scope->own().value(type.structure->name);
    if (node.token >= 0 && std::ranges::any_of(namesakes, [](const Symbol& other) {
            return std::holds_alternative<StructureRef>(other) &&
                   std::get<StructureRef>(other)->place.line < firstLibraryLine;
        }))
        fail(node, tr("'%1' is declared twice").arg(textOf(node)));
    else if (node.token >= 0)
        m_scope->add(type.structure);
    // A method may call one below it.
    std::vector<FunctionInfo*> methods;
    for (const Node& method : node.all(Kind::Function))
        methods.push_back(&declareFunction(method, type));
    for (FunctionInfo* method : methods)
        if (method->function->place.line < firstLibraryLine)
            readBody(*method);
    return type;
}

QString HlslReader::suggestionFor(const QString& name) const {
    static const QHash<QString, QString> ofGlsl{
        {"mix", "lerp"},      {"fract", "frac"},    {"mod", "fmod"},      {"inversesqrt", "rsqrt"}, {"dFdx", "ddx"},
        {"dFdy", "ddy"},      {"texture", "tex2D"}, {"vec2", "float2"},   {"vec3", "float3"},       {"vec4", "float4"},
        {"mat2", "float2x2"}, {"mat3", "float3x3"}, {"mat4", "float4x4"}, {"ivec2", "int2"}};
    if (ofGlsl.contains(name))
        return ' ' + tr("That is GLSL; in HLSL, write '%1'.").arg(ofGlsl[name]);
    QStringList known = m_scope->names() + Rules::intrinsicNames() + QStringList{"float", "float2", "float3", "float4"};
    known.removeIf([](const QString& each) { return each.startsWith("limn", Qt::CaseInsensitive); });
    return didYouMean(name, known);
}

} // namespace limn::shader::hlsl
