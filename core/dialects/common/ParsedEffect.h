#pragma once

#include "core/dialects/common/SourceText.h"
#include "core/effect/Effect.h"

namespace limn {

struct ParsedEffect {
    std::shared_ptr<const Effect> effect; ///< Null after an error.
    QStringList files;                    ///< All that were read or looked for, also after an error.
    Diagnostics diagnostics;
};

} // namespace limn
