#pragma once

#include "core/dialects/shaderlab/Glue.h"

#include <QFuture>

#include <atomic>
#include <map>
#include <mutex>

namespace limn::unity {

/// The keywords that a pass is compiled with.
QStringList definesOf(const std::vector<Keyword>& keywords, const Hlsl& hlsl, quint64 variant);

/// The variants of one pass, each translated once. An export uses it while the viewport does.
class PassProgram : public WholeProgram {
public:
    using Translations = std::map<QStringList, Translation>; ///< By their defines.

    /// `made` must hold the variant of the effect's defaults.
    PassProgram(Hlsl hlsl, const Translations& made, const Effect& effect, GlueContext context);

    quint64 readyVariant(quint64 wanted) const override;
    Stages stages(quint64 variant) const override;

private:
    QFuture<Translation> translationOf(quint64 variant) const;

    Hlsl m_hlsl;
    std::vector<Keyword> m_keywords;
    GlueContext m_context;
    mutable std::mutex m_mutex; ///< Guards the translations.
    mutable std::map<QStringList, QFuture<Translation>> m_translations;
    mutable std::atomic<quint64> m_lastReady;
};

} // namespace limn::unity
