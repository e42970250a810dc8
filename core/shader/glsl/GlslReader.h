#pragma once

#include "core/shader/Reader.h"

namespace limn::shader::glsl {

/// GLSL's types, qualifiers and expressions. Use it through Glsl.h.
class GlslReader : public Reader {
public:
    using Reader::Reader;

    Expression expression(const Node& node) override;

protected:
    // GlslReader.cpp
    std::optional<Type> builtInType(const Node& node) override;
    void qualify(Variable& variable, const Node& type, Context context) override;
    Expression converted(Expression value, const Type& type) override;
    Expression initialValue(const Node& node, Type& type) override;
    void readItem(const Node& node, Context context, std::vector<Statement>& output) override;
    QString suggestionFor(const QString& name) const override;

private:
    // ReadOperators.cpp
    Expression name(const Node& node);
    Expression number(const Node& node);
    Expression unary(const Node& node);
    Expression binary(const Node& node);
    Expression operate(const Node& node, const QString& text, Expression left, Expression right);
    Expression assignment(const Node& node);
    Expression conditional(const Node& node);
    Expression member(const Node& node);
    Expression index(const Node& node);

    // ReadCalls.cpp
    Expression call(const Node& node);
    Expression callFunction(const Node& name, std::vector<Expression> arguments);
    Expression construct(const Node& node, Type type, std::vector<Expression> arguments);
    Expression constructPlain(const Node& node, const Type& type, std::vector<Expression> arguments);
};

} // namespace limn::shader::glsl
