#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace limn {

/// For all long work. Qt paints with its global pool and waits for it, so the window stands still while that is full.
QThreadPool* backgroundPool();

/// Runs `work` on another thread, then `done` on the context's, unless the context is gone by then.
template <class Work, class Done>
auto inBackground(QObject* context, Work work, Done done) {
    auto future = QtConcurrent::run(backgroundPool(), std::move(work));
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, done = std::move(done)] {
        watcher->deleteLater();
        done();
    });
    watcher->setFuture(future);
    return future;
}

} // namespace limn
