#include "core/dialects/shaderlab/Semantics.h"

#include "core/shader/Build.h"

namespace limn::unity {
namespace {

using namespace shader;

struct Numbering {
    QString stem;
    int next = 0;
    VariableRef declared;
};

Numbering numberingOf(const VariableRef& declared) {
    constexpr qsizetype mostDigits = 4;
    const QString text = declared->semantic.toUpper();
    qsizetype digits = 0;
    while (digits < std::min(text.size(), mostDigits) && text[text.size() - 1 - digits].isDigit())
        ++digits;
    return {text.chopped(digits), text.right(digits).toInt(), declared};
}

void addSlots(const Expression& value, Numbering& numbering, const QStringList& qualifiers, Slots& found) {
    const Type& type = value.type;
    if (type.isStruct()) {
        for (const VariableRef& field : type.structure->fields) {
            Numbering own = numberingOf(field);
            addSlots(build::field(value, field->name), numbering.stem.isEmpty() ? own : numbering,
                     qualifiers + field->qualifiers, found);
        }
    } else if (type.isArray() || type.isMatrix()) {
        for (int at = 0; at < type.elements(); ++at)
            addSlots(build::index(value, build::integer(at)), numbering, qualifiers, found);
    } else if (type.isPlain()) {
        found.push_back({numbering.stem.isEmpty() ? QString() : numbering.stem + QString::number(numbering.next++),
                         value, numbering.declared, qualifiers});
    }
}

} // namespace

Slots slotsOf(const Expression& value, const VariableRef& declared) {
    Slots found;
    Numbering numbering = numberingOf(declared);
    addSlots(value, numbering, declared->qualifiers, found);
    return found;
}

const Slot* slotWith(const Slots& all, const QString& semantic) {
    auto found = std::ranges::find(all, semantic, &Slot::semantic);
    if (found == all.end() && (semantic == "POSITION0" || semantic == "SV_POSITION0"))
        found = std::ranges::find(all, semantic == "POSITION0" ? "SV_POSITION0" : "POSITION0", &Slot::semantic);
    return found == all.end() ? nullptr : &*found;
}

Statement handOver(hlsl::Rules& rules, Expression target, Expression value) {
    if (const int given = value.type.rows; given < target.type.rows) {
        hlsl::Expressions parts = build::list(std::move(value));
        for (int at = given; at < target.type.rows; ++at)
            parts.push_back(build::integer(int(at == 3)));
        value = rules.assembled(target.type, std::move(parts));
    }
    return build::evaluate(rules.assign(std::move(target), std::move(value)));
}

} // namespace limn::unity
