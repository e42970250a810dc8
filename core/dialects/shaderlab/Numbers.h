#pragma once

#include <QString>

namespace limn::unity {

/// glslang folds some constants wrongly, so they are best hidden from it. An array's size or a default argument needs
/// them.
enum class Constants { Unfolded, Kept };

/// Rewrites preprocessed HLSL where glslang would work out another number than Unity's compiler does.
QString withUnitysArithmetic(const QString& code, Constants constants);

} // namespace limn::unity
