#include "core/stage/EffectCache.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QSemaphore>

using namespace limn;

namespace {

QByteArray effectWith(const QByteArray& line) {
    return "#pragma effect 1\n" + line + "\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(1.0); }\n";
}

/// An effect that has been read once. Its later validations are counted, and can be held up.
struct Watched {
    Watched() : path(write("uniform float first;")) {
        cache.effect(path);
        cache.setValidation([this](const auto&) {
            thread = QThread::currentThread();
            begun.release();
            const QMutexLocker pass(&gate);
            return Diagnostics();
        });
    }

    QString write(const QByteArray& line) const { return folder.write("main.glsl", effectWith(line)); }
    QString parameter() { return cache.effect(path).effect->parameterNames().join(' '); }

    test::Folder folder;
    QString path;
    QThread* thread = nullptr;
    QSemaphore begun;
    QMutex gate;
    EffectCache cache;
};

} // namespace

class EffectCacheTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLatestTextArrivesFromTheOtherThread() {
        Watched watched;
        QSignalSpy reloads(&watched.cache, &EffectCache::reloaded);
        QMutexLocker holdUp(&watched.gate);
        watched.cache.reloadInBackground({watched.write("uniform float second;")});
        watched.begun.acquire();
        watched.cache.reloadInBackground({watched.write("uniform float third;")});
        watched.cache.reloadInBackground({watched.write("uniform float fourth;")});
        QCOMPARE(watched.parameter(), "first");
        holdUp.unlock();
        QVERIFY(reloads.wait(60'000) && !watched.cache.isReloading());
        QCOMPARE(watched.parameter(), "fourth");
        QCOMPARE(watched.begun.available(), 1);
        QVERIFY(watched.thread != QThread::currentThread());
    }

    void aNewIncludeMayChangeWhileItIsRead() {
        Watched watched;
        watched.folder.write("part.glsl", "uniform float second;");
        QMutexLocker holdUp(&watched.gate);
        watched.cache.reloadInBackground({watched.write("#include \"part.glsl\"")});
        watched.begun.acquire();
        watched.cache.reloadInBackground({watched.folder.write("part.glsl", "uniform float third;")});
        holdUp.unlock();
        watched.cache.finishReloading();
        QCOMPARE(watched.parameter(), "third");
    }

    void aFileThatMayBeHalfWrittenShowsNoErrors() {
        Watched watched;
        for (const QByteArray& half : {QByteArray(""), effectWith("uniform float second;").chopped(9)}) {
            watched.cache.tryReloadInBackground({watched.folder.write("main.glsl", half)});
            watched.cache.finishReloading();
            VERIFY_SILENT(watched.cache.effect(watched.path).diagnostics);
            QCOMPARE(watched.parameter(), "first");
        }
        watched.cache.reloadInBackground({watched.path});
        watched.cache.tryReloadInBackground({watched.path});
        watched.cache.finishReloading();
        QVERIFY(watched.cache.effect(watched.path).diagnostics.hasErrors());
        QCOMPARE(watched.cache.textInUse(watched.path).value_or(QString()), effectWith("uniform float first;"));
    }

    void aWholeFileIsTakenAtOnceAndOnlyOnce() {
        Watched watched;
        const QSignalSpy reloads(&watched.cache, &EffectCache::reloaded);
        watched.cache.tryReloadInBackground({watched.write("uniform float second;")});
        watched.cache.finishReloading();
        QCOMPARE(watched.parameter(), "second");
        watched.cache.reloadInBackground({watched.path});
        watched.cache.finishReloading();
        QCOMPARE(reloads.size(), 1);
        QCOMPARE(watched.begun.available(), 1);
    }

    void aForgottenEffectDoesNotComeBack() {
        Watched watched;
        watched.cache.reloadInBackground({watched.write("uniform float second;")});
        watched.begun.acquire();
        watched.cache.forget([](const QString&) { return true; });
        // Requests are answered in order, so the first one is over when this one is.
        const QString other = watched.folder.write("other.glsl", effectWith(""));
        watched.cache.effect(other);
        watched.cache.reloadInBackground({other});
        QTRY_VERIFY_WITH_TIMEOUT(!watched.cache.isReloading(), 60'000);
        QVERIFY(!watched.cache.uses(watched.path));
    }
};

LIMN_TEST(EffectCacheTest)
#include "EffectCacheTest.moc"
