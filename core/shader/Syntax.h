#pragma once

#include "core/shader/Lexer.h"

#include <QSet>

#include <functional>
#include <ranges>

namespace limn::shader {

/// A run of tokens with a meaning in the grammar. Names are not looked up, and any text has a tree.
struct Node {
    enum class Kind : quint8 {
        Error, ///< Tokens that fit nowhere, or none where some are missing.
        Empty, ///< A part that is left out, or a lone `;`.
        File,

        Declaration, ///< A Type and Declarators. A parameter is one too.
        Declarator,  ///< Dimensions, a Semantic and an Initializer, if it has them.
        Type,        ///< Attributes, Qualifiers, a Struct, TemplateArguments and Dimensions, if it has them.
        Qualifier,
        Attribute,        ///< HLSL's `[name(arguments)]`.
        TemplateArgument, ///< One token between HLSL's `<` and `>`.
        Dimension,        ///< Its length, or Empty.
        Semantic,
        Initializer, ///< An expression or a List.
        Struct,      ///< Declarations, and in HLSL Functions.
        Buffer,      ///< HLSL's `cbuffer` or `namespace`: its items.
        Function,    ///< A Type, a Declaration for each parameter, a Semantic and a Block, if it has them.

        Block,
        If,     ///< The condition, and one or two statements.
        For,    ///< A statement, the condition, the step and the body.
        While,  ///< The condition and the body.
        Do,     ///< The body and the condition.
        Switch, ///< The value and a Block.
        Case,   ///< Its value, or nothing for `default`.
        Return,
        Jump, ///< `break`, `continue` or `discard`.
        Evaluate,

        Name,
        Number,
        Group, ///< In parentheses.
        Prefix,
        Postfix,
        Binary, ///< The comma too.
        Assignment,
        Conditional,
        Call,   ///< What is called, then the arguments.
        Member, ///< Its token is the dot while the name is missing.
        Index,
        Cast, ///< HLSL's: a Type and the value.
        List, ///< HLSL's, in braces.
    };

    Kind kind = Kind::Error;
    int begin = 0; ///< Tokens.
    int end = 0;
    int token = -1; ///< Its name, keyword or operator.
    int height = 1;
    std::vector<Node> children;

    /// The first child of that kind, or null.
    const Node* find(Kind wanted) const;
    auto all(Kind wanted) const {
        return children | std::views::filter([wanted](const Node& child) { return child.kind == wanted; });
    }
};

/// What sets the languages' grammars apart.
struct Grammar {
    QSet<QString> qualifiers;
    /// HLSL has casts, semantics, attributes, lists in braces and `cbuffer`.
    bool isHlsl = false;
    /// The types that take arguments in angle brackets.
    QSet<QString> templates;
    /// Tells a cast from brackets. The parser knows the code's own types.
    std::function<bool(const QString&)> isType;
};

/// A tree with its tokens, among which are no comments or directives.
struct Syntax {
    std::vector<Token> tokens;
    Node root;

    /// An empty one if the node has none.
    const Token& tokenOf(const Node& node) const;
    /// That of its token, or else of its start.
    Place placeOf(const Node& node) const;
    Tokens tokensOf(const Node& node) const { return Tokens(tokens).subspan(node.begin, node.end - node.begin); }
};

Syntax parseProgram(std::vector<Token> tokens, const Grammar& grammar, Faults& faults);
/// The tokens must make one expression, which is the root.
Syntax parseExpression(std::vector<Token> tokens, const Grammar& grammar, Faults& faults);

/// One file as it is written, before macros and includes. Editing works on this.
struct FileSyntax {
    QString text;
    Syntax code;
    std::vector<Token> comments;
    std::vector<std::vector<Token>> directives; ///< Each from its `#`.
    Faults faults;                              ///< A macro may mend them.

    /// Those of code and directives, in their order.
    std::vector<Token> tokens() const;
    /// The node's characters, with the comments, directives and spaces among them. The root gives the whole file.
    QString print(const Node& node) const;
};

/// `file` is its number, for the tokens' encoded lines.
FileSyntax parseFile(const QString& text, const Grammar& grammar, int file = 0);

} // namespace limn::shader
