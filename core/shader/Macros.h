#pragma once

#include "core/shader/Lexer.h"

#include <QHash>
#include <QSet>
#include <QStringList>

#include <memory>

namespace limn::shader {

struct Macro {
    QString name;
    Place place;
    bool takesArguments = false;
    QStringList parameters; ///< A last one called `__VA_ARGS__` takes all further arguments.
    std::vector<Token> body;
};

using Macros = QHash<QString, std::shared_ptr<const Macro>>;

/// Reads what follows `#define`. Null after a fault.
std::shared_ptr<const Macro> readMacro(Tokens definition, int line, Faults& faults);

/// What expanding macros has come to so far, over all of a program's files.
struct Expansion {
    Macros macros;
    /// Limn's language leaves a name after a dot alone, so that a macro `depth` does not spoil `f.depth`.
    bool expandsMembers = true;
    qsizetype spent = 0; ///< Tokens, against the limit.

    bool isSpent() const;
    /// Appends the tokens to `output` with their macros written out, as C does. In a condition, `defined` keeps its
    /// operand.
    void expand(Tokens input, std::vector<Token>& output, Faults& faults, bool isCondition = false);
};

} // namespace limn::shader
