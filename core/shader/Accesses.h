#pragma once

#include "core/shader/Uses.h"

namespace limn::shader {

/// Where a whole program reads and writes its variables and the fields of its structs. It points into the program.
struct Accesses {
    /// Each function must follow those that it calls.
    explicit Accesses(const Program& program);

    /// Whether leaving it out would change nothing.
    bool isPure(const Expression& expression) const;

    QSet<const Variable*> read; ///< An assignment that is a statement of its own reads nothing of its target.
    QSet<const Variable*> written;
    /// What each field is given. Null stands for a change of a part, or for anything.
    QHash<const Variable*, std::vector<const Expression*>> fieldValues;

private:
    void addStatement(const Statement& statement);
    void addValue(const Expression& expression);
    void addTarget(const Expression& target, const Expression* value);

    QSet<const Function*> m_withEffects;
    const Function* m_function = nullptr;
};

} // namespace limn::shader
