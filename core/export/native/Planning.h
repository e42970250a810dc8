#pragma once

#include "core/export/ExportSource.h"
#include "core/export/native/Linker.h"

namespace limn::native {

/// What all steps of one export to an engine share.
class Planning {
public:
    Planning(const ExportSource& source, const Host& host, Diagnostics& diagnostics)
        : source(source), host(host), diagnostics(diagnostics) {}

    /// Each text once.
    void warn(const QString& text);
    /// False, with a warning, for a file that has no typed code to link.
    bool takes(const Look& look);
    /// Makes an error of what the engine's language cannot express. Returns whether the work was done.
    bool attempt(const Effect& effect, const std::function<void()>& work);
    Linked link(const LinkJob& job) const { return native::link(host, job, source.stage.light); }

    const ExportSource& source;
    const Host& host;
    Diagnostics& diagnostics;

private:
    QSet<QString> m_said;
};

/// Hands out names that no file system, engine or shader language misreads, and that differ in more than their case.
class FileNames {
public:
    QString take(const QString& wanted);

private:
    QSet<QString> m_taken;
};

/// `height-fog` as `heightFog`.
QString identifierOf(const QString& name);

/// For the top of each file that holds the user's own material or effect.
inline constexpr auto notice = "Made with Limn. It is yours to use and change, for any purpose, with no credit due.";

} // namespace limn::native
