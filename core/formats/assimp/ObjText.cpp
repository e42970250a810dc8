#include "core/formats/assimp/ObjText.h"

#include "core/formats/MergeConflict.h"
#include "core/formats/assimp/Statements.h"

#include <array>
#include <charconv>

namespace limn {
namespace {

enum List { Positions, Uvs, Normals };

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Such as `-12.5`, which most numbers are, and which needs no closer look.
bool isPlainNumber(std::string_view word) {
    constexpr size_t longest = 19;
    const auto* const start = word.begin() + int(word.starts_with('-'));
    const auto* const point = std::find_if_not(start, word.end(), isDigit);
    return point != start && word.size() <= longest &&
           (point == word.end() || (*point == '.' && std::all_of(point + 1, word.end(), isDigit)));
}

QString shown(std::string_view word) {
    constexpr size_t longest = 40;
    return QString::fromUtf8(word.substr(0, longest));
}

class ObjRewriter {
public:
    ObjRewriter(const QByteArray& text, ObjMaterials& materials, Import& import)
        : m_statements(text), m_materials(materials), m_import(import) {
        m_out.reserve(size_t(text.size()));
    }

    QByteArray run() {
        while (m_ok && m_statements.next())
            rewrite(m_statements.keyword(), m_statements.rest());
        if (m_ok)
            checkReferences();
        if (m_ok && m_import.allowsTriangles(m_triangles) && m_triangles == 0)
            m_import.fail(m_counts[Positions] == 0
                              ? tr("the model has no triangles")
                              : tr("the model has no triangles, and points and lines are not drawn"));
        return QByteArray::fromStdString(m_out);
    }

private:
    struct Reference {
        qint64 index = 0;
        int line = 0;
    };

    void fail(const QString& text) {
        m_import.fail(text, m_statements.line());
        m_ok = false;
    }

    void rewrite(std::string_view keyword, std::string_view rest) {
        if (keyword == "f" || keyword == "l" || keyword == "p")
            addElement(keyword, rest);
        else if (keyword == "v")
            addVector(Positions, rest);
        else if (keyword == "vt")
            addVector(Uvs, rest);
        else if (keyword == "vn")
            addVector(Normals, rest);
        // Assimp takes quadratic time over objects, and cuts their names at a space. Groups become the same nodes.
        else if (keyword == "g" || (keyword == "o" && !rest.empty()))
            m_out.append("g").append(rest).append("\n");
        else if (keyword == "usemtl")
            useMaterial(trimmedText(rest));
        else if (keyword == "mtllib")
            m_materials.libraries.emplace_back(trimmedText(rest), m_statements.line());
        else if (keyword == "surf" || keyword == "curv")
            m_import.warn(tr("free-form curves and surfaces are not drawn"));
    }

    void useMaterial(const QByteArray& name) {
        if (name.isEmpty())
            return;
        m_materials.firstUses.try_emplace(name, m_statements.line());
        m_out.append("usemtl ").append(name.toStdString()).append("\n");
    }

