#pragma once

#include "core/effect/Effect.h"
#include "core/shader/Uses.h"

namespace limn {

/// The members of `Surface`, in their order.
const std::vector<shader::VariableRef>& surfaceMembers();
/// What one starts as. It is no constant where it comes from the fragment, as the normal does.
const shader::Expression& defaultOfMember(const QString& name);

/// The members that the reached code assigns to. What Limn's own includes assign counts only with `withIncludes`.
QSet<QString> assignedMembers(const Effect& effect, const shader::Program& program, const shader::Uses& reached,
                              bool withIncludes);

/// Puts the default in place of each member that is read there, but never assigned.
void foldUnassignedMembers(shader::Statement& statement, const QSet<QString>& assigned);

} // namespace limn
