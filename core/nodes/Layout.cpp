#include "core/nodes/Layout.h"

#include <ranges>

namespace limn::nodes {
namespace {

constexpr double columnGap = 44;
constexpr double rowGap = 18;

class Layout {
public:
    Layout(const NodeGraph& graph, std::vector<NodeBox>& boxes)
        : m_graph(graph), m_boxes(boxes), m_readers(boxes.size()), m_columns(boxes.size()) {}

    void run() {
        std::map<int, std::vector<int>> byColumn;
        for (int node = m_graph.output(); node >= 0; --node) {
            if (m_readers[node].empty() && node != m_graph.output())
                m_columns[node] = 1;
            const std::vector<Port>& inputs = m_graph.nodes[node].inputs;
            for (int port = 0; port < int(inputs.size()); ++port) {
                if (const int source = inputs[port].source.node; source >= 0) {
                    m_readers[source].emplace_back(node, port);
                    m_columns[source] = std::max(m_columns[source], m_columns[node] + 1);
                }
            }
            if (m_boxes[node].place)
                m_taken.push_back(rectOf(node, m_boxes[node].place.value_or(QPointF())));
            else if (!m_boxes[node].size.isEmpty())
                byColumn[m_columns[node]].push_back(node);
        }
        for (const auto& [column, nodes] : byColumn)
            place(nodes);
    }

private:
    QRectF rectOf(int node, const QPointF& corner) const {
        return QRectF(corner, m_boxes[node].size).adjusted(-m_boxes[node].margin, 0, 0, 0);
    }

    /// To the left of all that it feeds, and level with their ports. One that feeds nothing goes below the rest.
    QPointF wantedPlace(int node) const {
        const NodeBox& box = m_boxes[node];
        double right = std::numeric_limits<double>::max();
        double sum = 0;
        int count = 0;
        for (const auto& [reader, port] : m_readers[node]) {
            if (const auto& corner = m_boxes[reader].place) {
                right = std::min(right, corner->x() - m_boxes[reader].margin);
                sum += corner->y() + m_boxes[reader].inputYs[port];
                ++count;
            }
        }
        if (count > 0)
            return {right - columnGap - box.size.width(), sum / count - box.outputY};
        QRectF all;
        for (const QRectF& taken : m_taken)
            all |= taken;
        return m_taken.empty() ? QPointF()
                               : QPointF(all.right() - 2 * box.size.width() - columnGap, all.bottom() + 3 * rowGap);
    }

    /// Boxes that would overlap are stacked around the middle of where they want to be.
    void stack(std::vector<std::pair<QPointF, int>>& wanted) const {
        struct Pile {
            size_t first;
            double count, sumOfTops, height;
            double top() const { return sumOfTops / count; }
        };
        std::vector<Pile> piles;
        for (size_t index = 0; index < wanted.size(); ++index) {
            piles.push_back({index, 1, wanted[index].first.y(), m_boxes[wanted[index].second].size.height() + rowGap});
            while (piles.size() > 1 && piles.back().top() < piles.end()[-2].top() + piles.end()[-2].height) {
                const Pile lower = piles.back();
                piles.pop_back();
                piles.back().sumOfTops += lower.sumOfTops - lower.count * piles.back().height;
                piles.back().count += lower.count;
                piles.back().height += lower.height;
            }
        }
        for (const Pile& pile : piles) {
            double top = pile.top();
            for (size_t index = pile.first; index < pile.first + size_t(pile.count); ++index) {
                wanted[index].first.setY(top);
                top += m_boxes[wanted[index].second].size.height() + rowGap;
            }
        }
    }

    /// How far the box must slide, up or down, to be free.
    double slide(QRectF box, double way) const {
        const double start = box.top();
        const auto covers = [&](const QRectF& taken) {
            return taken.adjusted(-8, 1 - rowGap, 8, rowGap - 1).intersects(box);
        };
        for (auto hit = std::ranges::find_if(m_taken, covers); hit != m_taken.end();
             hit = std::ranges::find_if(m_taken, covers))
            box.moveTop(way > 0 ? hit->bottom() + rowGap : hit->top() - rowGap - box.height());
        return box.top() - start;
    }

    void place(const std::vector<int>& column) {
        std::vector<std::pair<QPointF, int>> wanted;
        wanted.reserve(column.size());
        for (int node : std::views::reverse(column))
            wanted.emplace_back(wantedPlace(node), node);
        std::ranges::stable_sort(wanted, {},
                                 [&](const auto& each) { return each.first.y() + m_boxes[each.second].outputY; });
        stack(wanted);
        for (auto [corner, node] : wanted) {
            const double down = slide(rectOf(node, corner), 1);
            const double up = slide(rectOf(node, corner), -1);
            corner = QPointF(corner.x(), corner.y() + (down <= -up ? down : up)).toPoint();
            m_boxes[node].place = corner;
            m_taken.push_back(rectOf(node, corner));
        }
    }

    const NodeGraph& m_graph;
    std::vector<NodeBox>& m_boxes;
    std::vector<std::vector<std::pair<int, int>>> m_readers;
    std::vector<int> m_columns; ///< Counted from the right.
    std::vector<QRectF> m_taken;
};

} // namespace

void layOut(const NodeGraph& graph, std::vector<NodeBox>& boxes) {
    Layout(graph, boxes).run();
}

} // namespace limn::nodes
