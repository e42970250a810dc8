#include "core/nodes/NodeFile.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/shader/Soundness.h"

namespace limn::nodes {

using namespace shader;

bool isMutableGlobal(const Variable& variable) {
    using Storage = Variable::Storage;
    return variable.isGlobal && !variable.isReadOnly && variable.storage != Storage::Uniform;
}

NodeFile::NodeFile(const QString& effect, const QString& path, const TextReader& read)
    : m_effect(effect), m_path(path), m_read(read), m_source(effect, read, m_problems) {
    Faults faults;
    m_program = readFragmentCode(m_source, faults);
    if (faults.empty())
        checkCalls(m_program, faults);
    m_source.report(faults, m_problems);
    if (!m_source.files().contains(path))
        m_problems.error(path, 0, tr("the effect does not include this file"));
    m_number = int(std::max(m_source.files().indexOf(path), qsizetype(0)));
    QSet<int> written; // and not made by a macro
    for (const Node& item : syntax().code.root.all(Node::Kind::Function))
        written << int(syntax().code.tokenOf(item).offset);
    for (const Statement& item : m_program.items) {
        if (!item.function || item.statements.empty())
            continue;
        noteEffects(item);
        if (item.place.file == m_number && written.contains(item.place.offset))
            m_functions.push_back({item.function, item.place.offset});
    }
}

void NodeFile::noteEffects(const Statement& definition) {
    SideEffects effects;
    forEachStatement(definition,
                     [&](const Statement& each) { effects.discards |= each.kind == Statement::Kind::Discard; });
    forEachExpression(definition, [&](const Expression& each) {
        const SideEffects called = effectsOf(each.function);
        effects.discards |= called.discards;
        effects.readsGlobals |= called.readsGlobals || (each.variable && isMutableGlobal(*each.variable));
        effects.writesGlobals |= called.writesGlobals;
        for (size_t operand = 0; operand < each.operands.size(); ++operand)
            if (const VariableRef& target = each.operands[operand].whole().variable)
                effects.writesGlobals |= target->isGlobal && each.writes(operand);
    });
    m_effects[definition.function.get()] = effects;
}

std::shared_ptr<const NodeFile> NodeFile::withText(const QString& text) const {
    // The other files are taken as they were read, so that readers do not pile up.
    QHash<QString, QString> texts;
    for (int file = 0; file < m_source.files().size(); ++file)
        texts[m_source.files()[file]] = m_source.syntaxOf(file).text;
    texts[m_path] = text;
    return std::make_shared<const NodeFile>(m_effect, m_path, [texts](const QString& path, Diagnostics& problems) {
        return texts.contains(path) ? std::optional(texts[path]) : readShaderText(path, problems);
    });
}

int NodeFile::mainFunction() const {
    for (const Tokens pragma : m_source.pragmas()) {
        if (pragma.size() < 4 || !(pragma[2].is("pass") || pragma[2].is("surface")))
            continue;
        for (size_t index = 0; index < m_functions.size(); ++index)
            if (m_functions[index].function->name == pragma[3].text)
                return int(index);
    }
    return int(m_functions.size()) - 1;
}

} // namespace limn::nodes
