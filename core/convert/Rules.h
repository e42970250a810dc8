#pragma once

#include <QSet>
#include <QStringList>

#include <vector>

namespace limn::convert {

/// What is true of the thing that is being converted, as words such as `unshaded` or `Space=2`.
using Facts = QSet<QString>;

/// A table of shaders/convert. Its columns are the subjects that a row is for, its conditions, and what it gives.
class Rules {
public:
    explicit Rules(const QString& name);

    bool knows(const QString& subject) const { return m_rows.contains(subject); }
    /// What the subject's rows give, in their order. With no facts, the conditions are not tested.
    std::vector<QStringList> matching(const QString& subject, const Facts* facts) const;

private:
    struct Row {
        QStringList conditions; ///< All must hold. `!a` is the opposite of `a`, and `a/b` either.
        QStringList cells;
    };

    QHash<QString, std::vector<Row>> m_rows;
};

} // namespace limn::convert
