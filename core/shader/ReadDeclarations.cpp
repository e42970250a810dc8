#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Reader.h"

namespace limn::shader {

using Kind = Node::Kind;
using Storage = Variable::Storage;

std::optional<Type> Reader::typeNamed(const Node& node) {
    const Symbol* symbol = m_scope->find(textOf(node));
    const auto* structure = std::get_if<StructureRef>(symbol);
    if (!structure || node.find(Kind::TemplateArgument))
        return builtInType(node);
    mention(node, *structure);
    return Type::of(*structure);
}

Type Reader::typeOf(const Node& node, std::vector<Statement>& output) {
    if (const Node* structure = node.find(Kind::Struct))
        return withDimensions(structureOf(*structure, output), node);
    if (node.token < 0)
        return {};
    const std::optional<Type> type = typeNamed(node);
    return type ? withDimensions(*type, node) : failUnknown(node, tr("there is no type '%1'.")).type;
}

int Reader::lengthOf(const Node& node) {
    if (node.kind == Kind::Empty)
        return 0;
    const Expression length = expression(node);
    const qint64 number = evaluateInteger(length).value_or(0);
    if (number > 0 && number <= limits::shaderNumbers)
        return int(number);
    if (!length.isError())
        fail(node, number > 0 ? tr("a variable holds more than the limit of %1 numbers").arg(limits::shaderNumbers)
                              : tr("an array's length must be a constant int above 0"));
    return 1;
}

Type Reader::withDimensions(Type type, const Node& node) {
    constexpr size_t mostDimensions = 8;
    std::vector<int> lengths;
    for (const Node& dimension : node.all(Kind::Dimension))
        lengths.push_back(lengthOf(dimension.children[0]));
    if (lengths.size() + type.lengths.size() > mostDimensions)
        return fail(node, tr("an array has more dimensions than the limit of %1").arg(mostDimensions)).type;
    if (!type.isError())
        type.lengths.insert(type.lengths.begin(), lengths.begin(), lengths.end());
    return type;
}

Type Reader::structureOf(const Node& node, std::vector<Statement>& output) {
    const Place place = placeOf(node);
    Structure structure{
        node.token < 0 ? QString("Unnamed") : textOf(node), {}, m_context.origin, place, commentAbove(place.line)};
    for (const Node& member : node.children)
        readMember(member, structure, output);
    const auto made = std::make_shared<const Structure>(std::move(structure));
    if (node.token >= 0)
        declare(placeOf(node), made);
    output.push_back(build::declare(made));
    output.back().comment = made->documentation;
    return Type::of(made);
}

void Reader::readMember(const Node& node, Structure& structure, std::vector<Statement>& output) {
    if (node.kind == Kind::Function)
        fail(node, tr("a struct cannot hold a function"));
    if (node.kind != Kind::Declaration)
        return;
    const Type type = typeOf(node.children[0], output);
    for (const Node& declarator : node.all(Kind::Declarator)) {
        Variable field = variableOf(type, node.children[0], &declarator, Context::Field);
        if (declarator.find(Kind::Initializer))
            fail(declarator, tr("a struct's member takes no initializer"));
        if (structure.fields.size() >= limits::shaderFields) {
            fail(declarator, tr("a struct has more members than the limit of %1").arg(limits::shaderFields));
        } else if (structure.field(field.name)) {
            fail(declarator, tr("'%1' is declared twice").arg(field.name));
        } else if (checkStorable(field)) {
            structure.add(std::make_shared<const Variable>(std::move(field)));
            mention(declarator, structure.fields.back());
        }
    }
}

Variable Reader::variableOf(const Type& type, const Node& typeNode, const Node* declarator, Context context) {
    Variable variable{.type = type,
                      .storage = context == Context::Parameter ? Storage::In : Storage::Plain,
                      .isGlobal = context == Context::Global,
                      .origin = m_context.origin,
                      .place = placeOf(declarator ? *declarator : typeNode)};
    if (declarator) {
        variable.name = textOf(*declarator);
        variable.type = withDimensions(type, *declarator);
        if (const Node* semantic = declarator->find(Kind::Semantic))
            variable.semantic = textOf(*semantic);
    }
    if (context != Context::Parameter)
        variable.documentation = remarkOn(variable.place.line);
    if (variable.isGlobal && variable.documentation.isEmpty())
        variable.documentation = commentAbove(variable.place.line);
    qualify(variable, typeNode, context);
    return variable;
}

bool Reader::checkStorable(const Variable& variable) {
    const Type& type = variable.type;
    QString fault;
    if (type.kind == Type::Kind::Void)
        fault = tr("'%1' cannot be void").arg(variable.name);
    else if (std::ranges::count(type.lengths, 0) > 0 && variable.origin != Origin::Language)
        fault = tr("the array '%1' needs a length").arg(variable.name);
    else if (type.numbers() > limits::shaderNumbers)
        fault = tr("a variable holds more than the limit of %1 numbers").arg(limits::shaderNumbers);
    if (!fault.isEmpty())
        fail(variable.place, fault);
    return fault.isEmpty() && !type.isError();
}

void Reader::readVariable(Variable variable, const Node& declarator, std::vector<Statement>& output) {
    std::vector<Expression> initializer;
    if (const Node* given = declarator.find(Kind::Initializer))
        initializer.push_back(initialValue(given->children[0], variable.type));
    if (!checkStorable(variable))
        variable.type = {};
    if (variable.storage == Storage::Constant && initializer.empty())
        fail(declarator, tr("the constant '%1' needs a value").arg(variable.name));
    if (variable.storage == Storage::Constant) {
        variable.isReadOnly = true;
        if (!initializer.empty() && isConstant(initializer[0]))
            variable.value = evaluate(initializer[0]).value_or(std::vector<double>());
        else
            variable.storage = Storage::Plain;
    }
    const auto made = std::make_shared<const Variable>(std::move(variable));
    declare(placeOf(declarator), made);
    output.push_back(build::declare(made));
    output.back().expressions = std::move(initializer);
}

void Reader::readItem(const Node& node, Context context, std::vector<Statement>& output) {
    if (node.kind == Kind::Function && context == Context::Global)
        return readFunction(node, output);
    if (node.kind == Kind::Function)
        fail(node, tr("'%1' is a function inside another; is a '}' missing above it?").arg(textOf(node)));
    if (node.kind != Kind::Declaration)
        return;
    const Type type = typeOf(node.children[0], output);
    const size_t first = output.size();
    for (const Node& declarator : node.all(Kind::Declarator))
        if (declarator.token >= 0)
            readVariable(variableOf(type, node.children[0], &declarator, context), declarator, output);
    if (context == Context::Global && output.size() > first) {
        output[first].comment = commentAbove(output[first].place.line);
        output.back().remark = remarkOn(output.back().place.line);
    }
}

Function Reader::signatureOf(const Node& node, std::vector<Statement>& output) {
    Function function{textOf(node), typeOf(node.children[0], output), {}, m_context.origin, placeOf(node)};
    function.documentation = commentAbove(m_syntax.tokens[node.begin].place().line);
    if (const Node* semantic = node.find(Kind::Semantic))
        function.semantic = textOf(*semantic);
    for (const Node& parameter : node.all(Kind::Declaration)) {
        const Node& type = parameter.children[0];
        Variable variable =
            variableOf(typeOf(type, output), type, parameter.find(Kind::Declarator), Context::Parameter);
        if (!checkStorable(variable))
            variable.type = {};
        function.parameters.push_back(std::make_shared<const Variable>(std::move(variable)));
    }
    return function;
}

void Reader::readFunction(const Node& node, std::vector<Statement>& output) {
    Function signature = signatureOf(node, output);
    output.push_back(defineFunction(node, std::move(signature)));
}

Statement Reader::defineFunction(const Node& node, Function signature) {
    const Node* block = node.find(Kind::Block);
    Statement item{.kind = Statement::Kind::Function, .place = signature.place, .comment = signature.documentation};
    const std::vector<VariableRef> parameters = signature.parameters;
    const std::vector<Symbol> namesakes = m_scope->own().value(signature.name);
    for (const Symbol& symbol : namesakes)
        if (const auto* earlier = std::get_if<FunctionRef>(&symbol); earlier && (*earlier)->takesSameTypes(signature))
            item.function = *earlier;
    if (!item.function) {
        const auto made = std::make_shared<Function>(signature);
        m_prototypes[item.function = made] = made;
        if (namesakes.size() < limits::shaderOverloads)
            declare(placeOf(node), item.function);
        else
            fail(node, tr("'%1' has more overloads than the limit of %2").arg(made->name).arg(limits::shaderOverloads));
    } else {
        mention(node, item.function);
        if (item.function->returned != signature.returned)
            fail(node, tr("'%1' was declared to return a %2").arg(signature.name, item.function->returned.name()));
    }
    if (!block)
        return item;
    // Calls that came before the body hold the same symbol, which now gets the body's names for its parameters.
    if (const auto prototype = m_prototypes.extract(item.function))
        *prototype.mapped() = std::move(signature);
    else
        fail(node, tr("'%1' is defined twice").arg(item.function->signature()));
    m_function = item.function;
    openScope();
    for (const VariableRef& parameter : parameters)
        if (!parameter->name.isEmpty())
            declare(parameter->place, parameter);
    item.statements.push_back(statement(*block));
    closeScope(*block);
    m_function = nullptr;
    return item;
}

} // namespace limn::shader
