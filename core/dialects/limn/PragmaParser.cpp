#include "core/dialects/limn/PragmaParser.h"

#include "core/base/Limits.h"
#include "core/dialects/limn/Literals.h"
#include "core/dialects/limn/PragmaWords.h"

#include <QRegularExpression>
#include <algorithm>

namespace limn {
namespace {

/// `name(argument, ...)`
struct Key {
    QString name;
    QStringList arguments;
};

class PragmaParser {
public:
    PragmaParser(const EffectSource& source, Effect& effect, Diagnostics& diagnostics)
        : m_source(source), m_effect(effect), m_diagnostics(diagnostics) {}

    void parse(Tokens pragma) {
        const QStringList& kinds = pragmaKinds();
        m_line = pragma[0].line;
        const QString kind = pragma.size() > 2 ? pragma[2].text : QString();
        if (!kinds.contains(kind))
            return fail(tr("unknown pragma '%1'.").arg(kind) + didYouMean(kind, kinds));
        if (kind == "silhouette")
            return silhouette(keys(pragma.subspan(3)));
        if (kind == "mode")
            return;
        if (pragma.size() < 4 || pragma[3].isName() == (kind == "effect") || (pragma.size() > 4 && pragma[4].is("(")))
            return fail(kind == "effect" ? tr("'#pragma effect' needs the format version, 1")
                                         : tr("'#pragma %1' needs a name before its keys").arg(kind));
        const QString& subject = pragma[3].text;
        if (kind == "effect")
            header(subject, keys(pragma.subspan(4)));
        else if (kind == "buffer")
            buffer(subject, keys(pragma.subspan(4)));
        else if (kind == "surface")
            surface(subject, keys(pragma.subspan(4)));
        else
            pass(subject, keys(pragma.subspan(4)), pragmaKeys(kind));
    }

    /// Modes hold for every surface, wherever they stand.
    void noteMode(Tokens pragma) {
        m_line = pragma[0].line;
        if (pragma.size() > 2 && pragma[2].is("mode"))
            m_modes.emplace_back(m_line, keys(pragma.subspan(3)));
    }

    std::vector<PassSettings> settings; ///< For each pass.

private:
    void fail(const QString& text) { m_source.error(m_line, text, m_diagnostics); }

    std::vector<Key> keys(Tokens tokens) {
        std::vector<Key> found;
        for (size_t at = 0; at < tokens.size(); ++at) {
            Key key{tokens[at].text, {QString()}};
            const bool isNamed = tokens[at].isName();
            at += size_t(isNamed);
            const bool opens = isNamed && at < tokens.size() && tokens[at].is("(");
            for (at += size_t(opens); opens && at < tokens.size() && !tokens[at].is(")"); ++at) {
                if (tokens[at].is(","))
                    key.arguments << QString();
                else
                    key.arguments.last() +=
                        (tokens[at].spaced && !key.arguments.last().isEmpty() ? " " : "") + tokens[at].text;
            }
            if (!opens || at == tokens.size() || key.arguments.contains(QString())) {
                fail(tr("expected key(value) at '%1'").arg(key.name));
                break;
            }
            found.push_back(key);
        }
        return found;
    }

    bool known(const Key& key, const QStringList& names) {
        if (!names.contains(key.name))
            fail(tr("unknown key '%1'.").arg(key.name) + didYouMean(key.name, names));
        return names.contains(key.name);
    }

    void rejectWord(const Key& key, const QString& word, const QStringList& words) {
        fail(tr("%1() takes %2, not '%3'.").arg(key.name, words.join(", "), word) + didYouMean(word, words));
    }

    /// The place of the key's one argument among `words`; 0 after an error.
    int oneOf(const Key& key, const QStringList& words) {
        const QString word = key.arguments.join(", ");
        if (!words.contains(word))
            rejectWord(key, word, words);
        return std::max(0, int(words.indexOf(word)));
    }

    int parameter(const QString& name) {
        const int index = m_effect.parameterIndex(name);
        if (index < 0)
            fail(tr("there is no parameter '%1'.").arg(name) + didYouMean(name, m_effect.parameterNames()));
        return index;
    }

