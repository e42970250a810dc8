#include "core/formats/unity/ImportSettings.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/formats/MergeConflict.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {

ImportSettings readImportSettings(const QString& image) {
    const QString path = image + ".meta";
    if (!QFileInfo(path).isFile())
        return {};
    ImportSettings settings{{path}};
    const QString text = readText(path, limits::projectBytes, settings.diagnostics).value_or(QString());
    if (reportConflict(text.toUtf8(), path, settings.diagnostics))
        return settings;
    const auto find = [&](const QString& entry) {
        return QRegularExpression(R"((*ANYCRLF)^ *(?:)" + entry + R"()\s*$)", QRegularExpression::MultilineOption)
            .match(text);
    };
    const auto has = [&](const QString& entry) { return find(entry).hasMatch(); };
    const auto wrap = [&](const QString& key) {
        return has(key + ": 1")      ? Texture::Wrap::Clamp
               : has(key + ": [23]") ? Texture::Wrap::Mirror
                                     : Texture::Wrap::Repeat;
    };
    // Older versions have `wrapMode` for both axes, and `linearTexture` in place of `sRGBTexture`.
    settings.sampling = {.u = wrap("wrap(?:U|Mode)"),
                         .v = wrap("wrap(?:V|Mode)"),
                         .nearest = has("filterMode: 0"),
                         .nearestMinified = has("filterMode: 0") && has("enableMipMap: 0"),
                         .mipmaps = !has("enableMipMap: 0"),
                         .isData = has("textureType: 1|sRGBTexture: 0") ||
                                   (!has("sRGBTexture: 1") && has("linearTexture: 1"))};
    const bool isNormalMap = has("textureType: 1");
    settings.options.flipGreen = isNormalMap && has("flipGreenChannel: 1");
    if (!isNormalMap && has("alphaUsage: 0"))
        settings.options.alpha = MapOptions::Alpha::Opaque;
    if (!isNormalMap && has("alphaUsage: 2|grayScaleToAlpha: 1"))
        settings.options.alpha = MapOptions::Alpha::FromGray;
    for (const auto& [entry, problem] :
         {std::pair("convertToNormalMap: 1",
                    tr("Unity makes a normal map from this image's gray; Limn takes it as it is")),
          {"wrap(?:U|V|Mode): 3", tr("Unity mirrors this image once; Limn mirrors it without end")}})
        if (const auto match = find(entry); match.hasMatch())
            settings.diagnostics.warning(path, int(text.left(match.capturedStart()).count('\n')) + 1, problem);
    return settings;
}

} // namespace limn::unity
