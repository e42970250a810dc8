#include "core/project/Project.h"

#include <QFileInfo>

namespace limn {

QString EffectEntry::displayName() const {
    return name.isEmpty() ? QFileInfo(effect).completeBaseName() : name;
}

} // namespace limn