    Argument number(const Key& key) {
        const QString text = key.arguments.join(", ");
        if (const auto numbers = numbersOf(tokenize(text)); !numbers.empty())
            return {.number = numbers[0]};
        const int index = parameter(text);
        if (index >= 0 && (m_effect.parameters[index].components() > 1 ||
                           m_effect.parameters[index].type == Parameter::Type::Texture))
            fail(tr("%1() needs a float, int or bool, which '%2' is not").arg(key.name, text));
        return {.parameter = index};
    }

    /// A number, or a parameter that may be multiplied or divided by one.
    Argument length(const QString& key, const QString& text) {
        static const QRegularExpression scaled(R"(^([A-Za-z_]\w*) ?([*/].*)$)");
        const auto match = scaled.match(text);
        const auto factor = numbersOf(tokenize("1.0" + match.captured(2)));
        if (!match.hasMatch() || factor.empty())
            return number({key, {text}});
        // A sum such as `radius * 2 + 10` is not zero where the parameter is, so it has no factor.
        if (numbersOf(tokenize("0.0" + match.captured(2))) != std::vector{0.0})
            fail(tr("%1() can only multiply or divide a parameter by a number, so it cannot take '%2'").arg(key, text));
        Argument found = number({key, {match.captured(1)}});
        found.factor = factor[0];
        return found;
    }

    Argument word(const Key& key, const QString& text, const QStringList& words) {
        const int index = m_effect.parameterIndex(text);
        if (words.contains(text))
            return {.word = text};
        if (index < 0 || m_effect.parameters[index].choices.isEmpty()) {
            rejectWord(key, text, words);
            return {};
        }
        for (const QString& choice : m_effect.parameters[index].choices)
            if (!words.contains(choice))
                rejectWord(key, choice, words);
        return {.parameter = index};
    }

    std::vector<Argument> arguments(const Key& key, const PassKey& form) {
        using Takes = PassKey::Takes;
        if (form.takes == Takes::Number || form.takes == Takes::Flag)
            return {number(key)};
        if (form.takes == Takes::Word)
            return {word(key, key.arguments.join(", "), form.words)};
        std::vector<Argument> found;
        for (const QString& text : key.arguments)
            found.push_back(form.takes == Takes::Words ? word(key, text, form.words)
                                                       : Argument{.parameter = parameter(text)});
        return found;
    }

    Condition condition(const Key& key) {
        Condition found{parameter(key.arguments[0]), key.arguments.mid(1), key.name == "unless"};
        for (const QString& option : found.options)
            if (found.parameter >= 0 && !m_effect.parameters[found.parameter].choices.contains(option))
                fail(tr("'%1' has no choice '%2'.").arg(key.arguments[0], option) +
                     didYouMean(option, m_effect.parameters[found.parameter].choices));
        return found;
    }

    void header(const QString& version, const std::vector<Key>& keys) {
        constexpr int queues[] = {queue::background, queue::lastOpaque, queue::effects, queue::late};
        if (version != "1")
            return fail(tr("format version %1 is unknown; this Limn reads version 1").arg(version));
        for (const Key& key : keys) {
            if (key.name == "targets")
                m_effect.needsNonTargets = oneOf(key, wordsOfKey(key.name)) == 1;
            else if (known(key, pragmaKeys("effect")))
                m_effect.queue = queues[oneOf(key, wordsOfKey(key.name))];
        }
    }

    void silhouette(const std::vector<Key>& keys) {
        for (const Key& key : keys)
            if (known(key, pragmaKeys("silhouette")))
                (key.name == "width" ? m_effect.silhouetteWidth : m_effect.silhouetteSeparate) = number(key);
    }

    void buffer(const QString& name, const std::vector<Key>& keys) {
        constexpr int largestDivisor = 256;
        if (m_effect.buffers.size() >= limits::buffers)
            return fail(tr("the effect has more buffers than the limit of %1").arg(limits::buffers));
        if (m_effect.bufferNames().contains(name) || m_effect.parameterIndex(name) >= 0)
            return fail(tr("'%1' is declared twice").arg(name));
        Buffer buffer{name};
        for (const Key& key : keys)
            if (known(key, pragmaKeys("buffer")))
                buffer.divisor = key.arguments.join(',').toInt();
        if (buffer.divisor < 1 || buffer.divisor > largestDivisor)
            fail(tr("divisor() takes a whole number from 1 to %1").arg(largestDivisor));
        m_effect.buffers.push_back(buffer);
    }

