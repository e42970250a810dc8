#pragma once

#include "core/dialects/shaderlab/Numbers.h"

namespace limn::unity {

// Unity's compiler takes much from the days of Cg that glslang refuses or misreads. These rewrite preprocessed HLSL,
// and keep every token on its line.

/// Spells out what glslang would misread, or never accepts.
QString modernised(QString code, Constants constants);
/// glslang crashes on a global that has two types. An include's gives way to the user's; else this throws a Failure.
QString withGlobalsOfOneType(const QString& text);
/// Answers a complaint of glslang's that Unity would not make. For any other, the code stays as it is.
QString repaired(const QString& code, int line, const QString& complaint);

/// Leads the names of functions that own the calls in a global's initialiser. Nothing calls them, so glslang must be
/// told to keep what they reach.
inline constexpr QLatin1String initialiserMark("limnInitialiser");

} // namespace limn::unity
