#include "core/shader/glsl/Printer.h"

#include "core/shader/Uses.h"
#include "core/shader/glsl/ExpressionPrinter.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::shader::glsl {
namespace {

using Kind = Statement::Kind;
using Storage = Variable::Storage;

bool isBuiltIn(const QString& name) {
    return builtIns()->find(name) != nullptr;
}

void flatten(const Statement& statement, std::vector<const Statement*>& output) {
    if (statement.kind != Kind::Group)
        return output.push_back(&statement);
    for (const Statement& inner : statement.statements)
        flatten(inner, output);
}

class Printer {
public:
    Printer(const Program& program, const PrintOptions& options)
        : m_program(program), m_options(options), m_naming(program, {isReserved, isBuiltIn}),
          m_expressions(m_naming, m_text) {}

    Printer(const Program& program, const Dialect& dialect)
        : m_program(program), m_dialect(&dialect), m_naming(program, dialect.names),
          m_expressions(m_naming, m_text, dialect.isHlsl), m_fields(dialect.keptFields) {
        for (const Statement& item : program.items)
            forEachExpression(item, [this](const Expression& each) {
                if (const Variable* field = fieldOf(each))
                    m_fields << field;
                if (each.kind == Expression::Kind::Construct && each.type.isStruct())
                    for (const VariableRef& field : each.type.structure->fields)
                        m_fields << field.get();
            });
    }

    Listing listing() {
        Listing made;
        for (const Statement& item : m_program.items) {
            if (item.function)
                m_naming.enterFunction(item);
            if (item.variable && item.variable->storage >= Storage::Uniform)
                m_text = m_dialect->declare(item.variable, m_naming.of(item.variable));
            else
                statement(item);
            made.items.emplace_back(declaredBy(item), std::exchange(m_text, {}));
        }
        made.names = m_naming;
        return made;
    }

    QString run() {
        const Statement* last = nullptr;
        for (const Statement& item : m_program.items) {
            if (last && !m_options.marksLines && !(item.variable && last->variable && item.comment.isEmpty()))
                m_text += '\n';
            if (item.function)
                m_naming.enterFunction(item);
            statement(item);
            last = &item;
        }
        return m_text;
    }

private:
    static constexpr int widestLine = 120;

    bool isHlsl() const { return m_dialect && m_dialect->isHlsl; }

    /// Prints a block of one short statement on the present line, if it fits there.
    bool printInline(const Statement& body, bool needsBraces) {
        const Statement* only = m_dialect && body.statements.size() == 1 ? body.statements.data() : nullptr;
        if (!only || !only->statements.empty() || only->variable || !(only->comment + only->remark).isEmpty())
            return false;
        const qsizetype before = m_text.size();
        m_text += needsBraces ? "{ " : "";
        printBare(*only);
        m_text += needsBraces ? " }" : "";
        const bool fits = m_text.size() - m_text.lastIndexOf('\n') <= widestLine;
        if (!fits)
            m_text.truncate(before);
        return fits;
    }

    void indent() { m_text += QString(m_options.marksLines ? 0 : 4 * m_depth, ' '); }

    void endLine(const QString& remark = {}) {
        m_text += remark.isEmpty() || m_options.marksLines ? QString("\n") : " // " + safe(remark) + '\n';
        ++m_line;
    }

    /// A backslash at its end would make the next line a part of it.
    static QString safe(QString comment) {
        while (comment.endsWith('\\') || comment.endsWith(' '))
            comment.chop(1);
        return comment;
    }

    void startLine(const Statement& each) {
        if (m_options.marksLines && each.place.line > 0 && each.place.line != m_line)
            m_text += "#line " + QString::number(m_line = each.place.line) + '\n';
        if (!m_options.marksLines && !each.comment.isEmpty()) {
            for (const QString& line : each.comment.split('\n')) {
                indent();
                m_text += safe("// " + line) + '\n';
            }
        }
        indent();
    }

    QString declarator(const Type& type, const QString& name) const {
        return m_expressions.baseName(type) + ' ' + name + ExpressionPrinter::dimensions(type);
    }

