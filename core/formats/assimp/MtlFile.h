#pragma once

#include "core/formats/MaterialValues.h"

namespace limn {

/// A material of an MTL file. Assimp's own reader drops the options of maps.
struct MtlMaterial {
    /// Its image is looked for only once the material is used.
    struct Map {
        QString file;
        int line = 0;
        ModelImage::Content content = ModelImage::Content::Plain;
        Texture::Sampling sampling;
        UvMapping mapping;
        double strength = 1;
    };

    QByteArray name;
    QString library;
    ClassicMaterial values;
    std::map<std::string, Map> maps; ///< By their keyword, in lower case.
};

/// In the file's order. What cannot be read is left out, with a warning.
std::vector<MtlMaterial> parseMtl(const QByteArray& text, const QString& path, Diagnostics& diagnostics);

} // namespace limn
