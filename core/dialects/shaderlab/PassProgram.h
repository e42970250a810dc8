#pragma once

#include "core/dialects/shaderlab/Glue.h"

#include <QFuture>

#include <map>
#include <mutex>

namespace limn::unity {

using SharedTranslation = std::shared_ptr<const Translation>;

/// The keywords of at most `most` variants: the defaults, then the defaults with one keyword switched.
std::vector<QStringList> variantsToTry(const Effect& effect, const Hlsl& hlsl, size_t most);

/// The variants of one pass, each translated once. An export uses it while the viewport does.
class PassProgram : public WholeProgram {
public:
    using Translations = std::map<QStringList, SharedTranslation>; ///< By their defines.

    /// `made` must hold the variant of the effect's defaults.
    PassProgram(Hlsl hlsl, const Translations& made, const Effect& effect, GlueContext context);

    KeywordStates readyVariant(const KeywordStates& wanted) const override;
    Stages stages(const KeywordStates& variant) const override;

private:
    QFuture<SharedTranslation> translationOf(const KeywordStates& variant) const;

    Hlsl m_hlsl;
    std::vector<Keyword> m_keywords;
    GlueContext m_context;
    mutable std::mutex m_mutex; ///< Guards the two below.
    mutable std::map<QStringList, QFuture<SharedTranslation>> m_translations;
    mutable KeywordStates m_lastReady;
};

} // namespace limn::unity
