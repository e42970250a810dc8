#include "core/formats/assimp/ColladaKeys.h"

#include "core/formats/Bezier.h"

#include <QHash>
#include <QStringList>
#include <QXmlStreamReader>

#include <algorithm>
#include <vector>

namespace limn {
namespace {

struct Source {
    QStringList words;
    QString parameters; ///< Of its accessor, as elements.
};

struct Sampler {
    QString id;
    QHash<QString, QString> inputs; ///< The ids of sources, by their semantic.
    qsizetype end = 0;              ///< In the text.
};

/// The sources and samplers of a library of animations.
struct Library {
    explicit Library(const QString& text) {
        QXmlStreamReader xml(text);
        xml.setNamespaceProcessing(false);
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement)
                enter(xml);
            else if (xml.isEndElement() && xml.name() == u"sampler" && !samplers.empty())
                samplers.back().end = xml.characterOffset();
        }
        if (xml.hasError()) // Assimp says what is wrong
            samplers.clear();
    }

    QHash<QString, Source> sources;
    std::vector<Sampler> samplers;

private:
    void enter(QXmlStreamReader& xml) {
        const auto attribute = [&](const char* name) { return xml.attributes().value(name).toString(); };
        if (xml.name() == u"source")
            m_source = attribute("id");
        else if (xml.name() == u"float_array" || xml.name() == u"Name_array")
            sources[m_source].words = xml.readElementText().simplified().split(' ', Qt::SkipEmptyParts);
        else if (xml.name() == u"param")
            sources[m_source].parameters +=
                QString(R"(<param name="%1" type="%2"/>)")
                    .arg(attribute("name").toHtmlEscaped(), attribute("type").toHtmlEscaped());
        else if (xml.name() == u"sampler")
            samplers.push_back({attribute("id")});
        else if (xml.name() == u"input" && !samplers.empty())
            samplers.back().inputs[attribute("semantic")] = attribute("source").mid(1);
    }

    QString m_source;
};

/// The keys of one sampler.
class Keys {
public:
    Keys(const Library& library, const Sampler& sampler)
        : m_library(library), m_sampler(sampler), m_interpolations(source("INTERPOLATION").words),
          m_times(numbers("INPUT")), m_values(numbers("OUTPUT")), m_in(numbers("IN_TANGENT")),
          m_out(numbers("OUT_TANGENT")), m_width(m_times.empty() ? 0 : m_values.size() / m_times.size()) {}

