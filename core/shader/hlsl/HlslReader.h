#pragma once

#include "core/shader/Reader.h"
#include "core/shader/hlsl/Rules.h"

#include <unordered_set>

namespace limn::shader::hlsl {

/// Reads a syntax from `parse`. Its caller then builds on what was read, by the same rules, and takes out a program for
/// each entry point. A function that is `extern` and has no body is the host's.
class HlslReader : public Reader {
public:
    /// The first argument of an attribute such as `[maxvertexcount(3)]`.
    struct Attribute {
        double number = 0;
        QString text;
    };
    /// The output of a geometry program. Its caller gives `append` a body.
    struct Stream {
        Type type;
        int corners = 0; ///< Of a point, a line or a triangle.
        FunctionRef append;
    };

    /// Whether an undeclared name may belong to a library that Limn has only part of. It is then a fault only once it
    /// is reached.
    using MayBeInLibrary = std::function<bool(const QString&)>;

    HlslReader(const Syntax& syntax, Faults& faults, MayBeInLibrary mayBeInLibrary = {});

    // HlslReader.cpp
    void readAll();
    Rules& rules() { return m_rules; }
    /// The last of that name that has a body, or null.
    FunctionRef function(const QString& name) const;
    /// The global of that name, which is declared if there is none.
    VariableRef uniform(const QString& name, const Type& type);
    std::optional<Attribute> attribute(const FunctionRef& function, const QString& name) const;
    const Stream* streamOf(const Type& type) const;
    /// The globals and functions that it reaches, globals in the order written. It has no items for structs, and a
    /// global's initializer need not be constant.
    Program reachedFrom(const FunctionRef& root);
    void warn(int line, const QString& text);
    /// With the undeclared names in functions that no root has reached.
    std::vector<Fault> warnings() const;

    // ReadCalls.cpp
    /// The overload that fits best, with its default arguments. An Error, with a fault, if none does.
    Expression call(const Place& place, const QString& name, Expressions arguments);

    // ReadExpressions.cpp
    Expression expression(const Node& node) override;
    Expression converted(Expression value, const Type& type) override;

protected:
    // ReadTypes.cpp
    std::optional<Type> builtInType(const Node& node) override;
    void qualify(Variable& variable, const Node& type, Context context) override;
    Type structureOf(const Node& node, std::vector<Statement>& output) override;
    QString suggestionFor(const QString& name) const override;

    // ReadItems.cpp
    void readItem(const Node& node, Context context, std::vector<Statement>& output) override;
    void readVariable(Variable variable, const Node& declarator, std::vector<Statement>& output) override;
    void readFunction(const Node& node, std::vector<Statement>& output) override;
    Statement statement(const Node& node) override;

    // ReadExpressions.cpp
    Expression initialValue(const Node& node, Type& type) override;

private:
    struct UnknownName {
        const Node* name = nullptr;
        QString text; ///< With `%1` for the name.
    };
    /// What the tree's Function lacks.
    struct FunctionInfo {
        std::shared_ptr<Function> function;
        const Node* node = nullptr;
        std::shared_ptr<Scope> scope; ///< Around its body.
        Type owner;                   ///< Of a method.
        bool takesObject = false;     ///< As its first parameter.
        bool isRead = false;
        Expressions defaults; ///< Of its last parameters.
        QHash<QString, Attribute> attributes;
        UnknownName unknownName; ///< The first in it, until that is reported.
    };

    /// The innermost of this sort. A type, a variable and a function may share a name.
    template <class Reference>
    Reference lookUp(const QString& name) const {
        for (const Scope* scope = m_scope.get(); scope; scope = scope->outer().get())
            if (const auto found = scope->own().constFind(name); found != scope->own().cend())
                for (const Symbol& symbol : *found | std::views::reverse)
                    if (const auto* wanted = std::get_if<Reference>(&symbol))
                        return *wanted;
        return nullptr;
    }

    // HlslReader.cpp
    /// Returns an Error.
    Expression failOnceReached(const Node& node, const QString& text);

    // ReadTypes.cpp
    bool hasQualifier(const Node& type, const char* qualifier) const;
    std::optional<Type> typeCalled(const QString& name) const;
    Type instanceOf(const Node& node);
    Type streamType(const QString& name, const Type& vertex);
    Type bufferType(const Type& element);
    Type textureType(const Type& base, const Type& texel);
    void inherit(const Node& node, Structure& structure);

    // ReadItems.cpp
    void readNamespace(const Node& node);
    void declareVariable(const VariableRef& variable);
    FunctionInfo& declareFunction(const Node& node, const Type& owner);
    void readSignatureExtras(const Node& node, FunctionInfo& info);
    void readBody(FunctionInfo& info);
    Statement forLoop(const Node& node);

    // ReadExpressions.cpp
    /// Reports `text` if `made` is an Error.
    Expression checked(Expression made, const Place& place, const std::function<QString()>& text);
    bool checkTarget(const Expression& target, bool mayBeCells);
    Expression name(const Node& node);
    Expression number(const Node& node);
    Expression unary(const Node& node);
    Expression binary(const Node& node);
    Expression conditional(const Node& node);
    Expression member(const Node& node);
    Expression index(const Node& node);
    Expression cast(const Node& node);
    void appendListed(const Node& node, Expressions& values);

    // ReadCalls.cpp
    Expression callAt(const Node& node);
    Expression construct(const Node& node, const Type& type, Expressions arguments);
    Expression callMethod(const Place& place, const QString& name, Expression object, Expressions arguments);
    /// With the sum of its arguments' distances. Null if none takes them.
    std::pair<FunctionRef, int> closest(const std::vector<FunctionRef>& candidates, const Expressions& arguments) const;
    Expression callChosen(const Place& place, const FunctionRef& function, Expressions arguments);
    /// Those of its bases too.
    std::vector<FunctionRef> methodsOf(const Type& type, const QString& name) const;
    Expression callOneOf(const Place& place, const QString& name, const std::vector<FunctionRef>& candidates,
                         Expressions arguments);

    /// What the tree's Structure lacks.
    struct StructInfo {
        int depth = 1; ///< Of the structs within it.
        Type base;
        Type texel; ///< Of a texture that names one.
        QHash<QString, std::vector<FunctionRef>> methods;
    };

    Rules m_rules;
    MayBeInLibrary m_mayBeInLibrary;
    std::optional<UnknownName> m_unknownName; ///< While a function is being read.
    std::vector<Fault> m_warnings;
    std::vector<Type> m_buffers;
    std::unordered_map<const Function*, FunctionInfo> m_functionInfos;
    std::unordered_map<StructureRef, StructInfo> m_structInfos;
    QHash<QString, Type> m_textures;
    std::vector<Stream> m_streams;
    std::unordered_set<VariableRef> m_counters; ///< Of loops, which may be declared again.
    const FunctionInfo* m_inside = nullptr;
    bool m_startsLoop = false;
    const Node* m_skipped = nullptr; ///< The start of a loop, which has been read before it.
    QHash<QString, std::vector<std::pair<QString, Symbol>>> m_namespaces;
    QHash<const void*, size_t> m_definitions; ///< Places among the rules' items.
    size_t m_indexed = 0;
};

} // namespace limn::shader::hlsl
