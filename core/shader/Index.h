#pragma once

#include "core/shader/Symbols.h"

namespace limn::shader {

/// What a reader found at each place of the text, broken code included. Help while writing comes from this.
struct Index {
    /// A name that declares or uses a symbol.
    struct Mention {
        Place place;
        Symbol symbol;
    };
    /// A dot, and the type of what stands before it.
    struct Access {
        Place dot;
        Type type;
    };
    /// A name that can be used from its own place up to the end of its block.
    struct Local {
        Symbol symbol;
        Place from;
        Place until;
    };

    std::vector<Mention> mentions;
    std::vector<Access> accesses;
    std::vector<Local> locals;
};

} // namespace limn::shader
