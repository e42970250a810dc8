#include "core/stage/EffectCache.h"

#include "core/base/Files.h"

#include <QFileInfo>

namespace limn {
namespace {

using Texts = QHash<QString, QString>;

std::optional<QString> textOf(const QString& file, const Texts& unsaved, Diagnostics& diagnostics) {
    return unsaved.contains(file) ? unsaved[file] : readShaderText(file, diagnostics);
}

/// As an editor holds it, so that saving what was typed is no change.
std::optional<QString> withPlainLineEnds(std::optional<QString> text) {
    if (text)
        text->replace("\r\n", "\n");
    return text;
}

bool namesAny(const QStringList& used, const QStringList& files) {
    return std::ranges::any_of(used, [&](const QString& file) { return files.contains(file); });
}

constexpr auto isAwaited = [](const auto& entry) { return entry.second.request != nullptr; };

} // namespace

/// An effect parsed and validated, with the text that went into it.
struct EffectCache::Reading {
    Reading(const QString& path, const Texts& unsaved, const Assets::EffectCheck& validation) {
        parsed = parseEffect(path, [&](const QString& file, Diagnostics& diagnostics) {
            auto text = textOf(file, unsaved, diagnostics);
            texts.try_emplace(file, withPlainLineEnds(text));
            return text;
        });
        for (const QString& file : parsed.files)
            if (!QFileInfo::exists(file))
                texts.try_emplace(file);
        if (parsed.effect && validation && !isBuiltIn(path))
            parsed.diagnostics.add(validation(parsed.effect));
    }

    /// Whether reading again would give the same. An error may have causes outside the text.
    bool holds(const Texts& unsaved) const {
        Diagnostics ignored;
        const auto isKnown = [&](const QString& file) { return texts.contains(file); };
        return !parsed.diagnostics.hasErrors() && std::ranges::all_of(parsed.files, isKnown) &&
               std::ranges::all_of(texts, [&](const auto& entry) {
                   return entry.second == withPlainLineEnds(textOf(entry.first, unsaved, ignored));
               });
    }

    ParsedEffect parsed;
    std::map<QString, std::optional<QString>> texts; ///< Nothing for a file that was missing.
};

EffectCache::EffectCache() {
    // One thread takes the requests in order. It stays, since the validator's process ends with it.
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

EffectCache::~EffectCache() {
    m_entries.clear();
    m_thread.waitForDone();
}

const ParsedEffect& EffectCache::effect(const QString& path) {
    if (!m_entries.contains(path))
        readNow(path);
    return m_entries[path].parsed;
}

bool EffectCache::uses(const QString& file) const {
    return std::ranges::any_of(m_entries, [&](const auto& entry) { return entry.second.parsed.files.contains(file); });
}

QMap<QString, QStringList> EffectCache::filesByEffect() const {
    QMap<QString, QStringList> files;
    for (const auto& [path, entry] : m_entries)
        files[path] = entry.parsed.files;
    return files;
}

std::optional<QString> EffectCache::textInUse(const QString& file) const {
    for (const auto& [path, entry] : m_entries)
        if (entry.inUse && entry.inUse->texts.contains(file))
            return entry.inUse->texts.at(file);
    return std::nullopt;
}

bool EffectCache::setUnsavedText(const QString& path, const std::optional<QString>& text) {
    if (!text)
        return m_unsavedText.remove(path);
    const bool isNew = !m_unsavedText.contains(path) || m_unsavedText[path] != *text;
    m_unsavedText[path] = *text;
    return isNew;
}

void EffectCache::reload(const QStringList& files) {
    for (const auto& [path, entry] : m_entries)
        if (namesAny(entry.parsed.files, files))
            readNow(path);
}

void EffectCache::reloadInBackground(const QStringList& files) {
    // The includes of a version that is still being read are not known yet.
    for (const auto& [path, entry] : m_entries)
        if (const bool isUsed = namesAny(entry.parsed.files, files); isUsed || entry.request)
            request(path, !isUsed && entry.request->tentative);
}

void EffectCache::tryReloadInBackground(const QStringList& files) {
    for (const auto& [path, entry] : m_entries)
        if (namesAny(entry.parsed.files, files))
            request(path, !entry.request || entry.request->tentative);
}

bool EffectCache::isReloading() const {
    return std::ranges::any_of(m_entries, isAwaited);
}

void EffectCache::finishReloading() {
    // Whoever hears of a result may add or forget entries.
    while (isReloading())
        finish(QString(std::ranges::find_if(m_entries, isAwaited)->first));
}

void EffectCache::forget(const std::function<bool(const QString&)>& isUnused) {
    std::erase_if(m_entries, [&](const auto& entry) { return isUnused(entry.first); });
}

void EffectCache::readNow(const QString& path) {
    const auto reading = std::make_shared<const Reading>(path, m_unsavedText, m_validation);
    std::promise<SharedReading> done;
    done.set_value(reading);
    Entry& entry = m_entries[path];
    entry.request.reset();
    entry.latest = done.get_future();
    take(entry, reading, false);
}

void EffectCache::request(const QString& path, bool tentative) {
    Entry& entry = m_entries[path];
    entry.request = std::make_shared<Request>(Request{tentative});
    const auto result = std::make_shared<std::promise<SharedReading>>();
    m_thread.start([this, path, result, wanted = std::weak_ptr(entry.request), unsaved = m_unsavedText,
                    validation = m_validation, before = std::exchange(entry.latest, result->get_future())] {
        const bool isNeedless = wanted.expired() || before.get()->holds(unsaved);
        result->set_value(isNeedless ? before.get() : std::make_shared<const Reading>(path, unsaved, validation));
        QMetaObject::invokeMethod(
            this, [=, this] { wanted.expired() ? void() : finish(path); }, Qt::QueuedConnection);
    });
}

void EffectCache::finish(const QString& path) {
    Entry& entry = m_entries[path];
    const SharedReading reading = entry.latest.get(); // first, since letting the request go cancels it
    const bool tentative = std::exchange(entry.request, nullptr)->tentative;
    if (take(entry, reading, tentative))
        emit reloaded();
}

bool EffectCache::take(Entry& entry, const SharedReading& reading, bool tentative) {
    if (reading == entry.inUse && !entry.parsed.diagnostics.hasErrors())
        return false;
    ParsedEffect parsed = reading->parsed;
    if (parsed.effect && !parsed.diagnostics.hasErrors() && m_check && !isBuiltIn(parsed.files.value(0)))
        parsed.diagnostics.add(m_check(parsed.effect));
    if (!parsed.diagnostics.hasErrors())
        entry.inUse = reading;
    else if (tentative)
        return false;
    else
        parsed.effect = entry.parsed.effect;
    entry.parsed = std::move(parsed);
    return true;
}

} // namespace limn
