#pragma once

#include "core/shader/Macros.h"

#include <functional>

namespace limn::shader {

/// Macros and conditions, as in C. It can be copied, to go on from the same state in several ways.
class Preprocessor {
public:
    /// Gets each directive that is not a definition, a condition or `#error`, from its `#`, and whether the conditions
    /// around it hold. For an include it calls `run` again. False if it does not know the directive.
    using Host = std::function<bool(Preprocessor&, Tokens directive, bool isActive)>;

    void define(const QString& name, const QString& value = "1");
    /// Appends one file's tokens to the output. They hold no comments, and carry encoded lines.
    void run(Tokens file, const Host& host, Faults& faults);

    Expansion expansion;
    std::vector<Token> output;
    QSet<QString> testedNames;                     ///< Those that conditions have asked about.
    std::vector<std::pair<int, int>> skippedLines; ///< Between each two, a condition has left all out.
};

} // namespace limn::shader
