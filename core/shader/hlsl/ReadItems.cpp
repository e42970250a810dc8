#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/hlsl/Hlsl.h"
#include "core/shader/hlsl/HlslReader.h"

namespace limn::shader::hlsl {
namespace {

using Kind = Node::Kind;
using Storage = Variable::Storage;

bool usesLocals(const Expression& expression) {
    bool found = false;
    forEachExpression(expression, [&](const Expression& each) { found |= each.variable && !each.variable->isGlobal; });
    return found;
}

/// A constant is kept as its numbers, since drivers differ in what they evaluate themselves.
void makeConstant(Variable& variable, Expression& value) {
    variable.isReadOnly = true;
    if (auto numbers = evaluate(value); numbers && !isHandle(variable.type)) {
        variable.storage = Storage::Constant;
        variable.value = std::move(*numbers);
        value = build::constant(variable.type, variable.value);
    }
}

} // namespace

void HlslReader::readItem(const Node& node, Context context, std::vector<Statement>& output) {
    if (node.kind != Kind::Buffer)
        return Reader::readItem(node, context, output);
    if (textOf(node) == "namespace")
        return readNamespace(node);
    for (const Node& member : node.children)
        readItem(member, context, output);
}

void HlslReader::readNamespace(const Node& node) {
    constexpr qsizetype longestName = 256;
    const QString& title = m_syntax.tokens[std::min(node.token + 1, node.end - 1)].text;
    std::vector<Statement> none;
    openScope();
    for (const auto& [name, symbol] : m_namespaces.value(title))
        m_scope->add(name, symbol);
    openScope();
    for (const Node& member : node.children)
        readItem(member, Context::Global, none);
    const QHash<QString, std::vector<Symbol>> declared = m_scope->own();
    closeScope(node);
    closeScope(node);
    for (auto entry = declared.begin(); entry != declared.end(); ++entry) {
        for (const Symbol& symbol : entry.key().size() < longestName ? entry.value() : std::vector<Symbol>()) {
            m_namespaces[title].emplace_back(entry.key(), symbol);
            m_scope->add(title + "::" + entry.key(), symbol);
        }
    }
}

/// Unity takes a uniform that is declared again, as several includes may do.
void HlslReader::declareVariable(const VariableRef& variable) {
    const std::vector<Symbol> namesakes = m_scope->own().value(variable->name);
    for (const Symbol& symbol : namesakes) {
        const auto* earlier = std::get_if<VariableRef>(&symbol);
        if (!earlier || m_counters.contains(*earlier) || m_counters.contains(variable) ||
            (*earlier)->place.line >= firstLibraryLine)
            continue;
        if ((*earlier)->storage != Storage::Uniform || variable->storage != Storage::Uniform)
            fail(variable->place, tr("'%1' is declared twice").arg(variable->name));
        else if ((*earlier)->type != variable->type)
            fail(variable->place, tr("'%1' is declared again, with another type").arg(variable->name));
        return;
    }
    if (namesakes.size() >= limits::shaderOverloads)
        fail(variable->place, tr("'%1' is declared too often").arg(variable->name));
    else
        m_scope->add(variable);
}

void HlslReader::readVariable(Variable variable, const Node& declarator, std::vector<Statement>& output) {
    const QStringList words = std::exchange(variable.qualifiers, {});
    if (words.contains("typedef")) {
        variable.qualifiers << "typedef";
        return m_scope->add(std::make_shared<const Variable>(std::move(variable)));
    }
    const Node* given = declarator.find(Kind::Initializer);
    Expression value = given ? initialValue(given->children[0], variable.type) : Expression();
    if (!checkStorable(variable))
        variable.type = {};
    const bool isConstant = words.contains("const") && given;
    const bool isStatic = words.contains("static") || words.contains("groupshared");
    if (variable.isGlobal && !isStatic && !isConstant)
        variable.storage = Storage::Uniform;
    else if (isConstant && !value.isError() && m_rules.spend(variable.type.numbers()))
        makeConstant(variable, value);
    else if (!given) // what was never set is zero on most hardware, and shaders count on it
        value = checked(m_rules.zero(variable.type), variable.place,
                        [&] { return tr("'%1' cannot have this type").arg(variable.name); });
    if (given && variable.storage == Storage::Uniform)
        warn(variable.place.line, tr("a global that is not static ignores its initializer, as in Unity"));
    variable.isGlobal |= isStatic && !isConstant && !usesLocals(value);
    const auto made = std::make_shared<const Variable>(std::move(variable));
    if (m_startsLoop)
        m_counters.insert(made);
    declareVariable(made);
    Statement item = made->storage == Storage::Uniform ? build::declare(made) : build::declare(made, std::move(value));
    if (made->isGlobal)
        m_rules.define(std::move(item));
    else
        output.push_back(std::move(item));
}

void HlslReader::readSignatureExtras(const Node& node, FunctionInfo& info) {
    auto parameter = info.function->parameters.begin() + int(info.takesObject);
    Expressions defaults;
    for (const Node& declaration : node.all(Kind::Declaration)) {
        const Node* declarator = declaration.find(Kind::Declarator);
        Type type = (*parameter++)->type;
        if (const Node* given = declarator ? declarator->find(Kind::Initializer) : nullptr)
            defaults.push_back(initialValue(given->children[0], type));
        else
            defaults.clear();
        if (!defaults.empty() && usesLocals(defaults.back()))
            fail(declaration, tr("a default argument cannot use a local variable"));
        else if (!defaults.empty())
            defaults.back() = m_rules.repeatable(std::move(defaults.back()));
    }
    if (!defaults.empty())
        info.defaults = std::move(defaults);
    for (const Node& attribute : node.children[0].all(Kind::Attribute)) {
        const auto number = attribute.children.empty() ? std::nullopt : evaluate(expression(attribute.children[0]));
        const Tokens tokens = m_syntax.tokensOf(attribute);
        const auto text = std::ranges::find(tokens, Token::Kind::String, &Token::kind);
        info.attributes[textOf(attribute).toLower()] = {number ? number->front() : 0,
                                                        text == tokens.end() ? "" : QString(text->text).remove('"')};
    }
}

HlslReader::FunctionInfo& HlslReader::declareFunction(const Node& node, const Type& owner) {
    std::vector<Statement> none;
    Function signature = signatureOf(node, none);
    const QString name = signature.name = signature.name.section("::", -1);
    signature.returned = m_rules.storable(signature.returned);
    if (signature.returned.kind == Type::Kind::Opaque || signature.returned.numbers() == 0 ||
        signature.returned.numbers() > limits::shaderNumbers)
        signature.returned = fail(node, tr("'%1' cannot return this type").arg(name)).type;
    const bool takesObject = owner.isStruct() && !hasQualifier(node.children[0], "static");
    if (takesObject)
        signature.parameters.insert(signature.parameters.begin(),
                                    build::parameter("this", owner, isHandle(owner) ? Storage::In : Storage::InOut));
    const bool hasBody = node.find(Kind::Block);
    const bool isLibrary = signature.place.line >= firstLibraryLine;
    if (!hasBody && isLibrary && hasQualifier(node.children[0], "extern"))
        signature.origin = Origin::Host;
    const std::vector<FunctionRef> namesakes = owner.isStruct() ? m_structInfos[owner.structure].methods.value(name)
                                               : isLibrary      ? std::vector<FunctionRef>()
                                                                : m_scope->functions(name);
    if (namesakes.size() >= limits::shaderOverloads)
        fail(node, tr("'%1' has more overloads than the limit of %2").arg(name).arg(limits::shaderOverloads));
    // `half` and `float` are one type here, so two bodies may have one signature.
    const auto prototype = std::ranges::find_if(namesakes, [&](const FunctionRef& other) {
        return other->origin == Origin::Own && other->takesSameTypes(signature) &&
               other->returned == signature.returned && !m_functionInfos.at(other.get()).node->find(Kind::Block) &&
               std::ranges::equal(other->parameters, signature.parameters, {}, &Variable::storage, &Variable::storage);
    });
    const auto function =
        prototype == namesakes.end() ? std::make_shared<Function>() : m_functionInfos[prototype->get()].function;
    if (prototype == namesakes.end() && namesakes.size() < limits::shaderOverloads) {
        if (owner.isStruct())
            m_structInfos[owner.structure].methods[name].push_back(function);
        if (!takesObject)
            m_scope->add(owner.isStruct() ? owner.name() + "::" + name : name, function);
    }
    *function = std::move(signature);
    FunctionInfo& info = m_functionInfos[function.get()];
    info = {function, &node, m_scope, owner, takesObject, false, std::move(info.defaults)};
    readSignatureExtras(node, info);
    return info;
}

void HlslReader::readFunction(const Node& node, std::vector<Statement>& /*output*/) {
    const auto owner = lookUp<StructureRef>(textOf(node).section("::", 0, -2));
    m_unknownName.emplace();
    FunctionInfo& info = declareFunction(node, owner ? Type::of(owner) : Type());
    if (info.function->place.line < firstLibraryLine)
        readBody(info);
    info.unknownName = std::exchange(m_unknownName, std::nullopt).value_or(UnknownName());
}

void HlslReader::readBody(FunctionInfo& info) {
    const Node* block = info.node->find(Kind::Block);
    if (!block || std::exchange(info.isRead, true))
        return;
    if (m_function) {
        fail(*info.node, tr("a struct inside a function cannot have methods"));
        return;
    }
    const auto outer = std::exchange(m_scope, info.scope);
    m_inside = &info;
    m_function = info.function;
    openScope();
    std::vector<Statement> body;
    for (const VariableRef& parameter : m_function->parameters) {
        if (!parameter->name.isEmpty())
            declareVariable(parameter);
        if (parameter->storage == Storage::Out)
            body.push_back(build::evaluate(build::assign(build::use(parameter), m_rules.zero(parameter->type))));
    }
    body.push_back(build::group(statement(*block).statements));
    // Unity's compiler lets a path end without a value where it can tell that none takes it.
    const std::vector<Statement>& written = body.back().statements;
    if (m_function->returned != types::none && (written.empty() || written.back().kind != Statement::Kind::Return))
        body.push_back(build::returning(m_rules.zero(m_function->returned)));
    m_rules.define(build::define(m_function, std::move(body)));
    m_function = nullptr;
    m_inside = nullptr;
    m_scope = outer;
}

/// The counter of a `for` lives on after the loop.
Statement HlslReader::forLoop(const Node& node) {
    m_startsLoop = true;
    Statement start = Reader::statement(node.children[0]);
    m_startsLoop = false;
    m_skipped = node.children.data();
    return build::group(build::list(std::move(start), Reader::statement(node)));
}

Statement HlslReader::statement(const Node& node) {
    if (&node == m_skipped)
        return {};
    if (node.kind == Kind::For && node.children[0].kind == Kind::Declaration)
        return forLoop(node);
    if (node.kind == Kind::Return && node.children.empty() && m_function->returned != types::none)
        fail(node, tr("'%1' must return a %2").arg(m_function->name, spelled(m_function->returned)));
    return Reader::statement(node);
}

} // namespace limn::shader::hlsl
