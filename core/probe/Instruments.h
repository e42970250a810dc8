#pragma once

#include "core/probe/Instrument.h"
#include "core/stage/Stage.h"

#include <list>

namespace limn {

/// Keeps the latest instrumented effects, so that a slider or another pixel compiles nothing.
class Instruments {
public:
    /// A stage made ready for some questions.
    struct Prepared {
        std::optional<Stage> copy; ///< Set if a watch needs more than its pass does.
        std::vector<Diagnostics> ofWatches;
        bool readsAround = false;
    };

    Prepared prepare(const Stage& stage, const Questions& questions);
    /// Of an effect of a prepared stage.
    std::shared_ptr<const Instrumented> of(const std::shared_ptr<const Effect>& effect, Questions questions);

private:
    struct Entry {
        std::shared_ptr<const Effect> effect;
        Questions questions;
        std::shared_ptr<const Instrumented> made;
    };

    std::list<Entry> m_entries; ///< The latest first.
};

} // namespace limn
