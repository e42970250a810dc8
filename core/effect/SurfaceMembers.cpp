#include "core/effect/SurfaceMembers.h"

#include "core/effect/Engine.h"
#include "core/shader/Evaluate.h"
#include "core/shader/Fold.h"
#include "core/shader/Writes.h"

namespace limn {
namespace {

using namespace shader;

const Type& surfaceType() {
    static const Type type = engine::typeNamed("Surface");
    return type;
}

bool isMember(const Expression& expression) {
    return expression.kind == Expression::Kind::Field && expression.operands[0].type == surfaceType();
}

} // namespace

const std::vector<VariableRef>& surfaceMembers() {
    return surfaceType().structure->fields;
}

const Expression& defaultOfMember(const QString& name) {
    static const std::map<QString, Expression> defaults = [] {
        std::map<QString, Expression> found;
        forEachExpression(engine::surfaceTypes().items.back(), [&](const Expression& each) {
            if (each.kind == Expression::Kind::Assignment)
                found[each.operands[0].text] = each.operands[1];
        });
        return found;
    }();
    return defaults.at(name);
}

QSet<QString> assignedMembers(const Effect& effect, const Program& program, const Uses& reached, bool withIncludes) {
    const auto counts = [&](const Statement& item) {
        const qsizetype file = item.place.line / linesPerFile;
        return file < effect.files.size() && (withIncludes || !effect.files[file].startsWith(":/shaders/include/"));
    };
    QSet<QString> assigned;
    forEachWrite(program, reached, [&](const Statement& item, const Expression& target) {
        for (const Expression* part = &target; counts(item) && part->isPart(); part = part->operands.data())
            if (isMember(*part))
                assigned << part->text;
    });
    for (const Statement& item : program.items) {
        if (!withIncludes || !reached.has(declaredBy(item)))
            continue;
        forEachExpression(item, [&](const Expression& each) {
            if (each.kind == Expression::Kind::Construct && each.type == surfaceType())
                for (const VariableRef& member : surfaceMembers())
                    assigned << member->name;
        });
    }
    return assigned;
}

void foldUnassignedMembers(Statement& statement, const QSet<QString>& assigned) {
    forEachExpression(statement, [&](Expression& each) {
        if (isMember(each) && !assigned.contains(each.text) && isConstant(defaultOfMember(each.text)))
            each = defaultOfMember(each.text);
    });
    foldBranches(statement);
}

} // namespace limn
