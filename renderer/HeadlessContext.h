#pragma once

#include "core/base/Diagnostic.h"

#include <memory>

namespace limn {

/// An OpenGL 3.3 core context that shows no window. It is current on the thread that made it. Each system has a file
/// of its own for it.
class HeadlessContext {
public:
    /// Prefers a GPU to a software driver. Null, with an error, if there is neither.
    static std::unique_ptr<HeadlessContext> create(Diagnostics& diagnostics);

    HeadlessContext() = default;
    virtual ~HeadlessContext() = default;
    Q_DISABLE_COPY_MOVE(HeadlessContext)
};

/// What to tell someone whose machine has no such context.
QString noOpenGlMessage();

} // namespace limn
