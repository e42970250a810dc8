#pragma once

#include "core/shader/Loops.h"

#include <QSet>

namespace limn::shader {

const void* addressOf(const Symbol& symbol);

/// What some code uses.
struct Uses {
    std::vector<Symbol> symbols;     ///< Functions, globals and structs, each once.
    std::vector<VariableRef> fields; ///< Those that it names, each once.
    bool discards = false;
    Loops loops = Loops::None;

    /// Adds what is written there, without following it.
    void add(const Statement& statement);
    void add(const Expression& expression);
    void add(const Symbol& symbol);
    /// Adds what the program's definitions of these symbols use, and so on.
    void follow(const Program& program);

    bool has(const Symbol& symbol) const { return m_known.contains(addressOf(symbol)); }

private:
    void addType(const Type& type);
    void addOwnPart(const Expression& expression);

    QSet<const void*> m_known;
};

/// All that the symbols lead to, themselves included.
Uses reachedFrom(const Program& program, const std::vector<Symbol>& roots);
/// The symbol that an item of a program declares.
Symbol declaredBy(const Statement& item);
/// The program without the items that the roots do not reach.
Program keepReached(Program program, const std::vector<Symbol>& roots);

} // namespace limn::shader
