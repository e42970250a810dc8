#include "core/dialects/shaderlab/Hlsl.h"

#include "core/base/Limits.h"
#include "core/dialects/shaderlab/Preprocessing.h"
#include "core/dialects/shaderlab/StandIns.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {
namespace {

/// An option such as `vertex : move` is one word.
QStringList wordsOf(Tokens tokens) {
    QStringList words;
    for (const Token& token : tokens) {
        if (token.is(";"))
            continue;
        if (words.isEmpty() || (token.spaced && !token.is(":") && !words.back().endsWith(':')))
            words << QString();
        words.back() += token.text;
    }
    return words;
}

/// Whether the pragma only steers Unity's compiler, or names its own variants.
bool isHarmless(const QString& pragma) {
    static const QStringList names =
        QString("target only_renderers exclude_renderers fragmentoption glsl require once warning skip_variants "
                "instancing_options debug enable_d3d11_debug_symbols prefer_hlslcc glsl_no_auto_normalization "
                "disable_fastmath use_dxc never_use_dxc hlslcc_bytecode_disassembly editor_sync_compilation "
                "enable_cbuffer skip_optimizations rendertarget_format_hint message profileoption")
            .split(' ');
    return names.contains(pragma) || pragma.startsWith("multi_compile_");
}

class Gatherer {
public:
    Gatherer(std::vector<Token> code, int line, const Sources& sources)
        : m_sources(sources), m_hlsl{line, std::make_shared<const std::vector<Token>>(std::move(code)), sources.files} {
    }

    Hlsl run() {
        visit({});
        if (m_isUniversal)
            setPipelineKeywords();
        readWhatKeywordsInclude();
        if (m_hlsl.surface.isEmpty() && !(m_hlsl.entries.contains("vertex") && m_hlsl.entries.contains("fragment")))
            reportNoEntries();
        return std::move(m_hlsl);
    }

private:
    void visit(const QStringList& keywords) {
        const Preprocessing::Listener listener{
            [this](Tokens words, int line, bool isActive) { pragma(wordsOf(words), line, isActive); },
            [this](const QString& written, const QString& path, bool isActive) { include(written, path, isActive); }};
        shader::Faults faults;
        const Preprocessing run(m_hlsl, keywords, faults, &listener);
        m_tested += run.preprocessor.testedNames;
        m_tokensSeen += run.tokensSeen;
        if (m_visits++ == 0)
            m_faults = faults;
    }

    /// An include that is missing may have named them.
    void reportNoEntries() const {
        for (const shader::Fault& fault : m_faults.items())
            m_sources.error(fault.line, fault.text);
        m_sources.error(m_hlsl.line,
                        tr("this program needs '#pragma vertex' and '#pragma fragment', or '#pragma surface'"));
    }

    /// Tries each keyword beside the first choices of all other sets, and beside their last ones.
    void readWhatKeywordsInclude() {
        std::vector<QStringList> sets = m_hlsl.keywordSets;
        sets.push_back({"_", lampPassMacro});
        QStringList firsts, lasts;
        for (const QStringList& set : sets) {
            firsts << (set.contains("_") ? "_" : set.front());
            lasts << (set.back() == "_" ? set.front() : set.back());
        }
        for (const QStringList& others : {firsts, lasts}) {
            tryKeywords(others);
            for (size_t index = 0; index < sets.size(); ++index)
                if (std::ranges::any_of(sets[index], [&](const QString& name) { return m_tested.contains(name); }))
                    tryEach(sets[index], others, qsizetype(index));
        }
    }

    void tryEach(const QStringList& set, QStringList keywords, qsizetype place) {
        const QString tried = keywords[place];
        for (const QString& keyword : set) {
            keywords[place] = keyword;
            if (keyword != tried)
                tryKeywords(keywords);
        }
    }

