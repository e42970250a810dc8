#include "core/dialects/shaderlab/PassProgram.h"

#include "core/base/Background.h"
#include "core/base/ReadyFuture.h"

namespace limn::unity {
namespace {

/// The keywords that a pass is compiled with.
QStringList definesOf(const std::vector<Keyword>& keywords, const Hlsl& hlsl, const KeywordStates& variant) {
    QHash<QString, size_t> on; // with their places, of which a later one wins
    for (size_t at = 0; at < keywords.size(); ++at)
        if (variant[at])
            on[keywords[at].name] = at + 1;
    QStringList defines;
    for (const QStringList& set : hlsl.keywordSets) {
        QString chosen = set.contains("_") ? "_" : set[0];
        for (const QString& keyword : set)
            if (on.value(keyword) > on.value(chosen))
                chosen = keyword;
        if (chosen != "_")
            defines << chosen;
    }
    return defines;
}

} // namespace

std::vector<QStringList> variantsToTry(const Effect& effect, const Hlsl& hlsl, size_t most) {
    const std::vector<Keyword>& keywords = effect.keywords;
    const KeywordStates defaults = effect.variantFor(effect.defaults());
    QSet<QString> named;
    for (const QStringList& set : hlsl.keywordSets)
        named += QSet<QString>(set.begin(), set.end());
    std::vector<QStringList> variants{definesOf(keywords, hlsl, defaults)};
    for (size_t switched = 0; switched < keywords.size() && variants.size() < most; ++switched) {
        if (!named.contains(keywords[switched].name))
            continue;
        KeywordStates variant = defaults;
        for (size_t at = 0; at < keywords.size(); ++at)
            if (keywords[at].parameter == keywords[switched].parameter)
                variant[at] = at == switched && !defaults[at];
        if (const QStringList defines = definesOf(keywords, hlsl, variant); std::ranges::count(variants, defines) == 0)
            variants.push_back(defines);
    }
    return variants;
}

PassProgram::PassProgram(Hlsl hlsl, const Translations& made, const Effect& effect, GlueContext context)
    : m_hlsl(std::move(hlsl)), m_keywords(effect.keywords), m_context(std::move(context)),
      m_lastReady(effect.variantFor(effect.defaults())) {
    for (const auto& [defines, code] : made)
        m_translations[defines] = readyFuture(SharedTranslation(code));
}

QFuture<SharedTranslation> PassProgram::translationOf(const KeywordStates& variant) const {
    const QStringList defines = definesOf(m_keywords, m_hlsl, variant);
    const std::scoped_lock lock(m_mutex);
    if (!m_translations.contains(defines))
        m_translations[defines] = QtConcurrent::run(backgroundPool(), [hlsl = m_hlsl, defines] {
            return std::make_shared<const Translation>(translate(hlsl, defines));
        });
    return m_translations[defines];
}

KeywordStates PassProgram::readyVariant(const KeywordStates& wanted) const {
    const bool isReady = translationOf(wanted).isFinished();
    const std::scoped_lock lock(m_mutex);
    if (isReady)
        m_lastReady = wanted;
    return m_lastReady;
}

WholeProgram::Stages PassProgram::stages(const KeywordStates& variant) const {
    return gluedStages(*translationOf(variant).result(), m_context);
}

} // namespace limn::unity
