#include "core/formats/assimp/Preflight.h"

#include <QFile>
#include <QRegularExpression>
#include <QtEndian>

namespace limn {
namespace {

constexpr qsizetype stlHeader = 84;
constexpr qsizetype stlTriangle = 50;

qint64 plyTypeBytes(const QByteArray& type) {
    if (type.endsWith("char") || type.endsWith("t8"))
        return 1;
    if (type.endsWith("short") || type.endsWith("16"))
        return 2;
    return type == "double" || type == "float64" ? 8 : 4;
}

struct PlyElement {
    struct Property {
        qint64 bytes = 0;
        qint64 countBytes = 0; ///< Above 0 for a list.
    };
    qint64 count = 0;
    std::vector<Property> properties;
};

/// Steps through the values of a PLY's body without converting them.
class PlyBody {
public:
    PlyBody(QByteArrayView body, const QByteArray& format)
        : m_body(body), m_isText(format == "ascii"), m_isBigEndian(format == "binary_big_endian") {}

    bool holds(const PlyElement& element) {
        for (qint64 row = 0; row < element.count && !element.properties.empty(); ++row)
            for (const auto& [bytes, countBytes] : element.properties)
                if (!skip(countBytes > 0 ? listLength(countBytes) : 1, bytes))
                    return false;
        return true;
    }

private:
    QByteArrayView take(qint64 bytes) {
        if (m_isText) {
            const auto isSpace = [](char letter) { return uchar(letter) <= ' '; };
            m_body = {std::find_if_not(m_body.begin(), m_body.end(), isSpace), m_body.end()};
            bytes = std::find_if(m_body.begin(), m_body.end(), isSpace) - m_body.begin();
        }
        const QByteArrayView value = m_body.first(bytes <= m_body.size() ? bytes : 0);
        m_body = m_body.sliced(value.size());
        return value;
    }

    qint64 listLength(qint64 bytes) {
        const QByteArrayView value = take(bytes);
        if (value.isEmpty() || m_isText)
            return value.isEmpty() ? -1 : value.toLongLong();
        quint32 length = 0;
        for (qint64 i = 0; i < bytes; ++i)
            length = length << 8 | uchar(value[m_isBigEndian ? i : bytes - 1 - i]);
        return length;
    }

    bool skip(qint64 values, qint64 bytes) {
        for (qint64 i = 0; i < values; ++i)
            if (take(bytes).isEmpty())
                return false;
        return values >= 0;
    }

    QByteArrayView m_body;
    bool m_isText;
    bool m_isBigEndian;
};

bool isWholePly(const QByteArray& bytes) {
    const qsizetype headerEnd = bytes.indexOf("end_header");
    const qsizetype bodyStart = bytes.indexOf('\n', headerEnd) + 1;
    if (headerEnd < 0 || bodyStart == 0)
        return false;
    QByteArray format;
    std::vector<PlyElement> elements;
    for (const QByteArray& line : bytes.left(headerEnd).split('\n')) {
        const QByteArrayList words = line.simplified().split(' ');
        if (words[0] == "format")
            format = words.value(1);
        else if (words[0] == "element")
            elements.push_back({words.value(2).toLongLong()});
        else if (const bool isList = words.value(1) == "list"; words[0] == "property" && !elements.empty())
            elements.back().properties.push_back(
                {plyTypeBytes(words.value(isList ? 3 : 1)), isList ? plyTypeBytes(words.value(2)) : 0});
    }
    PlyBody body(QByteArrayView(bytes).sliced(bodyStart), format);
    return std::all_of(elements.begin(), elements.end(),
                       [&](const PlyElement& element) { return body.holds(element); });
}

qint64 announcedStlBytes(const QByteArray& bytes) {
    return stlHeader + stlTriangle * qFromLittleEndian<quint32>(bytes.constData() + stlHeader - 4);
}

bool isCutOffStl(const QByteArray& bytes) {
    constexpr qsizetype ends = 1024;
    if (!bytes.left(ends).contains('\0'))
        return bytes.left(ends).contains("facet") && !bytes.right(ends).contains("endsolid");
    return bytes.size() < stlHeader || bytes.size() < announcedStlBytes(bytes);
}

} // namespace

bool isBinaryStl(const QByteArray& bytes) {
    return bytes.size() >= stlHeader && bytes.size() == announcedStlBytes(bytes);
}

void checkHeader(Import& import) {
    static const QRegularExpression plyFaces(R"(\selement\s+face\s+(\d+))");
    constexpr qsizetype longestHeader = 1 << 16;
    QFile file(import.path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(longestHeader) : QByteArray();
    qint64 faces = 0;
    if (import.path.endsWith(".ply", Qt::CaseInsensitive))
        faces = plyFaces.match(QString::fromLatin1(header)).captured(1).toLongLong();
    else if (header.size() >= stlHeader && announcedStlBytes(header) == file.size())
        faces = (file.size() - stlHeader) / stlTriangle;
    import.allowsTriangles(faces);
}

void checkComplete(const QByteArray& bytes, Import& import) {
    const bool isStl = import.path.endsWith(".stl", Qt::CaseInsensitive);
    if ((bytes.left(3).toLower() == "ply" && !isWholePly(bytes)) || (isStl && isCutOffStl(bytes)))
        import.fail(tr("the file is cut off: it holds less than it announces"));
}

} // namespace limn
