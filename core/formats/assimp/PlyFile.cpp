#include "core/formats/assimp/PlyFile.h"

#include <QByteArrayList>
#include <QtEndian>

#include <algorithm>
#include <optional>
#include <vector>

namespace limn {
namespace {

qint64 typeBytes(const QByteArray& type) {
    if (type.endsWith("char") || type.endsWith("t8"))
        return 1;
    if (type.endsWith("short") || type.endsWith("16"))
        return 2;
    return type == "double" || type == "float64" ? 8 : 4;
}

struct Property {
    QByteArrayList words; ///< Of its line in the header.

    bool isList() const { return words.value(1) == "list"; }
    bool isColor() const { return QByteArrayList{"red", "green", "blue", "alpha"}.contains(words.last()); }
    bool isIndices() const { return isList() && words.last().startsWith("vertex_ind"); }
    qint64 bytes = typeBytes(words.value(isList() ? 3 : 1));
    qint64 countBytes = isList() ? typeBytes(words.value(2)) : 0;
};

struct Element {
    QByteArray name;
    qint64 count = 0;
    std::vector<Property> properties;

    bool has(const char* property) const {
        return std::ranges::any_of(properties, [&](const Property& each) { return each.words.last() == property; });
    }
};

struct Header {
    QByteArray format;
    QByteArray comments; ///< Whole lines. One may name a texture.
    std::vector<Element> elements;
    qsizetype size = 0; ///< 0 if it has no end.

    explicit Header(const QByteArray& bytes) {
        const qsizetype end = bytes.indexOf("end_header");
        size = end < 0 ? 0 : bytes.indexOf('\n', end) + 1;
        for (const QByteArray& line : bytes.left(size).split('\n')) {
            const QByteArrayList words = line.simplified().split(' ');
            if (words[0] == "format")
                format = words.value(1);
            else if (words[0] == "comment")
                comments += line.trimmed() + '\n';
            else if (words[0] == "element")
                elements.push_back({words.value(1), words.value(2).toLongLong()});
            else if (words[0] == "property" && !elements.empty())
                elements.back().properties.push_back({words});
        }
    }

    QByteArray text() const {
        QByteArray lines = "ply\nformat " + format + " 1.0\n" + comments;
        for (const Element& element : elements) {
            lines += "element " + element.name + ' ' + QByteArray::number(element.count) + '\n';
            for (const Property& property : element.properties)
                lines += property.words.join(' ') + '\n';
        }
        return lines + "end_header\n";
    }
};

/// Steps through the values of a body without converting them.
class Body {
public:
    Body(QByteArrayView body, const QByteArray& format)
        : m_body(body), m_isText(format == "ascii"), m_isBigEndian(format == "binary_big_endian") {}

    QByteArrayView rest() const { return m_body; }

    /// As they are stored, a list with its length. Empty where the body ends first.
    QByteArrayView take(const Property& property) {
        const char* const start = m_body.data();
        const qint64 values = property.countBytes > 0 ? whole(property.countBytes) : 1;
        for (qint64 i = 0; i < values; ++i)
            if (next(property.bytes).isEmpty())
                return {};
        return values < 0 ? QByteArrayView() : QByteArrayView(start, m_body.data());
    }

    /// -1 where the body ends.
    qint64 whole(qint64 bytes) {
        const QByteArrayView value = next(bytes);
        if (value.isEmpty() || m_isText)
            return value.isEmpty() ? -1 : value.toLongLong();
        quint32 number = 0;
        for (qint64 i = 0; i < bytes; ++i)
            number = number << 8 | uchar(value[m_isBigEndian ? i : bytes - 1 - i]);
        return number;
    }

    /// As Assimp does, it passes over whatever else a line of text holds.
    void leaveRow() {
        if (m_isText)
            m_body = {std::ranges::find(m_body, '\n'), m_body.end()};
    }

