#pragma once

#include "core/base/TextEdit.h"
#include "core/shader/Symbols.h"
#include "core/shader/Syntax.h"

namespace limn {

/// A function of a built-in include whose comment gives it a `@group`.
struct LibraryFunction {
    QString include; ///< As `#include` spells it.
    shader::FunctionRef function;
};

/// By include, and then in the order of its text.
const std::vector<LibraryFunction>& libraryFunctions();
/// As `#include` spells them, sorted.
const QStringList& builtInIncludes();

/// Adds `#include "include"` where a person would: after the file's includes, or else after its description.
TextEdit editToInclude(const shader::FileSyntax& file, const QString& include);

} // namespace limn
