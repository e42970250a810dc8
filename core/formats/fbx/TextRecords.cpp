#include "core/base/Diagnostic.h"
#include "core/formats/fbx/Records.h"

#include <algorithm>
#include <charconv>
#include <cmath>

// `Name: field, field { records }`, where an array is `*count { a: number, number }`.

namespace limn::fbx {
namespace {

bool isGap(char letter) {
    return uchar(letter) <= ' ' || letter == ',';
}

QByteArrayView firstWord(QByteArrayView text) {
    const auto ends = [](char letter) {
        return isGap(letter) || letter == ';' || letter == ':' || letter == '{' || letter == '}' || letter == '"';
    };
    return {text.begin(), std::ranges::find_if(text, ends)};
}

/// The text is not empty, and neither is the result.
QByteArrayView firstWordOrSign(QByteArrayView text) {
    return text.first(std::max<qsizetype>(firstWord(text).size(), 1));
}

QString shortened(QByteArrayView word) {
    return QString::fromUtf8(word.first(std::min<qsizetype>(word.size(), 40)));
}

/// False unless the whole word is one.
template <class T>
bool parseNumber(QByteArrayView word, T& number) {
    const char* const end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data() + int(word.startsWith('+')), end, number);
    return result.ec == std::errc() && result.ptr == end;
}

class TextReader {
public:
    explicit TextReader(const QByteArray& bytes) : m_rest(bytes) {}

    Record read() {
        Record file;
        for (skipGaps(m_rest); !m_rest.isEmpty(); skipGaps(m_rest))
            addRecord(file, 0);
        return file;
    }

private:
    Fault damaged() const {
        return {tr("the file is damaged: no record starts with '%1'").arg(shortened(firstWordOrSign(m_rest))),
                m_rest.data()};
    }

    bool accept(char letter) {
        skipGaps(m_rest);
        const bool isThere = m_rest.startsWith(letter);
        m_rest = m_rest.sliced(int(isThere));
        return isThere;
    }

    QByteArrayView takeThrough(char last) {
        const qsizetype end = m_rest.indexOf(last);
        if (end < 0)
            throw cutOff(m_rest.data());
        return std::exchange(m_rest, m_rest.sliced(end + 1)).first(end);
    }

    bool isAtName() const { return m_rest.sliced(firstWord(m_rest).size()).startsWith(':'); }

    Field array() {
        takeThrough('{');
        skipGaps(m_rest);
        if (isAtName())
            takeThrough(':');
        return {.kind = Field::Kind::TextArray, .bytes = takeThrough('}')};
    }

    Field word() {
        Field field{.bytes = firstWord(m_rest)};
        m_rest = m_rest.sliced(field.bytes.size());
        if (!parseNumber(field.bytes, field.real))
            return {.kind = Field::Kind::Text, .real = NAN, .bytes = field.bytes};
        if (!parseNumber(field.bytes, field.whole))
            field.whole = wholeOf(field.real);
        return field;
    }

    void addFields(Record& record) {
        for (;;) {
            if (accept('"'))
                record.fields.push_back({.kind = Field::Kind::Text, .bytes = takeThrough('"')});
            else if (accept('*'))
                record.fields.push_back(array());
            else if (firstWord(m_rest).isEmpty() || isAtName())
                return;
            else
                record.fields.push_back(word());
        }
    }

    void addRecord(Record& parent, int depth) {
        if (m_rest.size() == firstWord(m_rest).size())
            throw cutOff(m_rest.data());
        if (!isAtName())
            throw damaged();
        checkDepth(depth, m_rest.data());
        Record& record = parent.children.emplace_back(Record{takeThrough(':')});
        addFields(record);
        if (accept('{'))
            while (!accept('}'))
                addRecord(record, depth + 1);
    }

    QByteArrayView m_rest;
};

} // namespace

void skipGaps(QByteArrayView& text) {
    const auto endsLine = [](char letter) { return letter == '\n' || letter == '\r'; };
    const char* at = std::ranges::find_if_not(text, isGap);
    while (at != text.end() && *at == ';')
        at = std::find_if_not(std::find_if(at, text.end(), endsLine), text.end(), isGap);
    text = {at, text.end()};
}

double takeNumber(QByteArrayView& text) {
    const QByteArrayView word = firstWordOrSign(text);
    text = text.sliced(word.size());
    double number = 0;
    if (parseNumber(word, number))
        return number;
    if (!word.contains(".#")) // as in 1.#QNAN
        throw Fault{tr("the file is damaged: '%1' is no number").arg(shortened(word)), word.data()};
    return NAN;
}

Record readTextRecords(const QByteArray& bytes) {
    return TextReader(bytes).read();
}

} // namespace limn::fbx
