#include "core/editing/CarriedFiles.h"

#include "core/editing/BroughtFiles.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {
namespace {

struct Reading {
    QStringList wanted; ///< The file, and all that it names.
    QStringList read;
};

bool textMatches(const QString& path, const QRegularExpression& pattern, const Assets& assets) {
    Diagnostics none;
    return assets.unsavedText().value(path, readShaderText(path, none).value_or(QString())).contains(pattern);
}

Reading ofImage(const QString& path, Assets& assets) {
    static const QRegularExpression heading("^(TextureImporter|fileFormatVersion):",
                                            QRegularExpression::MultilineOption);
    const LoadedImage& loaded = assets.image(path);
    Reading reading{QStringList(path) + loaded.importSettings.files};
    if (!loaded.image || !loaded.diagnostics.empty())
        return reading;
    reading.read << path;
    for (const QString& settings : loaded.importSettings.files)
        if (textMatches(settings, heading, assets))
            reading.read << settings;
    return reading;
}

Reading ofShaderText(const QString& path, Assets& assets) {
    static const QRegularExpression heading(R"(#\s*pragma\s+effect\b|\bShader\s*"[^"\n]*"[^{]*\{)");
    const ParsedEffect& parsed = assets.effect(path);
    if (parsed.effect && !parsed.diagnostics.hasErrors())
        return {parsed.effect->files, parsed.effect->files};
    if (!textMatches(path, heading, assets))
        return {parsed.files};
    // With errors, the includes of the last good version still count.
    return {parsed.files, parsed.effect ? parsed.effect->files : QStringList(path)};
}

Reading ofEffect(const QString& path, Assets& assets) {
    Reading reading = ofShaderText(path, assets);
    if (const auto effect = assets.effect(path).effect) {
        for (const Parameter& parameter : effect->parameters) {
            if (!parameter.initialSource.isString())
                continue;
            const Reading image = ofImage(parameter.initialSource.toString(), assets);
            reading.wanted += image.wanted;
            reading.read += image.read;
        }
    }
    return reading;
}

Reading ofModel(const QString& path, Assets& assets) {
    const LoadedModel& loaded = assets.model(path);
    return {loaded.files, loaded.soundFiles};
}

} // namespace

QStringList filesToCarry(const QString& path, FileKind kind, Assets& assets, Diagnostics& diagnostics) {
    const Reading reading = (kind == FileKind::Effect  ? ofEffect
                             : kind == FileKind::Model ? ofModel
                                                       : ofImage)(path, assets);
    QStringList files;
    for (const QString& file : reading.wanted) {
        const bool exists = assets.unsavedText().contains(file) || QFileInfo(file).isFile();
        if (isBuiltIn(file) || (!exists && file != path))
            continue;
        if (!exists)
            diagnostics.warning(file, 0, tr("the file is missing, and so is left out"));
        else if (reading.read.contains(file) || isUnpacked(file))
            files << file;
        else if (file != path && kind == FileKind::Effect)
            diagnostics.warning(file, 0,
                                tr("the file is left out, since %1 has errors").arg(QFileInfo(path).fileName()));
        else
            diagnostics.warning(file, 0, tr("the file's content does not match its type, so it is left out"));
    }
    return files.contains(path) ? files : QStringList();
}

QStringList filesToCarry(const NamedFiles& named, Assets& assets) {
    Diagnostics reportedWhenCopied;
    QStringList files;
    for (const auto& [path, kind] : named.asKeyValueRange())
        files += filesToCarry(path, kind, assets, reportedWhenCopied);
    return files;
}

QStringList filesOutside(const QStringList& files, const QString& owner) {
    QStringList outside;
    for (const QString& file : files) {
        const bool isInside = !owner.isEmpty() && liesBeside(file, owner);
        if (!isInside && !isBuiltIn(file) && QFileInfo(file).isFile() && broughtFolderOf(file).isEmpty())
            outside << realPath(file);
    }
    outside.sort();
    outside.removeDuplicates();
    return outside;
}

} // namespace limn
