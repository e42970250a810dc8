#pragma once

#include "core/shader/Tree.h"

#include <QSet>

#include <functional>

namespace limn::shader::hlsl {

/// The number of a global texture or sampler. A texture's lowest seven bits are 0, and a sampler has no others.
using HandleOf = std::function<int(const Variable&)>;

/// The functions that the root reaches, itself first, with a copy for each set of textures that one is called with.
/// Each call of the host's `limnImage...` then has a literal for its image.
std::vector<Statement> withKnownHandles(const Program& program, const FunctionRef& root, const HandleOf& handleOf,
                                        Faults& faults);
/// Whether it is such a call.
bool readsImage(const Expression& expression);

/// Those that the program assigns to, in whole or in part.
QSet<const Variable*> writtenIn(const Program& program);

} // namespace limn::shader::hlsl
