#include "core/probe/ValueType.h"

#include "core/base/Limits.h"
#include "core/shader/Build.h"

namespace limn {
namespace {

using namespace shader;

void addParts(const Expression& value, const QString& path, ValueType& type, std::vector<Expression>& parts) {
    static const std::map<Type::Kind, ValuePart::Kind> kinds{{Type::Kind::Float, ValuePart::Kind::Float},
                                                             {Type::Kind::Int, ValuePart::Kind::Int},
                                                             {Type::Kind::Uint, ValuePart::Kind::Uint},
                                                             {Type::Kind::Bool, ValuePart::Kind::Bool}};
    if (value.type.isArray() || value.type.isMatrix()) {
        for (int index = 0; index < value.type.elements(); ++index)
            addParts(build::index(value, build::integer(index)), path + '[' + QString::number(index) + ']', type,
                     parts);
    } else if (value.type.isStruct()) {
        for (const VariableRef& field : value.type.structure->fields)
            addParts(build::field(value, field->name), path + '.' + field->name, type, parts);
    } else if (kinds.contains(value.type.kind)) {
        type.parts.push_back({path, kinds.at(value.type.kind), value.type.rows});
        parts.push_back(value);
    }
}

} // namespace

std::vector<Expression> splitValue(const Expression& value, ValueType& type) {
    constexpr int numbersInANote = 3;
    std::vector<Expression> parts;
    type = {};
    if (value.type.numbers() <= numbersInANote * limits::probeValueNotes)
        addParts(value, {}, type, parts);
    int notes = 0;
    for (const ValuePart& part : type.parts)
        notes += part.notes();
    if (notes <= limits::probeValueNotes)
        return parts;
    type = {};
    return {};
}

} // namespace limn
