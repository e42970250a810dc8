#pragma once

#include <QStringList>

// What Limn has in place of Unity's own includes, and of the keywords that its pipeline sets.

namespace limn::unity {

/// Whether the include is a file of URP, of HDRP, or of the package that they share.
bool isOfPipelinePackage(const QString& written);
/// The files of shaders/unity/include that stand in for one of Unity's, each after those that it needs. Empty if there
/// are none.
QStringList standInsFor(const QString& written);
/// Why an include that is neither on the disk nor has a stand-in cannot be had.
QString missingInclude(const QString& written);
/// The keyword of this set that URP turns on here, or `_` for none. Empty if the set is not URP's to switch.
QString pipelineChoice(const QStringList& keywords);

} // namespace limn::unity
