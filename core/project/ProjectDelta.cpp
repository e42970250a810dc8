#include "core/project/ProjectDelta.h"

namespace limn {
namespace {

// What an item is recognized by after it has moved in its list, or changed.
QString keyOf(const QString& path) {
    return path;
}

QString keyOf(const Assignment& assignment) {
    return assignment.source.pointer + assignment.node;
}

QString keyOf(const PartEntry& part) {
    return part.source.pointer + part.node;
}

template <class Entry>
QString keyOf(const Entry& entry) {
    return entry.source.pointer + entry.name;
}

// Equal entries may still differ in the keys that Limn does not know, which their sources hold.
bool sameSources(const QString&, const QString&) {
    return true;
}

bool sameSources(const JsonSource& a, const JsonSource& b) {
    return a.lines == b.lines && a.pointer == b.pointer;
}

template <class Entry>
bool sameSources(const Entry& a, const Entry& b) {
    return sameSources(a.source, b.source);
}

bool sameSources(const Assignment& a, const Assignment& b) {
    return sameSources(a.source, b.source) && sameSources(a.material, b.material);
}

bool sameSources(const SceneObject& a, const SceneObject& b) {
    return sameSources(a.source, b.source) && (!a.material || !b.material || sameSources(*a.material, *b.material)) &&
           (!a.light || !b.light || sameSources(*a.light, *b.light)) &&
           std::ranges::equal(a.children, b.children, [](const auto& c, const auto& d) { return sameSources(c, d); });
}

/// Finds the item of a list that an item of another version stems from.
template <class List>
class Counterparts {
public:
    explicit Counterparts(const List& list) : m_list(list) {}

    /// For an item that is new or renamed: the place after the last one found, which may be the list's end.
    size_t find(const List::value_type& item) {
        const QString key = keyOf(item);
        const size_t size = m_list.size();
        size_t found = m_next;
        if (m_next == size || keyOf(m_list[m_next]) != key) {
            for (size_t index = m_places.isEmpty() ? size : 0; index-- > 0;)
                m_places.insert(keyOf(m_list[index]), index);
            found = m_places.value(key, m_next);
        }
        m_next = std::min(found + 1, size);
        return found;
    }

private:
    const List& m_list;
    QHash<QString, size_t> m_places; ///< Filled once the lists are out of step.
    size_t m_next = 0;
};

/// A list as runs of another's items, with its own between them.
template <class List>
class ListDelta {
public:
    ListDelta(const List& base, List version) {
        Counterparts counterparts(base);
        for (Item& item : version) {
            const size_t like = counterparts.find(item);
            if (like >= size_t(base.size()) || item != base[like] || !sameSources(item, base[like]))
                keep(std::move(item), base, like);
            else if (!m_runs.empty() && m_runs.back().count > 0 && m_runs.back().first + m_runs.back().count == like)
                ++m_runs.back().count;
            else
                m_runs.push_back({like, 1});
        }
    }

    List restore(const List& base) const {
        List list;
        list.reserve(base.size());
        size_t own = 0;
        for (const auto [first, count] : m_runs) {
            if (count > 0) {
                std::copy_n(base.begin() + first, count, std::back_inserter(list));
                continue;
            }
            list.push_back(m_own[own]);
            if constexpr (isTree)
                list.back().children = m_children[own].restore(childrenAt(base, first));
            ++own;
        }
        return list;
    }

    size_t bytes() const {
        size_t sum = sizeof(*this) + m_runs.capacity() * sizeof(Run) + m_own.capacity() * sizeof(Item);
        for (const ListDelta& children : m_children)
            sum += children.bytes();
        return sum;
    }

private:
    using Item = List::value_type;
    static constexpr bool isTree = std::is_same_v<Item, SceneObject>;

    struct Run {
        size_t first;
        size_t count; ///< 0 stands for the next of `m_own`, whose counterpart is at `first`.
    };

    static const List& childrenAt(const List& base, size_t index) {
        static const List none;
        return index < base.size() ? base[index].children : none;
    }

    void keep(Item item, const List& base, size_t like) {
        if constexpr (isTree)
            m_children.emplace_back(childrenAt(base, like), std::exchange(item.children, {}));
        m_runs.push_back({like, 0});
        m_own.push_back(std::move(item));
    }

    std::vector<Run> m_runs;
    std::vector<Item> m_own;
    std::vector<ListDelta> m_children; ///< For each own object.
};

/// Takes these lists out of a project. Whatever is not named is kept whole.
template <auto... members>
class Lists {
public:
    Lists(const Project& base, Project& version)
        : m_deltas(ListDelta(base.*members, std::exchange(version.*members, {}))...) {}

    void restore(const Project& base, Project& version) const {
        std::apply([&](const auto&... delta) { ((version.*members = delta.restore(base.*members)), ...); }, m_deltas);
    }

    size_t bytes() const {
        return std::apply([](const auto&... delta) { return (delta.bytes() + ...); }, m_deltas);
    }

private:
    std::tuple<ListDelta<std::remove_cvref_t<decltype(std::declval<Project>().*members)>>...> m_deltas;
};

} // namespace

struct ProjectDelta::Parts {
    Parts(const Project& base, Project version) : lists(base, version), rest(std::move(version)) {}

    Lists<&Project::objects, &Project::materials, &Project::assignments, &Project::hidden, &Project::selection,
          &Project::effects, &Project::parts, &Project::snapshots>
        lists;
    Project rest;
};

ProjectDelta::ProjectDelta(const Project& base, Project version)
    : m_parts(std::make_shared<const Parts>(base, std::move(version))),
      m_bytes(sizeof(Project) + m_parts->lists.bytes()) {}

Project ProjectDelta::restore(const Project& base) const {
    Project version = m_parts->rest;
    m_parts->lists.restore(base, version);
    return version;
}

} // namespace limn