    void tryKeywords(QStringList keywords) {
        constexpr size_t mostTokensSeen = 20 * size_t(limits::shaderTokens);
        keywords.removeAll("_");
        if (!m_unread.isEmpty() && m_tokensSeen < mostTokensSeen)
            visit(keywords);
    }

    /// They get no switch in the panel.
    void setPipelineKeywords() {
        for (const QStringList& set : m_everyVariant) {
            const QString chosen = pipelineChoice(set);
            if (!chosen.isEmpty())
                std::erase(m_hlsl.keywordSets, set);
            if (!chosen.isEmpty() && chosen != "_")
                m_hlsl.defines << chosen;
        }
    }

    void include(const QString& written, const QString& path, bool isActive) {
        m_isUniversal = m_isUniversal || isOfPipelinePackage(written);
        if (path.isEmpty() || m_hlsl.included.contains(path))
            return;
        if (!QFileInfo::exists(path)) {
            if (isActive && m_sources.absent && m_sources.absent->size() < limits::shaderFiles)
                *m_sources.absent << path;
        } else if (isActive) {
            m_hlsl.included[path] =
                std::make_shared<const std::vector<Token>>(m_sources.tokensOf(path).value_or(std::vector<Token>()));
            m_unread.remove(path);
        } else {
            m_unread << path;
        }
    }

    void addKeywords(QStringList words, bool isFeature, int line) {
        if (words.size() == 1 && isFeature)
            words.prepend("_");
        m_keywords += words.size();
        if (m_keywords > limits::unityKeywords)
            return m_sources.error(
                line, tr("the program names more keywords than the limit of %1").arg(limits::unityKeywords));
        if (words.isEmpty())
            return;
        m_hlsl.keywordSets.push_back(words.replaceInStrings(QRegularExpression("^_+$"), "_"));
        if (!isFeature)
            m_everyVariant.push_back(words);
    }

    /// One that a condition leaves out counts only where a pass can have no other.
    void addEntry(const QString& name, const QStringList& words, int line, bool isActive) {
        const bool counts = isActive && m_visits == 0;
        if (name == "surface" && (counts || m_hlsl.surface.isEmpty()))
            m_hlsl.surface = words;
        else if (counts || ((name == "vertex" || name == "fragment") && !m_hlsl.entries.contains(name)))
            m_hlsl.entries[name] = words.value(0);
        if (counts && name == "hull")
            m_sources.warning(line, tr("tessellation is not supported; the mesh is drawn as it is"));
    }

    void pragma(QStringList words, int line, bool isActive) {
        static const QStringList stages{"vertex", "hull", "domain", "geometry", "fragment", "surface"};
        static const QRegularExpression keywordSet(
            "^(multi_compile|shader_feature|dynamic_branch)(_local)?(_vertex|_fragment|_geometry|_hull|_domain)?$");
        const QString name = words.isEmpty() ? QString() : words.takeFirst();
        if (stages.contains(name))
            return addEntry(name, words, line, isActive);
        if (m_seen.contains(line))
            return;
        m_seen << line;
        if (keywordSet.match(name).hasMatch())
            addKeywords(words, !name.startsWith("multi_compile"), line);
        else if (!isHarmless(name))
            m_sources.warning(line, tr("'#pragma %1' is not supported, and is ignored").arg(name));
    }

    const Sources& m_sources;
    Hlsl m_hlsl;
    shader::Faults m_faults; ///< Of the first visit.
    int m_visits = 0;
    size_t m_tokensSeen = 0;
    QSet<int> m_seen;       ///< The lines of pragmas.
    QSet<QString> m_tested; ///< By conditions.
    QSet<QString> m_unread; ///< Files that conditions have left out so far.
    qsizetype m_keywords = 0;
    bool m_isUniversal = false;
    std::vector<QStringList> m_everyVariant; ///< The keyword sets of `multi_compile`.
};

} // namespace

Hlsl gatherHlsl(std::vector<Token> code, int line, const Sources& sources) {
    return Gatherer(std::move(code), line, sources).run();
}

} // namespace limn::unity
