#pragma once

#include "core/formats/assimp/FbxPivots.h"

#include <optional>

namespace limn {

bool isBinaryFbx(const QByteArray& bytes);

/// Takes the pivots out of a text or binary FBX, so that Assimp sees only positions, rotations and scales.
///
/// Assimp either drops a pivoted node's keys, or spreads the node over helpers whose keys repeat its pre-rotation and
/// zero each axis that has no curve. So each such property is renamed in place, to a name that holds its node's index
/// in the result. Assimp does not know that name, and hands it on in the node's metadata.
std::vector<FbxPivots> takePivots(QByteArray& bytes);

/// The index that a key of a node's metadata holds, if it is one of those names.
std::optional<size_t> pivotsIndex(QByteArrayView key);

} // namespace limn
