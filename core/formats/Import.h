#pragma once

#include "core/base/Files.h"
#include "core/base/Names.h"
#include "core/formats/Imported.h"

#include <map>

namespace limn {

/// One model while it is read: what the reader of every format needs.
class Import {
public:
    Import(QString path, const ImportObserver& observer, Imported& out)
        : path(std::move(path)), observer(observer), model(out.model), diagnostics(out.diagnostics), m_files(out.files),
          m_soundFiles(out.soundFiles) {}

    void warn(const QString& text, int line = 0) { diagnostics.warning(path, line, text); }
    void fail(const QString& text, int line = 0) { diagnostics.error(path, line, text); }
    bool failed() const { return diagnostics.hasErrors(); }
    /// Fails if they are more than the limit.
    bool allowsTriangles(qint64 count);

    /// A file that `namedIn` names: at its path, or else by its base name beside that file or the model, or in a
    /// textures folder there.
    QString locate(const QString& written, const QString& namedIn = {});
    /// The bytes of a file that the model uses. Nothing is reported.
    std::optional<QByteArray> read(const QString& file);
    /// The file has proved to be what the model names it as, and so may be copied with the model.
    void vouchFor(const QString& file) { m_soundFiles << file; }
    /// Any bytes pass for a buffer, so a model could name a private file as one. It must lie beside it, or be a `.bin`.
    bool mayBeBuffer(const QString& file) const;

    /// Among the model's images. -1, with a warning, if the file is missing.
    int imageFile(const QString& written, ModelImage::Content content = {}, const QString& namedIn = {}, int line = 0);
    /// `key` is the same for the same image.
    int embeddedImage(const QString& key, const std::function<QByteArray()>& bytes, ModelImage::Content content = {});

    /// The node's index, or -1 after an error. `depth` is 0 at the top.
    int addNode(ModelNode node, int depth);

    const QString path;
    const ImportObserver& observer;
    Model& model;
    Diagnostics& diagnostics;

private:
    QStringList& m_files;
    QStringList& m_soundFiles;
    PathResolver m_paths;
    std::map<std::pair<QString, ModelImage::Content>, int> m_images;
};

/// In UTF-8, without a byte-order mark.
QByteArray asUtf8(const QByteArray& text);

} // namespace limn