    QString declarationOf(const VariableRef& variable) {
        static const QString storages[] = {"", "const ", "uniform ", "in ", "out ", "inout "};
        if (!variable->isGlobal)
            m_naming.declareLocal(variable.get(), variable->name);
        QString text = variable->isGlobal && isHlsl() ? "static " : "";
        for (const QString& qualifier : variable->isGlobal ? variable->qualifiers : QStringList())
            text += qualifier + ' ';
        if (variable->isGlobal || variable->storage != Storage::In)
            text += storages[int(variable->storage)];
        return text + declarator(variable->type, m_naming.of(variable));
    }

    /// What fits in the head of a `for`.
    void simple(const Statement& each) {
        if (each.variable)
            m_text += declarationOf(each.variable) + (each.expressions.empty() ? "" : " = ");
        // HLSL's compiler refuses a struct that is handed on half filled.
        if (each.variable && each.expressions.empty() && each.variable->type.isStruct() && isHlsl())
            m_text += " = (" + m_expressions.baseName(each.variable->type) + ")0";
        if (!each.expressions.empty())
            m_expressions.print(each.expressions[0], each.variable ? ExpressionPrinter::Assignment : 0);
    }

    void structure(const StructureRef& type) {
        if (m_depth > 0)
            m_naming.declareLocal(type.get(), type->name);
        m_text += "struct " + m_naming.of(type) + " {";
        std::vector<VariableRef> fields = type->fields;
        if (m_dialect)
            std::erase_if(fields, [&](const VariableRef& field) { return !m_fields.contains(field.get()); });
        if (fields.empty())
            fields = {type->fields[0]};
        QString line;
        for (const VariableRef& field : fields)
            line += ' ' + declarator(field->type, m_naming.ofField(field->name)) + ';';
        if (m_dialect && line.size() + type->name.size() < widestLine - 12) {
            m_text += line + " };";
            return;
        }
        endLine();
        ++m_depth;
        for (const VariableRef& field : fields) {
            indent();
            m_text += declarator(field->type, m_naming.ofField(field->name)) + ';';
            endLine(m_dialect ? QString() : field->documentation);
        }
        --m_depth;
        indent();
        m_text += "};";
    }

    void function(const Statement& each) {
        m_naming.openScope();
        QStringList parameters;
        for (const VariableRef& parameter : each.function->parameters)
            parameters << declarationOf(parameter);
        const Type& returned = each.function->returned;
        m_text += m_expressions.baseName(returned) + ExpressionPrinter::dimensions(returned) + ' ' +
                  m_naming.of(each.function) + '(' + parameters.join(", ") + (each.statements.empty() ? ");" : ") ");
        if (!each.statements.empty() && !printInline(each.statements[0], true))
            block(each.statements[0]);
        m_naming.closeScope();
    }

    void open() {
        m_text += '{';
        endLine();
        m_naming.openScope();
        ++m_depth;
    }

    void close() {
        --m_depth;
        m_naming.closeScope();
        indent();
        m_text += '}';
    }

    void block(const Statement& each) {
        open();
        for (const Statement& inner : each.statements)
            statement(inner);
        // A label needs a statement after it.
        if (!each.statements.empty() && each.statements.back().kind == Kind::Case)
            statement({Kind::Break});
        close();
    }

    void head(const char* keyword, const Expression& condition) {
        m_text += QLatin1String(keyword) + QLatin1String(" (");
        m_expressions.print(condition);
        m_text += ')';
    }

    void headed(const char* keyword, const Statement& each) {
        head(keyword, each.expressions[0]);
        m_text += ' ';
        if (each.statements.size() > 1 || each.kind == Kind::Switch || !printInline(each.statements[0], false))
            block(each.statements[0]);
    }

    void branch(const Statement& each) {
        headed("if", each);
        if (each.statements.size() < 2)
            return;
        m_text += " else ";
        const std::vector<Statement>& otherwise = each.statements[1].statements;
        if (otherwise.size() == 1 && otherwise[0].kind == Kind::If && otherwise[0].comment.isEmpty())
            branch(otherwise[0]);
        else
            block(each.statements[1]);
    }

