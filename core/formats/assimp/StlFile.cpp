#include "core/formats/assimp/StlFile.h"

#include "core/base/Color.h"
#include "core/formats/MaterialValues.h"

#include <QtEndian>

namespace limn {
namespace {

constexpr qsizetype headerBytes = 84;
constexpr qsizetype facetBytes = 50;
constexpr qsizetype ends = 1024; // enough of a file's start or end to tell its kind

qint64 announcedBytes(const QByteArray& bytes) {
    return headerBytes + facetBytes * qFromLittleEndian<quint32>(bytes.constData() + headerBytes - 4);
}

bool isText(const QByteArray& bytes) {
    return !bytes.left(ends).contains('\0') && !isBinaryStl(bytes);
}

/// Five bits for each channel, from the lowest up.
glm::vec3 channelsOf(quint16 word) {
    return glm::vec3(word & 31, word >> 5 & 31, word >> 10 & 31) / 31.0F;
}

} // namespace

std::optional<qint64> binaryStlFacets(const QByteArray& start, qint64 fileSize) {
    if (start.size() < headerBytes || announcedBytes(start) != fileSize)
        return std::nullopt;
    return (fileSize - headerBytes) / facetBytes;
}

bool isCutOffStl(const QByteArray& bytes) {
    if (isText(bytes))
        return bytes.left(ends).contains("facet") && !bytes.right(ends).contains("endsolid");
    return bytes.size() < headerBytes || bytes.size() < announcedBytes(bytes);
}

void dropStlTrailer(QByteArray& bytes) {
    if (bytes.size() > headerBytes && bytes.left(headerBytes).contains('\0') &&
        bytes.size() - announcedBytes(bytes) < facetBytes)
        bytes.truncate(announcedBytes(bytes));
}

void lowerStlKeywords(QByteArray& bytes) {
    if (!isText(bytes))
        return;
    constexpr QByteArrayView beforeName = "solid";
    const char* const start = bytes.data();
    bool isName = false;
    for (char& letter : bytes) {
        isName = isName && letter != '\n' && letter != '\r';
        if (!isName && letter >= 'A' && letter <= 'Z')
            letter = char(letter - 'A' + 'a');
        isName = isName || (letter == 'd' && QByteArrayView(start, &letter + 1).endsWith(beforeName));
    }
}

// A facet ends with a word that may hold a color. VisCAM and SolidView set its top bit where it does, and put blue
// lowest. Magics has `COLOR=` and the part's color in the header, clears that bit where it does, and puts red lowest.
std::vector<glm::vec4> facetColorsOf(const QByteArray& bytes) {
    constexpr quint16 topBit = 0x8000;
    constexpr QByteArrayView mark = "COLOR=";
    std::vector<quint16> words(binaryStlFacets(bytes, bytes.size()).value_or(0));
    for (size_t facet = 0; facet < words.size(); ++facet)
        words[facet] = qFromLittleEndian<quint16>(bytes.constData() + headerBytes + (facet + 1) * facetBytes - 2);
    const qsizetype markAt = bytes.left(headerBytes - 4 - 3).indexOf(mark);
    const bool isMagics = markAt >= 0;
    const auto hasTopBit = [](quint16 word) { return (word & topBit) != 0; };
    if (words.empty() || (!isMagics && std::ranges::none_of(words, hasTopBit)))
        return {};
    glm::vec4 ofPart = Color::fromLinear({glm::dvec3(defaultGray), 1}).srgb;
    for (int channel = 0; isMagics && channel < 3; ++channel)
        ofPart[channel] = float(uchar(bytes[markAt + mark.size() + channel])) / 255;
    // Some writers of that header leave all words 0, and MeshLab sets the top bit of colors that it means.
    const bool varies = std::ranges::adjacent_find(words, std::not_equal_to()) != words.end();
    const bool areUnused = !varies && words[0] == 0;
    const bool areAllMeant = varies && std::ranges::all_of(words, hasTopBit);
    std::vector<glm::vec4> colors;
    for (const quint16 word : words) {
        const glm::vec3 own = channelsOf(word);
        if (areUnused || (hasTopBit(word) == isMagics && !areAllMeant))
            colors.push_back(ofPart);
        else
            colors.emplace_back(isMagics ? own : glm::vec3(own.b, own.g, own.r), 1);
    }
    return colors;
}

} // namespace limn