    void appendInt(QByteArray& out, qint64 number) const {
        const quint32 stored = m_isBigEndian ? qToBigEndian(quint32(number)) : qToLittleEndian(quint32(number));
        out += m_isText ? QByteArray::number(number) + ' '
                        : QByteArray(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    void append(QByteArray& out, QByteArrayView values) const {
        m_isText ? out.append(values.trimmed()).append(' ') : out.append(values);
    }
    void endRow(QByteArray& out) const { out += m_isText ? "\n" : ""; }

private:
    QByteArrayView next(qint64 bytes) {
        if (m_isText) {
            const auto isSpace = [](char letter) { return uchar(letter) <= ' '; };
            m_body = {std::ranges::find_if_not(m_body, isSpace), m_body.end()};
            bytes = std::ranges::find_if(m_body, isSpace) - m_body.begin();
        }
        const QByteArrayView value = m_body.first(bytes <= m_body.size() ? bytes : 0);
        m_body = m_body.sliced(value.size());
        return value;
    }

    QByteArrayView m_body;
    bool m_isText;
    bool m_isBigEndian;
};

std::vector<QByteArrayView> rowsOf(const Element& element, Body& body) {
    std::vector<QByteArrayView> rows;
    for (qint64 row = 0; row < element.count && !element.properties.empty(); ++row) {
        const char* const start = body.rest().data();
        for (const Property& property : element.properties)
            body.take(property);
        rows.emplace_back(start, body.rest().data());
        body.leaveRow();
    }
    return rows;
}

/// Assimp drops a face's color, and writes its UVs into vertices that other faces share. So each face gets vertices of
/// its own, which hold its color. Nothing if a face names a vertex that is not there.
std::optional<QByteArray> unshared(Header& header, Body body, bool takesColors) {
    Element& ofVertices = header.elements[0];
    Element& ofFaces = header.elements[1];
    const std::vector<QByteArrayView> shared = rowsOf(ofVertices, body);
    const Property& list = *std::ranges::find_if(ofFaces.properties, &Property::isIndices);
    QByteArray vertices, faces;
    ofVertices.count = 0;
    for (qint64 face = 0; face < ofFaces.count; ++face) {
        QByteArray color;
        QByteArrayView indices;
        for (const Property& property : ofFaces.properties) {
            const QByteArrayView values = body.take(property);
            if (&property == &list)
                indices = values;
            else if (!property.isColor())
                body.append(faces, values);
            else if (takesColors)
                body.append(color, values);
        }
        Body corners(indices, header.format);
        const qint64 count = corners.whole(list.countBytes);
        body.appendInt(faces, count);
        for (qint64 corner = 0; corner < count; ++corner) {
            const auto vertex = size_t(corners.whole(list.bytes));
            if (vertex >= shared.size())
                return std::nullopt;
            body.append(vertices, shared[vertex]);
            body.endRow(vertices += color);
            body.appendInt(faces, ofVertices.count++);
        }
        body.endRow(faces);
        body.leaveRow();
    }
    if (takesColors)
        std::ranges::copy_if(ofFaces.properties, std::back_inserter(ofVertices.properties), &Property::isColor);
    std::erase_if(ofFaces.properties, [](const Property& each) { return each.isColor() || each.isIndices(); });
    ofFaces.properties.push_back({{"property", "list", "int", "int", "vertex_indices"}});
    return vertices + faces + (header.format == "ascii" ? body.rest().trimmed() : body.rest()).toByteArray();
}

} // namespace

void endPlyLinesWithLf(QByteArray& bytes) {
    const qsizetype end = bytes.indexOf("end_header");
    if (end < 0 || bytes.left(end).contains('\n'))
        return;
    const qsizetype size = bytes.left(end).contains("format binary") ? bytes.indexOf('\r', end) + 1 : bytes.size();
    std::replace(bytes.begin(), bytes.begin() + size, '\r', '\n');
}

bool isWholePly(const QByteArray& bytes) {
    const Header header(bytes);
    Body body(QByteArrayView(bytes).sliced(header.size), header.format);
    for (const Element& element : header.elements)
        for (qint64 row = 0; row < element.count && !element.properties.empty(); ++row)
            for (const Property& property : element.properties)
                if (body.take(property).isEmpty())
                    return false;
    return header.size > 0;
}

QByteArray plainPly(QByteArray bytes) {
    Header header(bytes);
    std::vector<Element>& elements = header.elements;
    if (elements.size() < 2 || elements[0].name != "vertex" || elements[1].count <= 0)
        return bytes;
    const QByteArray asWritten = header.text();
    if (!elements[0].has("red"))
        for (Property& property : elements[0].properties)
            property.words.last().replace("diffuse_", "");
    const Element& faces = elements[1];
    const bool takesColors = faces.has("red") && !elements[0].has("red");
    std::optional<QByteArray> body;
    if ((takesColors || faces.has("texcoord")) && std::ranges::count_if(faces.properties, &Property::isIndices) == 1) {
        body = unshared(header, Body(QByteArrayView(bytes).sliced(header.size), header.format), takesColors);
        if (!body)
            return bytes;
    }
    // Assimp takes a first byte of 10 for the end of the header's last line.
    const bool startsAsALine =
        header.format != "ascii" &&
        (body ? QByteArrayView(*body) : QByteArrayView(bytes).sliced(header.size)).startsWith('\n');
    if (startsAsALine)
        elements.insert(elements.begin(), {"edge", 1, {{{"property", "uchar", "padding"}}}});
    if (header.text() == asWritten && !body)
        return bytes;
    return header.text() + (startsAsALine ? "x" : "") + (body ? *body : bytes.sliced(header.size));
}

} // namespace limn