    void addNumber(std::string_view word, List list) {
        m_out += ' ';
        if (isPlainNumber(word)) {
            m_out += word;
            return;
        }
        std::optional<double> number = numberOf(word);
        if (double start = 0;
            !number && std::from_chars(word.data(), word.data() + word.size(), start).ec == std::errc()) {
            m_import.warn(tr("'%1' is read as %2").arg(shown(word), QString::number(start)), m_statements.line());
            number = start;
        }
        const bool isFinite = number && std::abs(*number) <= std::numeric_limits<float>::max();
        if (!number || (!isFinite && list == Positions))
            return fail(tr("'%1' is not a finite number").arg(shown(word)));
        std::array<char, 32> digits{};
        m_out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), isFinite ? float(*number) : 0.0F).ptr);
    }

    /// A position may be followed by a weight, or by a color with or without alpha.
    void addVector(List list, std::string_view rest) {
        constexpr std::array keywords{"v", "vt", "vn"};
        std::array<std::string_view, 6> words;
        size_t count = 0;
        while (count < words.size() && !(words.at(count) = takeWord(rest)).empty())
            ++count;
        const size_t needed = list == Uvs ? 1 : 3;
        if (count < needed)
            return fail(tr("'%1' needs %2 numbers, and has %3").arg(keywords.at(list)).arg(needed).arg(count));
        if (list == Uvs && count == 1)
            words[1] = "0";
        size_t kept = list == Uvs ? 2 : 3;
        if (list == Positions && (count == 6 || (count == 4 && numberOf(words[3]).value_or(0) != 0)))
            kept = count;
        m_out += keywords.at(list);
        for (const std::string_view word : std::span(words).first(kept))
            addNumber(word, list);
        m_out += '\n';
        ++m_counts.at(list);
    }

    /// Counted from 1; 0 where there is none.
    qint64 takeIndex(std::string_view& corner, List list) {
        corner.remove_prefix(size_t(corner.starts_with('+')));
        int written = 0;
        corner.remove_prefix(
            size_t(std::from_chars(corner.data(), corner.data() + corner.size(), written).ptr - corner.data()));
        corner.remove_prefix(size_t(corner.starts_with('/')));
        const qint64 index = written < 0 ? m_counts.at(list) + 1 + written : written;
        if (index > m_highest.at(list).index)
            m_highest.at(list) = {index, m_statements.line()};
        return std::max<qint64>(index, 0);
    }

    void addIndex(qint64 index) {
        std::array<char, 24> digits{};
        m_out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), index).ptr);
    }

    void addCorner(std::string_view word) {
        std::string_view rest = word;
        const qint64 position = takeIndex(rest, Positions);
        const qint64 uv = takeIndex(rest, Uvs);
        const qint64 normal = takeIndex(rest, Normals);
        if (!rest.empty())
            return fail(tr("'%1' is no corner of a face, such as 1, 1/2 or 1/2/3").arg(shown(word)));
        if (position == 0)
            return fail(tr("vertex index out of range: %1").arg(shown(word)));
        m_out += ' ';
        addIndex(position);
        // In a file without UVs, Assimp would take this index for a normal's.
        const bool hasUv = uv > 0 && (m_counts[Uvs] > 0 || m_counts[Normals] == 0);
        if (hasUv || normal > 0)
            m_out += '/';
        if (hasUv)
            addIndex(uv);
        if (normal > 0) {
            m_out += '/';
            addIndex(normal);
        }
    }

    void addElement(std::string_view keyword, std::string_view rest) {
        m_out += keyword;
        qint64 corners = 0;
        for (std::string_view word; m_ok && !(word = takeWord(rest)).empty(); ++corners)
            addCorner(word);
        m_out += '\n';
        if (keyword == "f")
            m_triangles += std::max<qint64>(corners - 2, 0);
    }

    /// At the end, since a face may come before its vertices.
    void checkReferences() {
        const auto lacks = [&](List list) { return m_highest.at(list).index > m_counts.at(list); };
        if (lacks(Positions))
            m_import.fail(tr("vertex index out of range: %1, where the file has %2")
                              .arg(m_highest[Positions].index)
                              .arg(m_counts[Positions]),
                          m_highest[Positions].line);
        if (lacks(Uvs))
            m_import.warn(tr("a face refers to a UV that the file lacks; its group has none"), m_highest[Uvs].line);
        if (lacks(Normals))
            m_import.warn(tr("a face refers to a normal that the file lacks; its group gets new ones"),
                          m_highest[Normals].line);
    }

    Statements m_statements;
    ObjMaterials& m_materials;
    Import& m_import;
    std::string m_out;
    std::array<qint64, 3> m_counts{};
    std::array<Reference, 3> m_highest{};
    qint64 m_triangles = 0;
    bool m_ok = true;
};

} // namespace

QByteArray plainObj(const QByteArray& text, ObjMaterials& materials, Import& import) {
    if (reportConflict(text, import.path, import.diagnostics))
        return {};
    return ObjRewriter(text, materials, import).run();
}

} // namespace limn
