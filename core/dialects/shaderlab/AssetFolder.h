#pragma once

#include <QStringList>

namespace limn::unity {

/// The folder named Assets that holds the file, or else the file's own.
QString assetFolder(const QString& file);
/// Where the file's references may lead, the likeliest first: its asset folder, then its Unity project's other ones.
QStringList projectFolders(const QString& file);
/// The file behind `Packages/NAME/...`, in the project or the package that holds `from`. Empty if there is none.
QString fileOfPackage(const QString& written, const QString& from);
/// Sorted, from all folders below too.
QStringList filesBelow(const QString& folder, const QStringList& patterns);
/// The path of Limn's version of a shader that is built into Unity, by its name there. Empty if there is none.
QString standInShader(const QString& name);

} // namespace limn::unity
