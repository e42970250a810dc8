#pragma once

#include <QMap>
#include <QStringList>

namespace limn {

/// What the comment above a function says of it:
///
///     // @group(Noise) @alias(Perlin, Clouds) Smooth blobs about one unit wide.
///     //   at = f.world; Where to read it
///     //   octaves = 4; @range(1, 8) Layers of finer detail
struct FunctionHelp {
    struct Argument {
        QString initial; ///< An expression in GLSL.
        QString comment; ///< With its hints.
    };
    QString description;
    QString group;
    QStringList aliases; ///< Other tools' names for it.
    QMap<QString, Argument> arguments;
};

/// `documentation` holds the comment's lines, without their slashes.
FunctionHelp helpFrom(const QString& documentation);

} // namespace limn
