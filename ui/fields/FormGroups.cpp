#include "ui/fields/FormGroups.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

namespace limn {
namespace {

constexpr size_t mostRowsWithoutFilter = 14;
constexpr size_t mostRowsAllOpen = 32;

} // namespace

void FormGroups::clear() {
    m_rows.clear();
    m_headings.clear();
    m_inUse.clear();
}

void FormGroups::addRow(const Parameter& parameter, QWidget* row) {
    if (parameter.hidden)
        row->hide();
    else
        m_rows.push_back({parameter.group, parameter.label + ' ' + parameter.name + ' ' + parameter.group, row});
}

QWidget* FormGroups::makeHeading(const QString& group) {
    auto* heading = m_headings[group] = new QToolButton;
    heading->setProperty("role", "heading");
    heading->setText(plainCaption(group));
    heading->setAccessibleName(tr("%1 group").arg(group));
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(heading, &QToolButton::clicked, this, [=, this] {
        if (m_search.isEmpty())
            m_openedByUser[group] = !isOpen(group);
        apply();
    });
    return heading;
}

void FormGroups::noteValue(const Parameter& parameter, const FieldValue& value) {
    if (!value.written.isUndefined() || value.value.texture.image != parameter.initialTexture.image ||
        encodeValue(parameter, value.value.numbers) != encodeValue(parameter, parameter.initial))
        m_inUse << parameter.group;
}

void FormGroups::setFilter(const QString& text) {
    m_search = text.trimmed();
}

bool FormGroups::isWorthFiltering() const {
    return m_rows.size() > mostRowsWithoutFilter;
}

bool FormGroups::isOpen(const QString& group) const {
    return group.isEmpty() || !m_search.isEmpty() ||
           m_openedByUser.value(group, m_rows.size() <= mostRowsAllOpen || m_inUse.contains(group));
}

bool FormGroups::apply() {
    QSet<QString> found;
    for (const Row& row : m_rows) {
        const bool matches = hasAllWords(row.text, m_search);
        if (matches)
            found << row.group;
        row.widget->setVisible(matches && isOpen(row.group));
    }
    for (auto heading = m_headings.begin(); heading != m_headings.end(); ++heading) {
        const QIcon arrow = icon(isOpen(heading.key()) ? "down" : "right");
        if ((*heading)->icon().cacheKey() != arrow.cacheKey()) // a new icon lays the form out again
            (*heading)->setIcon(arrow);
        (*heading)->setVisible(found.contains(heading.key()));
    }
    return m_search.isEmpty() || !found.isEmpty();
}

} // namespace limn
