#include "core/formats/assimp/MtlFile.h"

#include "core/formats/MergeConflict.h"
#include "core/formats/assimp/Statements.h"

namespace limn {
namespace {

using Content = ModelImage::Content;

/// Up to `most` of them, from the front of the text.
std::vector<double> takeNumbers(std::string_view& text, size_t most) {
    std::vector<double> numbers;
    for (std::string_view rest = text; numbers.size() < most; text = rest) {
        const std::optional<double> number = numberOf(takeWord(rest));
        if (!number || !std::isfinite(*number))
            break;
        numbers.push_back(*number);
    }
    return numbers;
}

QByteArray takeLowerWord(std::string_view& text) {
    return trimmedText(takeWord(text)).toLower();
}

/// u, then v and w if they are given.
glm::dvec2 takePair(std::string_view& text, double otherwise) {
    std::vector<double> numbers = takeNumbers(text, 3);
    numbers.resize(2, otherwise);
    return {numbers[0], numbers[1]};
}

/// False, with nothing taken, where the file's name starts.
bool takeOption(std::string_view& text, MtlMaterial::Map& map) {
    static const QHash<QByteArray, Content> channels{
        {"r", Content::InRed}, {"g", Content::InGreen}, {"b", Content::InBlue}, {"m", Content::InAlpha}};
    static const QByteArrayList unusedWithWord{"-blendu", "-blendv", "-cc", "-type", "-texres", "-colorspace"};
    std::string_view rest = text;
    const QByteArray option = takeLowerWord(rest);
    if (option == "-s")
        map.mapping.tiling = takePair(rest, 1);
    else if (option == "-o")
        map.mapping.offset = takePair(rest, 0);
    else if (option == "-bm")
        map.strength = numberOf(takeWord(rest)).value_or(1);
    else if (option == "-clamp")
        map.sampling.u = map.sampling.v = takeLowerWord(rest) == "on" ? Texture::Wrap::Clamp : Texture::Wrap::Repeat;
    else if (option == "-imfchan")
        map.content = channels.value(takeLowerWord(rest), Content::Plain);
    else if (option == "-t" || option == "-mm" || option == "-boost")
        takeNumbers(rest, 3);
    else if (unusedWithWord.contains(option))
        takeWord(rest);
    else
        return false;
    text = rest;
    return true;
}

class MtlParser {
public:
    MtlParser(const QByteArray& text, const QString& path, Diagnostics& diagnostics)
        : m_statements(text), m_path(path), m_diagnostics(diagnostics) {}

    std::vector<MtlMaterial> run() {
        while (m_statements.next()) {
            if (m_statements.keyword() == "newmtl")
                start(trimmedText(m_statements.rest()));
            else if (!m_materials.empty())
                read(m_statements.keyword(), m_materials[m_current]);
        }
        return std::move(m_materials);
    }

private:
    /// A name that comes again adds to the same material.
    void start(const QByteArray& name) {
        m_current = m_byName.try_emplace(name, m_materials.size()).first->second;
        if (m_current == m_materials.size())
            m_materials.push_back({name, m_path});
    }

    void read(std::string_view keyword, MtlMaterial& material) {
        ClassicMaterial& values = material.values;
        if (keyword == "kd")
            values.color = color();
        else if (keyword == "ke")
            values.emissive = color().value_or(values.emissive);
        else if (keyword == "d")
            values.opacity = number().value_or(1);
        else if (keyword == "tr")
            values.opacity = 1 - number().value_or(0);
        else if (keyword == "ns")
            values.shininess = number().value_or(0);
        else if (keyword == "pr")
            values.roughness = number();
        else if (keyword == "pm")
            values.metallic = number().value_or(0);
        else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm")
            readMap(material);
    }

    void warnOfValue() {
        m_diagnostics.warning(m_path, m_statements.line(),
                              tr("cannot read the value '%1'; it is left out").arg(trimmedText(m_statements.rest())));
    }

    std::optional<double> number() {
        std::string_view rest = m_statements.rest();
        if (std::string_view after = rest; takeLowerWord(after) == "-halo")
            rest = after;
        if (const std::vector<double> numbers = takeNumbers(rest, 1); !numbers.empty())
            return numbers[0];
        warnOfValue();
        return std::nullopt;
    }

    /// One number is a gray.
    std::optional<glm::dvec3> color() {
        std::string_view rest = m_statements.rest();
        const std::vector<double> numbers = takeNumbers(rest, 3);
        if (numbers.size() == 3)
            return glm::dvec3(numbers[0], numbers[1], numbers[2]);
        if (numbers.size() == 1 && takeWord(rest).empty())
            return glm::dvec3(numbers[0]);
        warnOfValue();
        return std::nullopt;
    }

    void readMap(MtlMaterial& material) {
        MtlMaterial::Map map{.line = m_statements.line()};
        std::string_view rest = m_statements.rest();
        while (takeOption(rest, map)) {
        }
        map.file = QString::fromUtf8(trimmedText(rest));
        if (!map.file.isEmpty())
            material.maps[std::string(m_statements.keyword())] = map;
    }

    Statements m_statements;
    const QString& m_path;
    Diagnostics& m_diagnostics;
    std::vector<MtlMaterial> m_materials;
    std::map<QByteArray, size_t> m_byName;
    size_t m_current = 0;
};

} // namespace

std::vector<MtlMaterial> parseMtl(const QByteArray& text, const QString& path, Diagnostics& diagnostics) {
    if (reportConflict(text, path, diagnostics))
        return {};
    return MtlParser(text, path, diagnostics).run();
}

} // namespace limn
