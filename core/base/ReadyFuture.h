#pragma once

#include <QPromise>

namespace limn {

/// Qt's own function for this has another name in 6.4 than in later versions.
template <class T>
QFuture<T> readyFuture(T value) {
    QPromise<T> promise;
    promise.start();
    promise.addResult(std::move(value));
    promise.finish();
    return promise.future();
}

} // namespace limn
