#pragma once

#include "core/shader/Index.h"
#include "core/shader/Syntax.h"
#include "core/shader/Tree.h"

#include <map>

namespace limn::shader {

/// `//` comments by their encoded lines.
using Comments = std::map<int, Token>;

/// Adds those of a file.
void addComments(const FileSyntax& file, Comments& comments);

/// What code is read against.
struct ReaderContext {
    std::shared_ptr<const Scope> scope; ///< The names that it can use without declaring them.
    const Comments* comments = nullptr;
    Origin origin = Origin::Own; ///< Of what it declares.
    Index* index = nullptr;      ///< Filled if it is given.
    /// A sentence, led by a space, that says where an undeclared name is declared. It may be empty.
    std::function<QString(const QString&)> whereToFind;
};

/// Makes a program of a syntax: what the languages of the C family share. A subclass knows one language's types and
/// expressions. What is at fault becomes an Error, and reading goes on.
class Reader {
public:
    Reader(const Syntax& syntax, const ReaderContext& context, Faults& faults);
    virtual ~Reader() = default;
    Q_DISABLE_COPY_MOVE(Reader)

    Program program();
    virtual Expression expression(const Node& node) = 0;

protected:
    enum class Context { Global, Local, Parameter, Field };

    /// Of the language's own types. `node` is a Type, or the Name of a constructor.
    virtual std::optional<Type> builtInType(const Node& node) = 0;
    /// Sets what the qualifiers of a Type node mean. A Constant that gets no constant value becomes only read-only.
    virtual void qualify(Variable& variable, const Node& type, Context context) = 0;
    /// As an assignment converts it. An Error, with a fault, if it cannot.
    virtual Expression converted(Expression value, const Type& type) = 0;
    /// Also gives its length to an array that has none yet.
    virtual Expression initialValue(const Node& node, Type& type) = 0;
    /// Appends what a Declaration, a Function or any other item declares.
    virtual void readItem(const Node& node, Context context, std::vector<Statement>& output);
    /// Appends one variable's declaration.
    virtual void readVariable(Variable variable, const Node& declarator, std::vector<Statement>& output);
    virtual void readFunction(const Node& node, std::vector<Statement>& output);
    /// Adds a struct's Declaration or other member.
    virtual void readMember(const Node& node, Structure& structure, std::vector<Statement>& output);
    /// Of a Struct node, whose statement it appends.
    virtual Type structureOf(const Node& node, std::vector<Statement>& output);
    /// What the author may have meant by an undeclared name, as a sentence led by a space.
    virtual QString suggestionFor(const QString& name) const;

    // Reader.cpp
    const QString& textOf(const Node& node) const { return m_syntax.tokenOf(node).text; }
    Place placeOf(const Node& node) const { return m_syntax.placeOf(node); }
    /// Returns an Error.
    Expression fail(const Place& place, const QString& text);
    Expression fail(const Node& node, const QString& text) { return fail(placeOf(node), text); }
    Expression failUnknown(const Node& node, const QString& text);
    void mention(const Node& node, const Symbol& symbol);
    /// Adds it to the present scope, unless that has its name.
    void declare(const Place& place, const Symbol& symbol);
    void openScope();
    /// `last` is the node with which it ends.
    void closeScope(const Node& last);
    /// The comment that ends the line, and those on the lines straight above it.
    QString remarkOn(int line) const;
    QString commentAbove(int line) const;
    /// The variable of a Name node.
    Expression variableAt(const Node& node);
    /// The field that a Member node names.
    Expression fieldAt(const Node& node, Expression structure);
    /// Checks a constant index against the length.
    Expression elementAt(const Node& node, Expression indexed, Expression at);
    /// False, with a fault, unless it can be assigned to.
    bool checkAssignable(const Expression& target);

    // ReadDeclarations.cpp
    /// The language's or the code's own, if the node's token names one.
    std::optional<Type> typeNamed(const Node& node);
    /// Of a Type node. A struct that it defines is appended.
    Type typeOf(const Node& node, std::vector<Statement>& output);
    Type withDimensions(Type type, const Node& node);
    /// 0 for an Empty node, or after a fault 1.
    int lengthOf(const Node& node);
    /// With its name, type and qualifiers. `declarator` is null for a parameter that has no name.
    Variable variableOf(const Type& type, const Node& typeNode, const Node* declarator, Context context);
    bool checkStorable(const Variable& variable);
    /// The signature of a Function node.
    Function signatureOf(const Node& node, std::vector<Statement>& output);
    /// Declares it, or finds its prototype, and reads its body if the node has one.
    Statement defineFunction(const Node& node, Function signature);

    // ReadStatements.cpp
    virtual Statement statement(const Node& node);

    const Syntax& m_syntax;
    ReaderContext m_context;
    Faults& m_faults;
    std::shared_ptr<Scope> m_scope;
    FunctionRef m_function; ///< The one that is being read.

private:
    Statement blockOf(const Node& node);
    /// A Block, with or without braces.
    Statement body(const Node& node);
    Expression condition(const Node& node);
    Statement branch(const Node& node);
    Statement loop(const Node& node);
    Statement switchStatement(const Node& node);
    Statement label(const Node& node);
    Statement jump(const Node& node);
    Statement returning(const Node& node);
    Statement simple(const Node& node);

    std::map<FunctionRef, std::shared_ptr<Function>> m_prototypes; ///< Those that have no body yet.
    int m_loops = 0;
    std::vector<Type> m_switches; ///< The type of each that is open.
};

} // namespace limn::shader
