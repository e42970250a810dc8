#include "core/dialects/shaderlab/PassProgram.h"

#include "core/base/Background.h"

namespace limn::unity {

QStringList definesOf(const std::vector<Keyword>& keywords, const Hlsl& hlsl, quint64 variant) {
    QStringList defines;
    for (const QStringList& set : hlsl.keywordSets) {
        QString chosen = set.contains("_") ? "_" : set[0];
        for (size_t bit = 0; bit < keywords.size(); ++bit)
            if ((variant >> bit & 1) != 0 && set.contains(keywords[bit].name))
                chosen = keywords[bit].name;
        if (chosen != "_")
            defines << chosen;
    }
    return defines;
}

PassProgram::PassProgram(Hlsl hlsl, const Translations& made, const Effect& effect, GlueContext context)
    : m_hlsl(std::move(hlsl)), m_keywords(effect.keywords), m_context(std::move(context)),
      m_lastReady(effect.variantFor(effect.defaults())) {
    for (const auto& [defines, code] : made)
        m_translations[defines] = QtFuture::makeReadyFuture(Translation(code));
}

QFuture<Translation> PassProgram::translationOf(quint64 variant) const {
    const QStringList defines = definesOf(m_keywords, m_hlsl, variant);
    const std::scoped_lock lock(m_mutex);
    if (!m_translations.contains(defines))
        m_translations[defines] = QtConcurrent::run(backgroundPool(), translate, m_hlsl, defines);
    return m_translations[defines];
}

quint64 PassProgram::readyVariant(quint64 wanted) const {
    if (translationOf(wanted).isFinished())
        m_lastReady = wanted;
    return m_lastReady;
}

WholeProgram::Stages PassProgram::stages(quint64 variant) const {
    return gluedStages(translationOf(variant).result(), m_context);
}

} // namespace limn::unity
