#pragma once

#include "core/base/TextEdit.h"
#include "core/editing/help/CodeModel.h"
#include "core/effect/Effect.h"
#include "core/project/Project.h"

namespace limn {

/// A parameter's two names. The project's values follow whichever of them its effect has.
struct ParameterRename {
    QString effect;
    QString from;
    QString to;
};

struct Renaming {
    QString refusal;                            ///< Why it cannot be done, or empty.
    QMap<QString, std::vector<TextEdit>> edits; ///< By file.
    std::vector<ParameterRename> parameters;
};

/// Gives what the name at that offset stands for another name, in every effect that is in use. It is refused if any
/// name would then mean something else.
Renaming planRenaming(const CodeContext& context, int offset, const QString& name);
/// Opens each file that changes, and edits it as one undo step.
bool applyRenaming(const Renaming& renaming, Workspace& workspace, Diagnostics& problems);

/// Moves the values and keys of the effect's entries from one of the two names to the other, if only that is a
/// parameter.
void carryValues(Project& project, const ParameterRename& rename, const Effect& effect);

} // namespace limn
