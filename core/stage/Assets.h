#pragma once

#include "core/dialects/EffectParser.h"
#include "core/formats/ModelLoader.h"
#include "core/formats/unity/ImportSettings.h"
#include "core/scene/MeshVariants.h"
#include "core/scene/Panorama.h"
#include "core/stage/DerivedTextures.h"

#include <QFuture>
#include <QSet>

namespace limn {

class EffectCache;

struct LoadedImage {
    std::shared_ptr<const Image> image;
    std::shared_ptr<const Panorama> panorama; ///< Made when first asked for.
    Diagnostics diagnostics;
    unity::ImportSettings importSettings; ///< See `Effect::readsImportSettings`.
};

/// The files that projects use, each read once and again when it changes. After a failed reload an asset keeps its
/// last good content beside the new errors. A returned reference holds until the next reload or `keepOnly`.
class Assets : public QObject {
    Q_OBJECT

public:
    /// Finds the errors that only a driver can.
    using EffectCheck = std::function<Diagnostics(const std::shared_ptr<const Effect>&)>;
    struct Progress {
        QString path;
        int percent = 0;
    };

    Assets();
    ~Assets() override;

    /// Whether slow work runs on other threads and announces itself with `changed`, or is waited for (the default).
    void setInBackground(bool on) { m_inBackground = on; }
    void setEffectCheck(EffectCheck check);

    const ParsedEffect& effect(const QString& path);
    /// By a project's `effect`: a built-in id or a path. Null if it is unknown, or has never been read without errors.
    std::shared_ptr<const Effect> effectNamed(const QString& reference);
    /// Has neither a model nor errors while the first load runs.
    const LoadedModel& model(const QString& path);
    const LoadedImage& image(const QString& path);
    const LoadedImage& panorama(const QString& path);
    /// Starts to decode images that are about to be asked for, several at a time.
    void readAhead(const QStringList& images);
    EffectCache& effects() { return *m_effects; }
    MeshVariants& meshVariants() { return m_meshVariants; }
    DerivedTextures& derivedTextures() { return m_derivedTextures; }

    /// Reads again whatever uses one of these files.
    void reload(const QStringList& files);
    /// Text that is used instead of a shader file, or nothing to go back to the file.
    void setUnsavedText(const QString& path, const std::optional<QString>& text);
    const QHash<QString, QString>& unsavedText() const;
    /// Forgets every asset but the built-in ones and those whose own file is listed.
    void keepOnly(const QSet<QString>& paths);

    std::vector<Progress> loading() const;
    void cancelLoading();

signals:
    void changed();
    void loadingStarted();

private:
    struct ModelEntry {
        LoadedModel loaded;
        std::shared_ptr<WorkControl> control; ///< Set while a load runs.
    };

    void readImage(const QString& path);
    void readModel(const QString& path);
    void finishModel(const QString& path, LoadedModel loaded);

    bool m_inBackground = false;
    std::unique_ptr<EffectCache> m_effects;
    std::map<QString, ModelEntry> m_models;
    std::map<QString, LoadedImage> m_images;
    QHash<QString, QFuture<LoadedImage>> m_imagesAhead;
    MeshVariants m_meshVariants;
    DerivedTextures m_derivedTextures;
};

} // namespace limn
