#pragma once

#include <QHash>
#include <QStringList>

namespace limn::unity {

/// Finds a Unity project's files through the GUIDs in their `.meta` files. It reads a folder only once it must.
class GuidIndex {
public:
    /// For the references in this file.
    explicit GuidIndex(const QString& file);

    /// Empty if there is none.
    QString fileWith(const QString& guid);

private:
    QHash<QString, QString> m_files;
    QStringList m_unsearched; ///< The folders that those do not cover yet.
};

} // namespace limn::unity
