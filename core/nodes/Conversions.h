#pragma once

#include "core/nodes/Draft.h"

namespace limn::nodes {

/// As a person would write it: `0.5`, `vec3(1.0)`. Numbers that are missing repeat a single one, or else are 0.
QString literalText(const shader::Type& type, std::vector<double> numbers);

/// How much is lost or made up on the way from one type to the other. Nothing if there is no way.
std::optional<int> conversionCost(const shader::Type& from, const shader::Type& to);

/// The types of each node's inputs while the text has no errors.
class PortTypes {
public:
    explicit PortTypes(const Draft& draft);

    /// After an input has got another type: takes other overloads, changes the types of locals, and writes conversions,
    /// until all fits again.
    void restore(Draft& draft) const;

private:
    std::vector<Draft::Splice> mend(const Draft& draft, int node) const;

    QHash<Draft::Handle, std::vector<shader::Type>> m_types;
};

} // namespace limn::nodes
