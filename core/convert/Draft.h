#pragma once

#include "core/base/Diagnostic.h"

#include <QMap>
#include <QSet>
#include <QStringList>

namespace limn::convert {

/// What a line of the result was made from.
struct Source {
    QString file;
    int line = 0;
    QString node; ///< Its name, if it is one.

    Diagnostic says(Diagnostic::Severity severity, const QString& text) const;
    /// Ends the conversion.
    [[noreturn]] void fail(const QString& text) const;
};

/// Thrown once a conversion cannot go on.
struct Failure {
    Diagnostics problems;
};

struct Line {
    QString text;
    Source source;
};
using Lines = std::vector<Line>;

/// A Limn file as it is put together. It gets those of the helpers and includes that its own code reaches.
class Draft {
public:
    Draft(const QString& source, QString output, Diagnostics& diagnostics);

    /// `files` are of shaders/convert. shaders/convert/common.glsl explains their form.
    void offer(const QStringList& files, const QStringList& includes);
    /// Whether GLSL, Limn or a helper has the name.
    bool isTaken(const QString& name) const;

    /// The file's text, with `\n` for line ends.
    QString read(const QString& path, qint64 mostBytes);
    void warn(const Source& source, const QString& text);
    /// The hint for the copy that the result gets of the image. Empty, with a warning, if there can be none.
    QString imageHint(const QString& path, const Source& source);

    /// The names of all that its functions reach, members too.
    QSet<QString> reachedNames() const;
    /// Checks the file as Limn will read it, and writes it with its images.
    bool write();

    Lines head; ///< What stands before the helpers,
    Lines body; ///< and what follows them.

private:
    struct Reach {
        QSet<QString> names;
        QSet<qsizetype> helpers;
        QStringList includes;
    };

    Reach reach() const;
    Lines linesWith(const Reach& reach, QList<qsizetype>* helperOfLine = nullptr) const;
    [[noreturn]] void fail(const Diagnostics& problems, const Lines& lines) const;

    QStringList m_sources;
    QString m_output;
    Diagnostics& m_diagnostics;
    QStringList m_helpers;
    QSet<QString> m_helperNames;
    QStringList m_includes;
    QMap<QString, QString> m_images; ///< The files to copy, by the paths of their copies.
};

} // namespace limn::convert
