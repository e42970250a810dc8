#pragma once

#include "core/formats/Import.h"

#include <assimp/IOSystem.hpp>

namespace limn {

/// Lets Assimp see files as people save them: with a byte-order mark, and named with `\` or in another letter case.
class ModelFiles : public Assimp::IOSystem {
public:
    /// `bytes` is used instead of the model's own file.
    ModelFiles(QByteArray bytes, Import& import) : m_bytes(std::move(bytes)), m_import(import) {}

    bool Exists(const char* name) const override;
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* stream) override;

private:
    QString locate(const char* name) const;

    QByteArray m_bytes;
    Import& m_import;
    bool m_missedOne = false;
};

/// Text as Assimp needs it: in UTF-8 without a byte-order mark. Other files stay as they are.
QByteArray tidied(QByteArray bytes, const QString& path);

} // namespace limn
