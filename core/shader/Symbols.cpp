#include "core/shader/Symbols.h"

#include <algorithm>

namespace limn::shader {

void Structure::add(VariableRef field) {
    numbers += field->type.numbers();
    fields.push_back(std::move(field));
}

VariableRef Structure::field(const QString& wanted) const {
    const auto found = std::ranges::find(fields, wanted, &Variable::name);
    return found == fields.end() ? nullptr : *found;
}

QString Function::signature() const {
    QStringList list;
    for (const VariableRef& parameter : parameters) {
        const char* way = !parameter->isWritten()                        ? ""
                          : parameter->storage == Variable::Storage::Out ? "out "
                                                                         : "inout ";
        list << (way + parameter->type.name() + ' ' + parameter->name).trimmed();
    }
    return returned.name() + ' ' + name + '(' + list.join(", ") + ')';
}

bool Function::takesSameTypes(const Function& other) const {
    return std::ranges::equal(parameters, other.parameters, {}, &Variable::type, &Variable::type);
}

const QString& nameOf(const Symbol& symbol) {
    return std::visit([](const auto& each) -> const QString& { return each->name; }, symbol);
}

const Symbol* Scope::find(const QString& name) const {
    for (const Scope* scope = this; scope; scope = scope->m_outer.get())
        if (const auto found = scope->m_symbols.constFind(name); found != scope->m_symbols.cend())
            return &found->back();
    return nullptr;
}

std::vector<FunctionRef> Scope::functions(const QString& name) const {
    std::vector<FunctionRef> all;
    for (const Scope* scope = this; scope; scope = scope->m_outer.get())
        if (const auto found = scope->m_symbols.constFind(name); found != scope->m_symbols.cend())
            for (const Symbol& symbol : *found)
                if (const auto* function = std::get_if<FunctionRef>(&symbol))
                    all.push_back(*function);
    return all;
}

QStringList Scope::names() const {
    QStringList all;
    for (const Scope* scope = this; scope; scope = scope->m_outer.get())
        all += scope->m_symbols.keys();
    all.sort();
    all.removeDuplicates();
    return all;
}

} // namespace limn::shader
