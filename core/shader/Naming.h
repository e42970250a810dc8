#pragma once

#include "core/shader/Tree.h"

#include <QSet>

#include <functional>

namespace limn::shader {

/// Gives each symbol a name that means it, and nothing else, wherever it is used. A printer tells it what it declares.
class Naming {
public:
    using Test = std::function<bool(const QString&)>;

    struct Rules {
        Test isReserved;               ///< No symbol gets such a name,
        Test isBuiltIn;                ///< and no global one of these.
        bool renamesInterface = false; ///< Uniforms and varyings too, though they choose first.
        bool localsHideNothing = false;
        QString globalPrefix;
        QString localPrefix;
    };

    /// Every symbol keeps its name.
    Naming() = default;
    /// A function of the host's that the program defines is an entry point, and keeps its name.
    Naming(const Program& program, Rules rules);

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

    Rules m_rules;
    QSet<QString> m_globals;
    QHash<const void*, QString> m_names;
    QHash<QString, int> m_lastNumbers;
    QSet<QString> m_visible; ///< In the present function.
    std::vector<QStringList> m_scopes;
};

} // namespace limn::shader
