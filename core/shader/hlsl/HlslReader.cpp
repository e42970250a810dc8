#include "core/shader/hlsl/HlslReader.h"

#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Uses.h"
#include "core/shader/hlsl/Hlsl.h"

namespace limn::shader::hlsl {

HlslReader::HlslReader(const Syntax& syntax, Faults& faults, MayBeInLibrary mayBeInLibrary)
    : Reader(syntax, {}, faults), m_rules(m_scope), m_mayBeInLibrary(std::move(mayBeInLibrary)) {}

/// Each run of the library's items, or of the program's, has a scope. A name then means in the library what it did
/// there, whatever the program declares later.
void HlslReader::readAll() {
    constexpr int mostScopes = 64;
    std::vector<Statement> none;
    bool wasLibrary = true;
    int scopes = 0;
    for (const Node& node : m_syntax.root.children) {
        const bool isLibrary = placeOf(node).line >= firstLibraryLine;
        if (std::exchange(wasLibrary, isLibrary) != isLibrary && ++scopes < mostScopes)
            openScope();
        readItem(node, Context::Global, none);
    }
    openScope();
}

FunctionRef HlslReader::function(const QString& name) const {
    for (const Scope* scope = m_scope.get(); scope; scope = scope->outer().get()) {
        const std::vector<Symbol> namesakes = scope->own().value(name);
        for (const Symbol& symbol : namesakes | std::views::reverse)
            if (const auto* found = std::get_if<FunctionRef>(&symbol);
                found && m_functionInfos.at(found->get()).node->find(Node::Kind::Block))
                return *found;
    }
    return nullptr;
}

VariableRef HlslReader::uniform(const QString& name, const Type& type) {
    if (VariableRef known = lookUp<VariableRef>(name); known && known->isGlobal)
        return known;
    VariableRef made = build::global(name, type, Variable::Storage::Uniform);
    m_scope->add(made);
    m_rules.define(build::declare(made));
    return made;
}

std::optional<HlslReader::Attribute> HlslReader::attribute(const FunctionRef& function, const QString& name) const {
    const auto info = m_functionInfos.find(function.get());
    if (info == m_functionInfos.end() || !info->second.attributes.contains(name))
        return std::nullopt;
    return info->second.attributes[name];
}

const HlslReader::Stream* HlslReader::streamOf(const Type& type) const {
    const auto found = std::ranges::find(m_streams, type, &Stream::type);
    return found == m_streams.end() ? nullptr : &*found;
}

Expression HlslReader::failOnceReached(const Node& node, const QString& text) {
    if (!m_unknownName || !m_mayBeInLibrary || !m_mayBeInLibrary(textOf(node)))
        return failUnknown(node, text);
    if (!m_unknownName->name)
        m_unknownName = {&node, text};
    return {};
}

void HlslReader::warn(int line, const QString& text) {
    constexpr size_t most = 100;
    if (m_warnings.size() < most && line < firstLibraryLine)
        m_warnings.push_back({line, text});
}

std::vector<Fault> HlslReader::warnings() const {
    std::vector<Fault> all = m_warnings;
    for (const auto& [function, info] : m_functionInfos)
        if (const Node* name = info.unknownName.name)
            all.push_back({placeOf(*name).line, info.unknownName.text.arg(textOf(*name)) + ' ' +
                                                    tr("Nothing that is drawn calls '%1'.").arg(function->name)});
    std::ranges::stable_sort(all, {}, &Fault::line);
    return all;
}

Program HlslReader::reachedFrom(const FunctionRef& root) {
    const std::deque<Statement>& items = m_rules.items();
    Uses uses;
    uses.add(root);
    std::vector<size_t> reached;
    // The list grows on the way.
    for (size_t next = 0; next < uses.symbols.size(); ++next) {
        const void* symbol = addressOf(uses.symbols[next]);
        if (const auto info = m_functionInfos.find(static_cast<const Function*>(symbol));
            info != m_functionInfos.end()) {
            readBody(info->second);
            if (const UnknownName unknownName = std::exchange(info->second.unknownName, {}); unknownName.name)
                failUnknown(*unknownName.name, unknownName.text);
        }
        for (; m_indexed < items.size(); ++m_indexed)
            m_definitions[addressOf(declaredBy(items[m_indexed]))] = m_indexed;
        if (const auto found = m_definitions.constFind(symbol); found != m_definitions.cend()) {
            reached.push_back(*found);
            uses.add(items[*found]);
        }
    }
    std::ranges::sort(reached);
    Program program;
    for (const size_t at : reached)
        program.items.push_back(items[at]);
    return program;
}

} // namespace limn::shader::hlsl
