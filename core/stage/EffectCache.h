#pragma once

#include "core/stage/Assets.h"

#include <QThreadPool>

#include <future>

namespace limn {

/// The effects among the assets, and the unsaved text that is used instead of their files. An effect is read when it is
/// first asked for. In the background it is read again on another thread, and the old version serves meanwhile.
class EffectCache : public QObject {
    Q_OBJECT

public:
    EffectCache();
    ~EffectCache() override;

    /// Runs right after parsing and on the same thread, which may be any.
    void setValidation(Assets::EffectCheck validation) { m_validation = std::move(validation); }
    /// Runs on this object's thread, for an effect that has passed validation.
    void setCheck(Assets::EffectCheck check) { m_check = std::move(check); }

    const ParsedEffect& effect(const QString& path);
    bool uses(const QString& file) const;
    /// For each effect that has been read, itself and its includes.
    QMap<QString, QStringList> filesByEffect() const;
    /// The file as an effect that is in use has read it, with `\n` for line ends. Nothing if none has.
    std::optional<QString> textInUse(const QString& file) const;

    const QHash<QString, QString>& unsavedText() const { return m_unsavedText; }
    /// Returns whether that is a change. It reloads nothing.
    bool setUnsavedText(const QString& path, const std::optional<QString>& text);

    /// Reads again each effect that uses one of these files.
    void reload(const QStringList& files);
    /// The same on another thread. An effect with no errors and the same text stays as it is.
    void reloadInBackground(const QStringList& files);
    /// For files that may be half written: a result with errors is dropped, so a real reload must follow.
    void tryReloadInBackground(const QStringList& files);
    bool isReloading() const;
    /// Waits for the other thread, and takes its results.
    void finishReloading();

    void forget(const std::function<bool(const QString& path)>& isUnused);

signals:
    /// An effect or its problems were replaced by a result from the other thread.
    void reloaded();

private:
    struct Reading;
    using SharedReading = std::shared_ptr<const Reading>;
    struct Request {
        bool tentative = false;
    };
    struct Entry {
        ParsedEffect parsed;                      ///< The last good effect, with the latest files and problems.
        SharedReading inUse;                      ///< Where that effect came from.
        std::shared_future<SharedReading> latest; ///< Of the last request, whether or not it was taken.
        std::shared_ptr<Request> request;         ///< Set while one is awaited. To let it go cancels it.
    };

    void readNow(const QString& path);
    void request(const QString& path, bool tentative);
    void finish(const QString& path);
    /// Returns whether the entry has changed.
    bool take(Entry& entry, const SharedReading& reading, bool tentative);

    Assets::EffectCheck m_validation;
    Assets::EffectCheck m_check;
    QHash<QString, QString> m_unsavedText;
    std::map<QString, Entry> m_entries;
    QThreadPool m_thread;
};

} // namespace limn
