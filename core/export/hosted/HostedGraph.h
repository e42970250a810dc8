#pragma once

#include "core/graph/Graph.h"

namespace limn {

/// A stack's graph as a game's engine runs it: over a picture that the engine has drawn, with one colour output a
/// pass, and for whatever targets the game chooses.
struct HostedGraph : Graph {
    /// What a pass does beyond what its `GraphPass` says.
    struct Job {
        Features output;        ///< Ids or Normals, if its colour is one of those.
        bool ofSolids = false;  ///< It draws all of a surface that is in the depth, its shells too.
        bool ofTheGame = false; ///< It draws only what the game's engine has drawn too.
    };

    std::vector<Job> jobs; ///< For each pass.
};

/// `fixed` answers the facts that no game can change. The tests of those are gone from the result.
HostedGraph hostedGraph(Stack stack, const std::map<Fact, bool>& fixed);

} // namespace limn
