#pragma once

#include "core/shader/Place.h"
#include "core/shader/Type.h"

#include <QHash>
#include <QStringList>

#include <variant>

// What names stand for. A tree refers to a symbol by its address, so two may share a name.

namespace limn::shader {

enum class Origin : quint8 {
    Own,      ///< The program's.
    Host,     ///< The engine's, which the program only uses.
    Language, ///< GLSL's.
};

/// A global, a local, a parameter or a struct's field.
struct Variable {
    enum class Storage : quint8 {
        Plain,
        Constant, ///< Its initializer is a constant expression.
        Uniform,
        In, ///< A stage's input, or a parameter.
        Out,
        InOut,
    };

    QString name;
    Type type;
    Storage storage = Storage::Plain;
    bool isGlobal = false;
    bool isReadOnly = false;
    Origin origin = Origin::Own;
    Place place;
    QString documentation;
    QStringList qualifiers;    ///< Such as `flat`, printed as they are.
    QString semantic;          ///< HLSL's.
    std::vector<double> value; ///< Of a constant, if it can be evaluated.

    bool isWritten() const { return storage == Storage::Out || storage == Storage::InOut; }
};
using VariableRef = std::shared_ptr<const Variable>;

struct Structure {
    QString name;
    std::vector<VariableRef> fields;
    Origin origin = Origin::Own;
    Place place;
    QString documentation;
    double numbers = 0; ///< In all its fields.

    void add(VariableRef field);
    /// Null if it has none of that name.
    VariableRef field(const QString& wanted) const;
};
using StructureRef = std::shared_ptr<const Structure>;

/// Its body is a statement of the program.
struct Function {
    QString name;
    Type returned;
    std::vector<VariableRef> parameters;
    Origin origin = Origin::Own;
    Place place;
    QString documentation;
    QString semantic; ///< HLSL's, of what it returns.

    /// Such as `vec3 unit(vec3 v)`.
    QString signature() const;
    bool takesSameTypes(const Function& other) const;
};
using FunctionRef = std::shared_ptr<const Function>;

using Symbol = std::variant<VariableRef, FunctionRef, StructureRef>;
const QString& nameOf(const Symbol& symbol);

/// The names that a block or a file declares. Only functions can share one.
class Scope {
public:
    explicit Scope(std::shared_ptr<const Scope> outer = nullptr) : m_outer(std::move(outer)) {}

    const std::shared_ptr<const Scope>& outer() const { return m_outer; }
    const QHash<QString, std::vector<Symbol>>& own() const { return m_symbols; }
    void add(const Symbol& symbol) { add(nameOf(symbol), symbol); }
    void add(const QString& name, const Symbol& symbol) { m_symbols[name].push_back(symbol); }

    /// The last one of the innermost scope that has the name. Null if none has.
    const Symbol* find(const QString& name) const;
    /// The same, if it is of this sort.
    template <class Reference>
    Reference find(const QString& name) const {
        const auto* found = std::get_if<Reference>(find(name));
        return found ? *found : nullptr;
    }
    /// Those of every scope, innermost first.
    std::vector<FunctionRef> functions(const QString& name) const;
    /// Of this scope and those around it.
    QStringList names() const;

private:
    std::shared_ptr<const Scope> m_outer;
    QHash<QString, std::vector<Symbol>> m_symbols;
};

} // namespace limn::shader
