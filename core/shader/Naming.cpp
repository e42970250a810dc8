#include "core/shader/Naming.h"

#include "core/shader/Uses.h"

namespace limn::shader {
namespace {

bool isInterface(const Variable& variable) {
    return variable.storage != Variable::Storage::Plain && variable.storage != Variable::Storage::Constant;
}

} // namespace

Naming::Naming(const Program& program, Rules rules) : m_rules(std::move(rules)) {
    QSet<const void*> declared;
    Uses uses;
    for (const Statement& item : program.items) {
        declared += {item.variable.get(), item.function.get(), item.structure.get()};
        uses.add(item);
    }
    for (const Symbol& symbol : uses.symbols)
        if (!declared.contains(addressOf(symbol)))
            m_globals << nameOf(symbol);
    const auto isTaken = [&](const QString& name) { return m_globals.contains(name) || m_rules.isBuiltIn(name); };
    const auto give = [&](const auto& symbol) {
        m_globals << (m_names[symbol.get()] = freeName(m_rules.globalPrefix + symbol->name, isTaken));
    };
    const auto keep = [&](const auto& symbol) { m_globals << (m_names[symbol.get()] = symbol->name); };
    for (const Statement& item : program.items) {
        if (item.variable && isInterface(*item.variable))
            m_rules.renamesInterface ? give(item.variable) : keep(item.variable);
        if (item.function && item.function->origin == Origin::Host)
            keep(item.function);
    }

    QHash<QString, std::vector<FunctionRef>> overloads;
    for (const Statement& item : program.items) {
        if (item.structure)
            give(item.structure);
        if (item.variable && !isInterface(*item.variable))
            give(item.variable);
        if (!item.function || m_names.contains(item.function.get()))
            continue;
        std::vector<FunctionRef>& namesakes = overloads[item.function->name];
        const auto clashes = [&](const FunctionRef& other) { return other->takesSameTypes(*item.function); };
        if (namesakes.empty() || std::ranges::any_of(namesakes, clashes))
            give(item.function);
        else
            m_names[item.function.get()] = of(namesakes[0]);
        namesakes.push_back(item.function);
    }
}

QString Naming::freeName(const QString& wanted, const Test& isTaken) {
    QString stem = wanted.isEmpty() ? QString("unused") : wanted;
    while (stem.contains("__")) // as are names that start with gl_, these are the driver's
        stem.replace("__", "_");
    if (stem.startsWith("gl_") || stem.startsWith("GL_") || stem.startsWith("LIMN_"))
        stem.prepend("own");
    if (m_rules.isReserved(stem) && m_rules.isReserved(stem + "_10")) // a whole family is, which no number leaves
        stem.prepend("Limn");
    QString name = stem;
    while (m_rules.isReserved(name) || isTaken(name))
        name = stem + (stem.back().isDigit() ? "_" : "") + QString::number(++m_lastNumbers[stem] + 1);
    return name;
}

void Naming::enterFunction(const Statement& function) {
    Uses uses;
    uses.add(function);
    m_visible = m_rules.localsHideNothing ? m_globals : QSet<QString>();
    m_lastNumbers.clear();
    for (const Symbol& symbol : uses.symbols)
        m_visible << m_names.value(addressOf(symbol), nameOf(symbol));
}

void Naming::closeScope() {
    for (const QString& name : m_scopes.back())
        m_visible.remove(name);
    m_scopes.pop_back();
}

void Naming::declareLocal(const void* symbol, const QString& name) {
    const QString given =
        freeName(m_rules.localPrefix + name, [&](const QString& each) { return m_visible.contains(each); });
    m_names[symbol] = given;
    m_visible << given;
    m_scopes.back() << given;
}

QString Naming::ofField(const QString& name) const {
    // glslang takes every `.length` for an array's method.
    return m_rules.isReserved && (m_rules.isReserved(name) || name == "length" || name.startsWith("gl_"))
               ? "own_" + name
               : name;
}

} // namespace limn::shader
