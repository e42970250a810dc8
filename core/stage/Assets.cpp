#include "core/stage/Assets.h"

#include "core/base/Background.h"
#include "core/base/Files.h"
#include "core/base/ImageWorker.h"
#include "core/base/Library.h"
#include "core/scene/BuiltInPanoramas.h"
#include "core/stage/EffectCache.h"

#include <mutex>

namespace limn {
namespace {

/// Made once, since the viewport, the thumbnails and the previews all want the same few.
std::shared_ptr<const Panorama> generatedPanorama(const QString& name) {
    static std::mutex mutex;
    static QHash<QString, std::shared_ptr<const Panorama>> made;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const Panorama>& panorama = made[name];
    if (!panorama)
        panorama = std::make_shared<const Panorama>(filterPanorama(generatePanorama(name)));
    return panorama;
}

LoadedImage decoded(const QString& path) {
    LoadedImage loaded;
    try {
        loaded.image = loadImage(path, loaded.diagnostics);
    } catch (const std::bad_alloc&) {
        loaded.diagnostics.error(path, 0, tr("the image needs more memory than there is"));
    }
    return loaded;
}

} // namespace

Assets::Assets() : m_effects(std::make_unique<EffectCache>()) {
    connect(m_effects.get(), &EffectCache::reloaded, this, &Assets::changed);
}

Assets::~Assets() {
    cancelLoading();
}

void Assets::setEffectCheck(EffectCheck check) {
    m_effects->setCheck(std::move(check));
}

const ParsedEffect& Assets::effect(const QString& path) {
    return m_effects->effect(path);
}

std::shared_ptr<const Effect> Assets::effectNamed(const QString& reference) {
    const QString path = effectPath(reference);
    return path.isEmpty() ? nullptr : effect(path).effect;
}

const LoadedModel& Assets::model(const QString& path) {
    if (!m_models.contains(path))
        readModel(path);
    return m_models[path].loaded;
}

void Assets::readModel(const QString& path) {
    ModelEntry& entry = m_models[path];
    if (entry.control)
        entry.control->canceled = true;
    const auto control = entry.control = std::make_shared<WorkControl>();
    if (!m_inBackground)
        return finishModel(path, loadModel(path, *control));
    if (entry.loaded.files.isEmpty())
        entry.loaded.files << path;
    const auto result = std::make_shared<LoadedModel>();
    inBackground(
        this, [=] { *result = loadModel(path, *control); },
        [=, this] {
            if (const auto found = m_models.find(path); found == m_models.end() || found->second.control != control)
                return;
            finishModel(path, std::move(*result));
            emit changed();
        });
    emit loadingStarted();
}

void Assets::finishModel(const QString& path, LoadedModel loaded) {
    ModelEntry& entry = m_models[path];
    if (!loaded.model) {
        loaded.model = entry.loaded.model;
        loaded.files += entry.loaded.files;
        loaded.files.removeDuplicates();
    }
    entry = {std::move(loaded)};
}

const LoadedImage& Assets::image(const QString& path) {
    if (!m_images.contains(path))
        readImage(path);
    return m_images[path];
}

void Assets::readImage(const QString& path) {
    LoadedImage& loaded = m_images[path];
    loaded.diagnostics = {};
    if (builtInPanoramaNames().contains(path)) {
        loaded.panorama = generatedPanorama(path);
        loaded.image = loaded.panorama->source;
        return;
    }
    loaded.importSettings = unity::readImportSettings(path);
    const LoadedImage fresh = m_imagesAhead.contains(path) ? m_imagesAhead.take(path).result() : decoded(path);
    loaded.diagnostics = fresh.diagnostics;
    if (fresh.image) {
        loaded.image = fresh.image;
        loaded.panorama = nullptr;
    }
}

const LoadedImage& Assets::panorama(const QString& path) {
    if (const LoadedImage& loaded = image(path); loaded.image && !loaded.panorama)
        m_images[path].panorama = std::make_shared<const Panorama>(filterPanorama(loaded.image));
    return m_images[path];
}

void Assets::readAhead(const QStringList& images) {
    for (const QString& path : images)
        if (!m_images.contains(path) && !m_imagesAhead.contains(path))
            m_imagesAhead[path] = QtConcurrent::run(imagePool(), decoded, path);
}

void Assets::reload(const QStringList& files) {
    const auto usesAny = [&](const QStringList& used) {
        return std::ranges::any_of(used, [&](const QString& file) { return files.contains(file); });
    };
    m_inBackground ? m_effects->reloadInBackground(files) : m_effects->reload(files);
    for (const auto& [path, entry] : m_models)
        if (usesAny(entry.loaded.files))
            readModel(path);
    for (const auto& [path, loaded] : m_images)
        if (usesAny(QStringList(path) + loaded.importSettings.files))
            readImage(path);
    // In the background the effects announce themselves, and only if they have changed.
    if (!m_inBackground || !std::ranges::all_of(files, [&](const QString& file) { return m_effects->uses(file); }))
        emit changed();
}

void Assets::setUnsavedText(const QString& path, const std::optional<QString>& text) {
    if (m_effects->setUnsavedText(path, text))
        reload({path});
}

const QHash<QString, QString>& Assets::unsavedText() const {
    return m_effects->unsavedText();
}

void Assets::keepOnly(const QSet<QString>& paths) {
    const auto isUnused = [&](const QString& path) {
        return !isBuiltIn(path) && !builtInPanoramaNames().contains(path) && !paths.contains(path);
    };
    const auto unused = [&](const auto& entry) { return isUnused(entry.first); };
    for (const auto& entry : m_models)
        if (unused(entry) && entry.second.control)
            entry.second.control->canceled = true;
    m_effects->forget(isUnused);
    std::erase_if(m_models, unused);
    std::erase_if(m_images, unused);
    m_imagesAhead.clear(); // nothing watches their files
    m_meshVariants.prune();
}

std::vector<Assets::Progress> Assets::loading() const {
    std::vector<Progress> loads;
    for (const auto& [path, entry] : m_models)
        if (entry.control)
            loads.push_back({path, entry.control->percent});
    return loads;
}

void Assets::cancelLoading() {
    for (const auto& [path, entry] : m_models)
        if (entry.control)
            entry.control->canceled = true;
}

} // namespace limn
