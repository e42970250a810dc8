#include "core/base/Background.h"

#include <qapplicationstatic.h>

namespace limn {
namespace {

Q_APPLICATION_STATIC(QThreadPool, pool)

} // namespace

QThreadPool* backgroundPool() {
    return pool;
}

} // namespace limn
