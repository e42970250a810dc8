#include "core/dialects/limn/PragmaWords.h"

#include "core/dialects/limn/PassKeys.h"

namespace limn {

const QStringList& pragmaKinds() {
    static const QStringList kinds{"effect", "pass", "surface", "mode", "buffer", "silhouette"};
    return kinds;
}

QStringList pragmaKeys(const QString& kind) {
    static const QHash<QString, QStringList> ofOthers{
        {"effect", {"stage", "targets"}}, {"buffer", {"divisor"}}, {"silhouette", {"width", "separate"}}};
    if (ofOthers.contains(kind) || !pragmaKinds().contains(kind))
        return ofOthers.value(kind);
    QStringList names = kind == "pass" ? QStringList{"draw", "into"} : QStringList{"light", "ambient", "cut", "lit"};
    names += {"vertex", "when", "unless", "reach"};
    for (const PassKey& key : passKeys())
        names << key.name;
    return names;
}

QStringList wordsOfKey(const QString& key) {
    static const QHash<QString, QStringList> words{
        {"draw", {"targets", "others", "all", "surface", "coat", "screen", "silhouette", "glass"}}, // as Pass::Draw
        {"stage", {"background", "early", "main", "late"}},
        {"targets", {"any", "some"}}};
    const auto found = std::ranges::find(passKeys(), key, &PassKey::name);
    return found == passKeys().end() ? words.value(key) : found->words;
}

bool namesFunction(const QString& key) {
    return key == "vertex" || key == "light" || key == "ambient" || key == "cut";
}

} // namespace limn
