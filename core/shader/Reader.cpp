#include "core/shader/Reader.h"

#include "core/base/Diagnostic.h"
#include "core/shader/Build.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Typing.h"

namespace limn::shader {

void addComments(const FileSyntax& file, Comments& comments) {
    for (const Token& comment : file.comments)
        if (comment.text.startsWith("//"))
            comments.insert_or_assign(comments.end(), comment.line, comment);
}

Reader::Reader(const Syntax& syntax, const ReaderContext& context, Faults& faults)
    : m_syntax(syntax), m_context(context), m_faults(faults), m_scope(std::make_shared<Scope>(context.scope)) {}

Program Reader::program() {
    Program program;
    for (const Node& node : m_syntax.root.children)
        readItem(node, Context::Global, program.items);
    program.scope = m_scope;
    return program;
}

Expression Reader::fail(const Place& place, const QString& text) {
    m_faults.add(place.line, text);
    return {};
}

QString Reader::suggestionFor(const QString& name) const {
    return didYouMean(name, m_scope->names());
}

Expression Reader::failUnknown(const Node& node, const QString& text) {
    if (!m_faults.accepts(placeOf(node).line))
        return {};
    const QString source = m_context.whereToFind ? m_context.whereToFind(textOf(node)) : QString();
    fail(node, text.arg(textOf(node)) + (source.isEmpty() ? suggestionFor(textOf(node)) : source));
    return {};
}

void Reader::mention(const Node& node, const Symbol& symbol) {
    if (m_context.index)
        m_context.index->mentions.push_back({placeOf(node), symbol});
}

void Reader::declare(const Place& place, const Symbol& symbol) {
    if (m_context.index)
        m_context.index->mentions.push_back({place, symbol});
    const auto found = m_scope->own().constFind(nameOf(symbol));
    const bool overloads = found != m_scope->own().cend() && std::holds_alternative<FunctionRef>(symbol) &&
                           std::holds_alternative<FunctionRef>(found->back());
    if (found == m_scope->own().cend() || overloads)
        m_scope->add(symbol);
    else
        fail(place, tr("'%1' is declared twice").arg(nameOf(symbol)));
}

void Reader::openScope() {
    m_scope = std::make_shared<Scope>(m_scope);
}

void Reader::closeScope(const Node& last) {
    if (m_context.index) {
        const Place until = m_syntax.tokens[std::max(last.end - 1, 0)].place();
        for (const std::vector<Symbol>& symbols : m_scope->own())
            m_context.index->locals.push_back(
                {symbols[0], std::visit([](const auto& each) { return each->place; }, symbols[0]), until});
    }
    m_scope = std::const_pointer_cast<Scope>(m_scope->outer());
}

QString Reader::remarkOn(int line) const {
    if (!m_context.comments)
        return {};
    const auto found = m_context.comments->find(line);
    return found == m_context.comments->end() ? QString() : found->second.text.mid(2).trimmed();
}

QString Reader::commentAbove(int line) const {
    constexpr int mostLines = 100;
    QStringList lines;
    for (int above = line - 1; m_context.comments && above >= line - mostLines; --above) {
        const auto found = m_context.comments->find(above);
        if (found == m_context.comments->end() || !found->second.startsLine)
            break;
        lines.prepend(found->second.text.mid(2).trimmed());
    }
    return lines.join('\n');
}

Expression Reader::variableAt(const Node& node) {
    const Symbol* symbol = m_scope->find(textOf(node));
    if (!symbol && !builtInType(node))
        return failUnknown(node, tr("there is no variable '%1'."));
    if (symbol)
        mention(node, *symbol);
    const auto* variable = std::get_if<VariableRef>(symbol);
    if (!variable)
        return fail(node, tr("'%1' is no variable; it needs its arguments, in brackets").arg(textOf(node)));
    return build::use(*variable);
}

Expression Reader::fieldAt(const Node& node, Expression structure) {
    const Structure& type = *structure.type.structure;
    if (const VariableRef field = type.field(textOf(node))) {
        mention(node, field);
        return build::field(std::move(structure), field->name);
    }
    QStringList names;
    for (const VariableRef& field : type.fields)
        names << field->name;
    return fail(node, tr("a %1 has no member '%2'.").arg(type.name, textOf(node)) + didYouMean(textOf(node), names));
}

Expression Reader::elementAt(const Node& node, Expression indexed, Expression at) {
    if (indexed.isError() || at.isError())
        return {};
    const Type& type = indexed.type;
    if (!type.isArray() && !type.isVector() && !type.isMatrix())
        return fail(node, tr("a %1 takes no index").arg(type.name()));
    if (!at.type.isScalar() || !at.type.isInteger())
        return fail(node, tr("an index must be an int, not a %1").arg(at.type.name()));
    const auto known = evaluateInteger(at);
    if (known && (*known < 0 || (*known >= type.elements() && type.elements() > 0)))
        return fail(node, tr("a %1 has no index %2").arg(type.name()).arg(*known));
    return build::index(std::move(indexed), std::move(at));
}

bool Reader::checkAssignable(const Expression& target) {
    if (target.isError())
        return false;
    const QString reason = whyNotAssignable(target);
    if (!reason.isEmpty())
        fail(target.place, reason);
    return reason.isEmpty();
}

} // namespace limn::shader
