#pragma once

#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

using SharedTokens = std::shared_ptr<const std::vector<Token>>;

/// Among a surface shader's words, it asks for the pass that adds one lamp.
inline const QString lampPassOption = QStringLiteral("limn:lamp");
/// Defined in a pass that adds one lamp.
inline const QString lampPassMacro = QStringLiteral("UNITY_PASS_FORWARDADD");

/// A pass's code with what its pragmas say: all that a variant is made from.
struct Hlsl {
    int line = 0;
    SharedTokens code;
    QStringList files;                     ///< By the numbers in encoded lines.
    QHash<QString, SharedTokens> included; ///< By their paths.
    QHash<QString, QString> entries;       ///< Functions, by the pragmas that name them, such as `vertex`.
    QStringList surface;                   ///< The words after `#pragma surface`.
    std::vector<QStringList> keywordSets;  ///< One of each is defined. `_` stands for none.
    QStringList defines;                   ///< Those of every variant.
};

/// `code` is the pass's own, or what replaces its fixed-function commands. It reads the files that some choice of
/// keywords includes.
Hlsl gatherHlsl(std::vector<Token> code, int line, const Sources& sources);

/// A program that does what the commands describe.
std::vector<Token> fixedFunctionCode(const PassSyntax& pass, const Sources& sources);

} // namespace limn::unity
