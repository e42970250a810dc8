#include "core/dialects/limn/Declarations.h"

#include "core/effect/Effect.h"

namespace limn {
namespace {

/// Whether the tokens, which follow a function's name, are a call that ends with `name.pixel)`.
bool endsWithPixel(Tokens call) {
    int depth = 0;
    for (size_t at = 0; at < call.size() && call[0].is("("); ++at) {
        depth += int(call[at].is("(")) - int(call[at].is(")"));
        if (depth == 0)
            return at >= 4 && call[at - 1].is("pixel") && call[at - 2].is(".") && call[at - 4].isAnyOf("(,");
    }
    return false;
}

/// Whether the tokens, which follow a member's name, assign to it or to a part of it.
bool assigns(Tokens rest) {
    if (rest.size() > 2 && rest[0].is("."))
        rest = rest.subspan(2);
    return rest.size() > 1 && (rest[0].is("=") ? !rest[1].is("=") : rest[0].isAnyOf("+-*/") && rest[1].is("="));
}

/// These differ between drivers, or between the programs of one pass. Marked as the file's own they are never
/// defined, so the code that was validated is the code that runs.
bool isDriversMacro(const QString& name) {
    return name.startsWith("GL_") || (name.startsWith("LIMN_") && name != "LIMN_VERTEX" && name != "LIMN_FRAGMENT");
}

/// Writes tokens so that the compiler counts their encoded lines.
class CodeWriter {
public:
    void write(const Token& token, bool marked, bool continuesDirective) {
        constexpr int longestGap = 200;
        if (!continuesDirective && token.line != m_line) {
            // A #line inside a skipped #if is skipped too, so blank lines are safer wherever they will do.
            const int gap = token.line - m_line;
            m_code += gap > 0 && gap < longestGap && m_line > 0 ? QString(gap, '\n')
                                                                : "\n#line " + QString::number(token.line) + '\n';
            m_line = token.line;
        }
        if (token.spaced)
            m_code += ' ';
        if (marked)
            m_code += Effect::nameMark;
        m_code += token.text;
    }
    QString finish() const { return m_code + '\n'; }

private:
    QString m_code;
    int m_line = 0;
};

} // namespace

Declarations::Declarations(const SourceText& source, Diagnostics& diagnostics)
    : m_source(source), m_tokens(source.tokens), m_roles(source.tokens.size(), Role::Code) {
    std::vector<size_t> openBraces;
    size_t begin = 0;
    bool isBody = false;
    for (size_t at = 0; at < m_tokens.size(); ++at) {
        if (const size_t end = directiveEnd(m_tokens, at); end > at) {
            readDirective(at, end, diagnostics);
            begin = begin == at ? end : begin;
            at = end - 1;
            continue;
        }
        const Token& token = m_tokens[at];
        if (token.text[0].unicode() < ' ' || token.text[0].unicode() > '~')
            source.error(token.line, tr("GLSL allows '%1' only in comments").arg(token.text), diagnostics);
        if (token.is("{")) {
            isBody = openBraces.empty() ? at > 0 && m_tokens[at - 1].is(")") : isBody;
            openBraces.push_back(at);
        } else if (token.is("}") && openBraces.empty()) {
            source.error(token.line, tr("this '}' closes nothing"), diagnostics);
        } else if (token.is("}")) {
            openBraces.pop_back();
        }
        if (openBraces.empty() && (token.is(";") || (token.is("}") && isBody))) {
            addItem(begin, at + 1);
            begin = at + 1;
        }
    }
    if (!openBraces.empty())
        source.error(m_tokens[openBraces.back()].line, tr("this '{' is never closed"), diagnostics);
    else if (begin < m_tokens.size())
        source.error(m_tokens[begin].line, tr("this declaration has no end; is a ';' missing?"), diagnostics);
}

void Declarations::readDirective(size_t begin, size_t end, Diagnostics& diagnostics) {
    static const QStringList driverPragmas{"optimize", "debug", "once", "STDGL"};
    const Tokens directive = Tokens(m_tokens).subspan(begin, end - begin);
    const QString keyword = directive.size() > 1 ? directive[1].text : QString();
    const QString subject = directive.size() > 2 ? directive[2].text : QString();
    const bool dropped = keyword == "pragma" || keyword == "version" || keyword == "line";
    std::fill_n(m_roles.begin() + qsizetype(begin), directive.size(), dropped ? Role::Dropped : Role::Directive);
    if (keyword == "pragma" && !driverPragmas.contains(subject))
        m_pragmas.push_back(directive);
    if (keyword == "extension")
        m_source.error(directive[0].line, tr("an effect is GLSL 3.30, and takes no #extension"), diagnostics);
    if (keyword == "define" && !subject.isEmpty()) {
        m_byName.insert(subject, m_items.size());
        m_items.push_back({begin, end});
    }
}

void Declarations::addItem(size_t begin, size_t end) {
    Item item{begin, end};
    int brackets = 0;
    int braces = 0;
    bool inInitialiser = false;
    for (size_t at = begin; at + 1 < end && item.function.isEmpty(); ++at) {
        if (m_roles[at] != Role::Code)
            continue;
        const Token& token = m_tokens[at];
        const Token& next = m_tokens[at + 1];
        brackets += int(token.isAnyOf("([")) - int(token.isAnyOf(")]"));
        braces += int(token.is("{")) - int(token.is("}"));
        if (brackets == 0 && token.isAnyOf("=,"))
            inInitialiser = token.is("=");
        if (!token.isName() || brackets > 0 || inInitialiser || at == begin || !next.isAnyOf("(=;,[{") ||
            m_tokens[at - 1].is("const") || m_tokens[begin].is("precision"))
            continue;
        if (braces > 0) {
            m_roles[at] = Role::Field;
            continue;
        }
        m_byName.insert(token.text, m_items.size());
        if (next.is("("))
            item.function = token.text;
    }
    if (m_tokens[begin].is("uniform"))
        m_uniforms.push_back(Tokens(m_tokens).subspan(begin, end - begin));
    m_items.push_back(item);
}

bool Declarations::isMember(size_t at) const {
    return m_roles[at] == Role::Field || (at > 0 && m_tokens[at - 1].is("."));
}

QStringList Declarations::functions() const {
    QStringList names;
    for (const Item& item : m_items)
        if (!item.function.isEmpty())
            names << item.function;
    return names;
}

Tokens Declarations::signature(const QString& function) const {
    for (const size_t index : m_byName.values(function)) {
        const Item& item = m_items[index];
        for (size_t at = item.begin; at < item.end && !item.function.isEmpty(); ++at)
            if (m_tokens[at].is("{"))
                return Tokens(m_tokens).subspan(item.begin, at - item.begin);
    }
    return {};
}

QSet<QString> Declarations::reachedFrom(const QString& function) const {
    QSet<QString> reached{function};
    QSet<size_t> visited;
    for (QStringList open{function}; !open.isEmpty();) {
        for (const size_t index : m_byName.values(open.takeLast())) {
            if (visited.contains(index))
                continue;
            visited << index;
            for (size_t at = m_items[index].begin; at < m_items[index].end; ++at) {
                const QString name = isMember(at) ? '.' + m_tokens[at].text : m_tokens[at].text;
                if (m_tokens[at].isName() && !reached.contains(name)) {
                    reached << name;
                    open << name;
                }
            }
        }
    }
    return reached;
}

bool Declarations::readOnlyOwnPixel(const QSet<QString>& reached, const QStringList& readers) const {
    for (const Item& item : m_items) {
        if (!item.function.isEmpty() && !reached.contains(item.function))
            continue;
        for (size_t at = item.begin; at < item.end; ++at) {
            const Tokens rest = Tokens(m_tokens).subspan(at + 1, item.end - at - 1);
            if (isMember(at) ? m_tokens[at].is("pixel") && assigns(rest)
                             : readers.contains(m_tokens[at].text) && !endsWithPixel(rest))
                return false;
        }
    }
    return true;
}

QString Declarations::code(const QStringList& buffers, const QSet<QString>* keptFunctions) const {
    std::vector<Role> roles = m_roles;
    for (const Item& item : m_items)
        if (keptFunctions && !item.function.isEmpty() && !keptFunctions->contains(item.function))
            std::replace(roles.begin() + qsizetype(item.begin), roles.begin() + qsizetype(item.end), Role::Code,
                         Role::Dropped);
    bool inStruct = false;
    const auto isOwnName = [&](size_t at) {
        // glslang takes every `.length` for an array's method.
        if (m_tokens[at].is("length") && (inStruct || isMember(at)))
            return at + 1 < m_tokens.size() && !m_tokens[at + 1].is("(");
        return m_tokens[at].isName() && !isMember(at) &&
               (declares(m_tokens[at].text) || buffers.contains(m_tokens[at].text) ||
                isDriversMacro(m_tokens[at].text));
    };
    CodeWriter writer;
    for (size_t at = 0; at < m_tokens.size(); ++at) {
        const Token& token = m_tokens[at];
        inStruct = token.is("struct") || (inStruct && !token.is("}"));
        if (roles[at] != Role::Dropped)
            writer.write(token, isOwnName(at), roles[at] == Role::Directive && !token.startsLine);
    }
    return writer.finish();
}

} // namespace limn
