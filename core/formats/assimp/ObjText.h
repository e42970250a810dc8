#pragma once

#include "core/formats/Import.h"

namespace limn {

/// What an OBJ says of materials, and on which lines.
struct ObjMaterials {
    std::vector<std::pair<QByteArray, int>> libraries; ///< The text after each `mtllib`.
    std::map<QByteArray, int> firstUses;               ///< By name.
};

/// The OBJ in the one spelling that Assimp reads rightly, and without its libraries. Faults are reported with their
/// line, which Assimp cannot do.
QByteArray plainObj(const QByteArray& text, ObjMaterials& materials, Import& import);

} // namespace limn
