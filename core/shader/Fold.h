#pragma once

#include "core/shader/Tree.h"

namespace limn::shader {

/// Drops the branches that constant conditions rule out, so that what only they use is no longer reached.
void foldBranches(Statement& statement);

} // namespace limn::shader