    /// A start of several statements goes before the loop, in a block around both.
    void forLoop(const Statement& each) {
        std::vector<const Statement*> start;
        flatten(each.statements[0], start);
        const bool fitsHead =
            start.empty() || (start.size() == 1 && (start[0]->variable || start[0]->kind == Kind::Evaluate));
        if (!fitsHead) {
            open();
            statement(each.statements[0]);
            indent();
        }
        m_naming.openScope();
        m_text += "for (";
        if (fitsHead && !start.empty())
            simple(*start[0]);
        for (const Expression& clause : each.expressions) {
            m_text += clause.isError() ? ";" : "; ";
            m_expressions.print(clause);
        }
        m_text += ") ";
        if (!printInline(each.statements[1], false))
            block(each.statements[1]);
        m_naming.closeScope();
        if (!fitsHead) {
            endLine();
            close();
        }
    }

    void statement(const Statement& each) {
        if (each.kind == Kind::Group) {
            for (const Statement& inner : each.statements)
                statement(inner);
            return;
        }
        startLine(each);
        printBare(each);
        endLine(each.remark);
    }

    void printBare(const Statement& each) {
        switch (each.kind) {
        case Kind::Block:
            return block(each);
        case Kind::Structure:
            return structure(each.structure);
        case Kind::Function:
            return function(each);
        case Kind::If:
            return branch(each);
        case Kind::For:
            return forLoop(each);
        case Kind::While:
        case Kind::Switch:
            return headed(each.kind == Kind::While ? "while" : "switch", each);
        case Kind::Do:
            m_text += "do ";
            block(each.statements[0]);
            head(" while", each.expressions[0]);
            break;
        case Kind::Case:
        case Kind::Return:
            m_text += each.kind == Kind::Return ? "return" : each.expressions.empty() ? "default" : "case";
            m_text += each.expressions.empty() ? "" : " ";
            simple(each);
            break;
        case Kind::Break:
        case Kind::Continue:
        case Kind::Discard:
            m_text += each.kind == Kind::Break ? "break" : each.kind == Kind::Continue ? "continue" : "discard";
            break;
        default:
            simple(each);
        }
        m_text += each.kind == Kind::Case ? ':' : ';';
    }

    const Program& m_program;
    PrintOptions m_options;
    const Dialect* m_dialect = nullptr;
    Naming m_naming;
    QString m_text;
    ExpressionPrinter m_expressions;
    QSet<const Variable*> m_fields; ///< Those that a dialect prints.
    int m_depth = 0;
    int m_line = -1; ///< As the compiler counts it.
};

} // namespace

QString print(const Program& program, const PrintOptions& options) {
    return Printer(program, options).run();
}

QString print(const Expression& expression) {
    const Naming naming;
    QString text;
    ExpressionPrinter(naming, text).print(expression);
    return text;
}

Listing list(const Program& program, const Dialect& dialect) {
    return Printer(program, dialect).listing();
}

QString Listing::text(const std::function<bool(const Symbol&)>& takes) const {
    QString joined;
    const std::pair<Symbol, QString>* last = nullptr;
    for (const auto& item : items) {
        if (item.second.isEmpty() || (takes && !takes(item.first)))
            continue;
        const bool isFunction = std::holds_alternative<FunctionRef>(item.first);
        const auto isShort = [](const QString& text) { return text.count('\n') == 1; };
        if (last && (item.first.index() != last->first.index() || (isFunction && !isShort(last->second)) ||
                     (isFunction && !isShort(item.second))))
            joined += '\n';
        joined += item.second;
        last = &item;
    }
    return joined;
}

QString plainTypeName(const Type& type, bool isHlsl) {
    if (!isHlsl || (type.rows == 1 && type.columns == 1))
        return Type{type.kind, type.rows, type.columns}.name();
    // A column of GLSL's is a row here, so that indices and constructors stay as they are.
    return Type{type.kind}.name() + (type.columns > 1 ? QString::number(type.columns) + 'x' : QString()) +
           QString::number(type.rows);
}

} // namespace limn::shader::glsl
