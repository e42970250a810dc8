#pragma once

#include "core/base/Limits.h"
#include "core/dialects/shaderlab/Syntax.h"

namespace limn::unity {

/// Code that Limn adds is numbered from here, above the lines of any file.
constexpr int firstOwnLine = limits::shaderFiles * linesPerFile + 1;

/// Among a surface shader's words, it asks for the pass that adds one lamp.
inline const QString lampPassOption = QStringLiteral("limn:lamp");

/// A pass's code, with its includes in place and its pragmas taken out.
struct Hlsl {
    int line = 0;
    QString text;
    QString vertex, geometry, fragment;   ///< The entry points.
    QStringList surface;                  ///< The words after `#pragma surface`.
    std::vector<QStringList> keywordSets; ///< One of each is defined. `_` stands for none.
};

/// `code` is the pass's own, or what stands in for its fixed-function commands.
Hlsl gatherHlsl(const std::vector<Token>& code, int line, const Sources& sources);

/// A program that does what the commands describe.
std::vector<Token> fixedFunctionCode(const PassSyntax& pass, const Sources& sources);

/// The entry points `limnVertex` and `limnFragment` round a surface shader. `code` is preprocessed.
/// Returns nothing, and sets `problem`, if it lacks a part.
QString surfaceCode(const QString& code, const QStringList& words, QString& problem);

} // namespace limn::unity
