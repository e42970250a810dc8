#pragma once

#include "core/export/hosted/CrossCompiler.h"

namespace limn {

/// The programs of one export, each translated once.
class HostedPrograms {
public:
    HostedPrograms(HostLanguage language, int lamps, Diagnostics& diagnostics)
        : m_language(language), m_lamps(lamps), m_diagnostics(diagnostics) {}

    /// Its place in `list`, or -1 after a diagnostic.
    int add(const Recipe& recipe);

    std::vector<HostedProgram> list;

private:
    int translate(Recipe recipe);

    HostLanguage m_language;
    int m_lamps;
    Diagnostics& m_diagnostics;
    std::map<Recipe, int> m_places;
};

} // namespace limn