    /// The sampler with linear keys, after its sources, whose ids start with `id`. Empty if it needs no change.
    QString rewritten(const QString& id) {
        for (size_t key = 0; m_width > 0 && key < m_times.size(); ++key) {
            add(m_times[key], [&](size_t number) { return value(key, number); });
            if (key + 1 < m_times.size() && m_times[key + 1] > m_times[key])
                addAfter(key);
        }
        if (size_t(m_newTimes.size()) <= m_times.size())
            return {};
        return sourceText(id + "-times", m_newTimes, "INPUT") + sourceText(id + "-values", m_newValues, "OUTPUT") +
               QString(R"(<sampler id="%1"><input semantic="INPUT" source="#%2-times"/>)"
                       R"(<input semantic="OUTPUT" source="#%2-values"/></sampler>)")
                   .arg(m_sampler.id.toHtmlEscaped(), id);
    }

private:
    Source source(const char* semantic) const { return m_library.sources.value(m_sampler.inputs.value(semantic)); }
    double value(size_t key, size_t number) const { return m_values[key * m_width + number]; }

    std::vector<double> numbers(const char* semantic) const {
        std::vector<double> found;
        for (const QString& word : source(semantic).words)
            found.push_back(word.toDouble());
        return found;
    }

    QString sourceText(const QString& id, const QStringList& words, const char* semantic) const {
        return QString(
                   R"(<source id="%1"><float_array id="%1-array" count="%2">%3</float_array><technique_common>)"
                   R"(<accessor source="#%1-array" count="%4" stride="%5">%6</accessor></technique_common></source>)")
            .arg(id, QString::number(words.size()), words.join(' '), QString::number(m_newTimes.size()),
                 QString::number(words.size() / m_newTimes.size()), source(semantic).parameters);
    }

    template <class Number>
    void add(double time, const Number& numberAt) {
        m_newTimes << QString::number(time, 'g', 9);
        for (size_t number = 0; number < m_width; ++number)
            m_newValues << QString::number(numberAt(number), 'g', 9);
    }

    /// A tangent is a time and a value. Older files give only the value, for a third of the way.
    glm::dvec2 handle(size_t key, size_t number, double span, bool isHermite) const {
        const std::vector<double>& tangents = span > 0 ? m_out : m_in;
        const size_t at = key * m_width + number;
        const bool hasTimes = tangents.size() == 2 * m_values.size();
        glm::dvec2 point(m_times[key] + span / 3, tangents[hasTimes ? 2 * at + 1 : at]);
        if (isHermite) // it is then the derivative over the whole way
            point.y = value(key, number) + point.y / (span > 0 ? 3 : -3);
        if (hasTimes && isHermite)
            point.x = m_times[key] + tangents[2 * at] / (span > 0 ? 3 : -3);
        else if (hasTimes)
            point.x = tangents[2 * at];
        const double other = m_times[key] + span;
        return {std::clamp(point.x, std::min(m_times[key], other), std::max(m_times[key], other)), point.y};
    }

    /// Adds what lies between a key and the next.
    void addAfter(size_t key) {
        constexpr double stepsPerSecond = 60;
        const double from = m_times[key];
        const double to = m_times[key + 1];
        const QString interpolation = m_interpolations.value(std::min(qsizetype(key), m_interpolations.size() - 1));
        if (interpolation == "STEP") // as late as floats can tell apart
            add(std::max(to - std::max(1e-4, 1e-6 * to), (from + to) / 2),
                [&](size_t number) { return value(key, number); });
        const bool hasTangents = std::min(m_in.size(), m_out.size()) >= m_values.size();
        if ((interpolation != "BEZIER" && interpolation != "HERMITE") || !hasTangents)
            return;
        const int steps = int(std::min(std::ceil((to - from) * stepsPerSecond), 128.0));
        for (int step = 1; step < steps; ++step) {
            const double time = std::lerp(from, to, double(step) / steps);
            add(time, [&](size_t number) {
                return bezierAt({{{from, value(key, number)},
                                  handle(key, number, to - from, interpolation == "HERMITE"),
                                  handle(key + 1, number, from - to, interpolation == "HERMITE"),
                                  {to, value(key + 1, number)}}},
                                time);
            });
        }
    }

    const Library& m_library;
    const Sampler& m_sampler;
    QStringList m_interpolations;
    std::vector<double> m_times, m_values, m_in, m_out;
    size_t m_width;
    QStringList m_newTimes, m_newValues;
};

/// `place` makes the ids of new sources differ from those of other libraries.
QString rewrittenLibrary(const QString& text, qsizetype place) {
    const Library library(text);
    QString result;
    qsizetype copied = 0;
    for (const Sampler& sampler : library.samplers) {
        const QString linear = Keys(library, sampler).rewritten(QString("linear-%1-%2").arg(place).arg(sampler.end));
        const qsizetype start = text.lastIndexOf("<sampler", sampler.end - 1);
        if (linear.isEmpty() || start < copied)
            continue;
        result += text.sliced(copied, start - copied) + linear;
        copied = sampler.end;
    }
    return result + text.sliced(copied);
}

} // namespace

QByteArray withLinearKeys(QByteArray text) {
    constexpr QByteArrayView opening = "<library_animations";
    constexpr QByteArrayView closing = "</library_animations>";
    for (qsizetype start = text.indexOf(opening); start >= 0; start = text.indexOf(opening, start + 1)) {
        const qsizetype end = text.indexOf(closing, start);
        const QByteArrayView library = QByteArrayView(text).sliced(start, end < 0 ? 0 : end + closing.size() - start);
        // As Latin-1, each byte comes back as it was.
        if (library.contains("STEP") || library.contains("_TANGENT"))
            text.replace(start, library.size(), rewrittenLibrary(QString::fromLatin1(library), start).toLatin1());
    }
    return text;
}

} // namespace limn
