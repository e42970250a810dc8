#pragma once

#include "core/probe/Probe.h"

namespace limn {

/// What to show beside a line of code.
struct LineValues {
    struct Entry {
        QString text;
        std::optional<glm::vec4> color; ///< Linear.
    };

    int runs = 0; ///< How often the pixel came by.
    int run = 0;  ///< The one that is shown, from 0.
    std::vector<Entry> entries;
};

/// One of the times that a line ran.
struct Moment {
    int line = 0;
    int run = 0;
};

/// By line, for each of the file's that holds a statement. A line that ran more than once shows the run that goes
/// with the moment: the next one if it is below the moment's line, else the last one up to it.
std::map<int, LineValues> listingOf(const Visit& visit, const QString& file, const Moment& moment = {});

} // namespace limn
