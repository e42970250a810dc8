#pragma once

#include <QString>

namespace limn::unity {

/// Rewrites preprocessed HLSL where glslang would work out another number than Unity's compiler does.
QString withUnitysArithmetic(const QString& code);

} // namespace limn::unity
