#pragma once

#include <QTemporaryDir>

namespace limn::test {

/// A scratch folder that goes when the test does.
class Folder {
public:
    QString path(const QString& name = {}) const { return name.isEmpty() ? m_dir.path() : m_dir.filePath(name); }
    /// Makes the folders on the way, and returns the file's path.
    QString write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;

private:
    QTemporaryDir m_dir;
};

} // namespace limn::test
