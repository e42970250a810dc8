#pragma once

#include "core/shader/Tree.h"

#include <QSet>

#include <functional>

namespace limn::shader {

/// Gives each symbol a name that means it, and nothing else, wherever it is used. A printer tells it what it declares.
class Naming {
public:
    using Test = std::function<bool(const QString&)>;

    /// Every symbol keeps its name.
    Naming() = default;
    /// No symbol gets a reserved name, and no global a built-in one.
    Naming(const Program& program, Test isReserved, const Test& isBuiltIn);

    /// Its locals must not hide what it uses.
    void enterFunction(const Statement& function);
    void openScope() { m_scopes.emplace_back(); }
    void closeScope();
    void declareLocal(const void* symbol, const QString& name);

    template <class Reference>
    QString of(const Reference& symbol) const {
        return m_names.value(symbol.get(), symbol->name);
    }
    QString ofField(const QString& name) const;

private:
    QString freeName(const QString& wanted, const Test& isTaken);

    Test m_isReserved;
    QHash<const void*, QString> m_names;
    QHash<QString, int> m_lastNumbers;
    QSet<QString> m_visible; ///< In the present function.
    std::vector<QStringList> m_scopes;
};

} // namespace limn::shader