    void passKey(Pass& pass, const Key& key) {
        if (key.name == "draw")
            pass.draw = Pass::Draw(oneOf(key, wordsOfKey(key.name)));
        else if (key.name == "vertex")
            pass.vertexFunction = key.arguments.join(", ");
        else if (namesFunction(key.name))
            settings.back()[key.name] = {{.word = key.arguments.join(", ")}};
        else if (key.name == "lit")
            settings.back()[key.name] = {number(key)};
        else if (key.name == "into" && m_effect.buffers.empty())
            fail(tr("into() needs a '#pragma buffer %1' above it").arg(key.arguments[0]));
        else if (key.name == "into")
            pass.into = oneOf(key, m_effect.bufferNames());
        else if (key.name == "reach" && key.arguments.size() > 2)
            fail(tr("reach() takes one length, or one across and one up"));
        else if (key.name == "reach")
            pass.reach = {length(key.name, key.arguments.first()), length(key.name, key.arguments.last())};
        else if (key.name == "when" || key.name == "unless")
            pass.conditions.push_back(condition(key));
        for (const PassKey& form : passKeys())
            if (form.name == key.name)
                settings.back()[key.name] = arguments(key, form);
    }

    void applyKeys(Pass& pass, const std::vector<Key>& keys, const QStringList& names) {
        for (const Key& key : keys)
            if (known(key, names))
                passKey(pass, key);
    }

    /// Null past the limit.
    Pass* addPass(const QString& function) {
        if (m_effect.passes.size() >= limits::passes) {
            fail(tr("the effect has more passes than the limit of %1").arg(limits::passes));
            return nullptr;
        }
        settings.emplace_back();
        return &m_effect.passes.emplace_back(Pass{.function = function, .line = m_line});
    }

    void pass(const QString& function, const std::vector<Key>& keys, const QStringList& names) {
        if (Pass* added = addPass(function))
            applyKeys(*added, keys, names);
    }

    /// One pass for each mode.
    void surface(const QString& function, const std::vector<Key>& keys) {
        const int line = m_line;
        const QStringList names = pragmaKeys("surface") << "draw";
        for (size_t mode = 0; mode < std::max(m_modes.size(), size_t(1)) && !m_diagnostics.hasErrors(); ++mode) {
            Pass* added = addPass(function);
            if (!added)
                return;
            added->draw = Pass::Draw::Surface;
            settings.back()["surface"] = {{.word = function}};
            if (!m_modes.empty()) {
                m_line = m_modes[mode].first;
                applyKeys(*added, m_modes[mode].second, names);
            }
            const bool isOwnMode = m_line / linesPerFile == line / linesPerFile;
            m_line = line;
            applyKeys(*added, keys, names);
            if (settings.back().contains("opacity") &&
                (isOwnMode || std::ranges::count(keys, "opacity", &Key::name) > 0))
                settings.back()["ownOpacity"] = {};
            if (added->draw != Pass::Draw::Surface)
                fail(tr("a surface draws the object itself, so it takes no draw()"));
        }
    }

    const EffectSource& m_source;
    Effect& m_effect;
    Diagnostics& m_diagnostics;
    int m_line = 0;
    std::vector<std::pair<int, std::vector<Key>>> m_modes; ///< Each with its line.
};

} // namespace

std::vector<PassSettings> parsePragmas(const EffectSource& source, Effect& effect, Diagnostics& diagnostics) {
    const std::vector<Tokens>& pragmas = source.pragmas();
    PragmaParser parser(source, effect, diagnostics);
    for (const Tokens pragma : pragmas)
        parser.noteMode(pragma);
    for (const Tokens pragma : pragmas)
        parser.parse(pragma);
    if (std::ranges::none_of(pragmas, [](Tokens p) { return p.size() > 2 && p[2].is("effect"); }))
        source.error(1, tr("an effect starts with '#pragma effect 1'"), diagnostics);
    else if (effect.passes.empty() && !diagnostics.hasErrors())
        source.error(1, tr("the effect has no '#pragma pass' or '#pragma surface'"), diagnostics);
    return parser.settings;
}

} // namespace limn
