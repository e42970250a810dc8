#pragma once

namespace limn {

/// A spot and a directional lamp shine along their own -z.
enum class LampType { Point, Spot, Directional };

} // namespace limn
