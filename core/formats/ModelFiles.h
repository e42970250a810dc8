#pragma once

#include "core/formats/Importer.h"

#include <assimp/IOSystem.hpp>

namespace limn {

/// Lets Assimp see files as people save them: with a byte-order mark, and named with `\` or in another letter case.
class ModelFiles : public Assimp::IOSystem {
public:
    /// `bytes` stands in for the model's own file. Other files are noted in `imported`.
    ModelFiles(QString path, QByteArray bytes, Imported& imported, const ImportObserver& observer);

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

    /// Those that were asked for in vain.
    const QStringList& missing() const { return m_missing; }

private:
    QString locate(const char* name) const;

    QString m_path;
    QByteArray m_bytes;
    Imported& m_imported;
    const ImportObserver& m_observer;
    QStringList m_missing;
};

/// Text comes as Assimp needs it: in UTF-8 without a byte-order mark.
std::optional<QByteArray> readModelBytes(const QString& path, Diagnostics& diagnostics);
/// A file that a model names: at its path, or else by its base name beside the model or in a textures folder there.
QString findBesideModel(const QString& modelPath, const QString& written);

} // namespace limn
