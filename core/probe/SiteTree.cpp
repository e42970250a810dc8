#include "core/probe/SiteTree.h"

#include "core/base/Limits.h"
#include "core/probe/ValueType.h"

#include <QJsonArray>
#include <glslang/MachineIndependent/localintermediate.h>

namespace limn {
namespace {

using Kind = ValuePart::Kind;

/// Finds assignments, and calls that write to their arguments.
class ChangeFinder : public glslang::TIntermTraverser {
public:
    bool found = false;

    bool visitBinary(glslang::TVisit, glslang::TIntermBinary* node) override { return note(node->modifiesState()); }
    bool visitUnary(glslang::TVisit, glslang::TIntermUnary* node) override { return note(node->modifiesState()); }
    bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
        return note(node->getOp() == glslang::EOpModf ||
                    std::ranges::any_of(node->getQualifierList(), [](glslang::TStorageQualifier qualifier) {
                        return qualifier == glslang::EvqOut || qualifier == glslang::EvqInOut;
                    }));
    }

private:
    bool note(bool changes) {
        found = found || changes;
        return !found;
    }
};

std::optional<Kind> kindOf(const glslang::TType& type) {
    static const std::map<glslang::TBasicType, Kind> kinds{{glslang::EbtFloat, Kind::Float},
                                                           {glslang::EbtInt, Kind::Int},
                                                           {glslang::EbtUint, Kind::Uint},
                                                           {glslang::EbtBool, Kind::Bool}};
    const auto found = kinds.find(type.getBasicType());
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

QString elementName(const glslang::TType& type) {
    static const char* const scalars[] = {"float", "int", "uint", "bool"};
    static const char* const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    const std::optional<Kind> kind = kindOf(type);
    if (!kind)
        return type.isStruct() ? type.getTypeName().c_str() : "";
    if (type.isMatrix())
        return QString("mat%1x%2").arg(type.getMatrixCols()).arg(type.getMatrixRows());
    return type.isVector() ? vectors[int(*kind)] + QString::number(type.getVectorSize()) : scalars[int(*kind)];
}

/// False if the value holds something else than numbers, or too many.
bool addParts(const glslang::TType& type, const QString& path, QJsonArray& parts) {
    if (parts.size() > limits::probeValueNotes)
        return false;
    bool whole = true;
    if (type.isArray() || type.isMatrix()) {
        const glslang::TType element(type, 0);
        const int count = type.isArray() ? type.getOuterArraySize() : type.getMatrixCols();
        for (int index = 0; whole && index < count; ++index)
            whole = addParts(element, path + '[' + QString::number(index) + ']', parts);
    } else if (type.isStruct()) {
        for (const glslang::TTypeLoc& member : *type.getStruct())
            whole = whole && addParts(*member.type, path + '.' + member.type->getFieldName().c_str(), parts);
    } else if (const std::optional<Kind> kind = kindOf(type)) {
        parts.append(QJsonArray{path, int(*kind), type.getVectorSize()});
    } else {
        whole = false;
    }
    return whole;
}

class SiteFinder : public glslang::TIntermTraverser {
public:
    QJsonObject sites;

    bool visitAggregate(glslang::TVisit, glslang::TIntermAggregate* node) override {
        const glslang::TIntermSequence& sides = node->getSequence();
        if (node->getOp() != glslang::EOpComma || sides.size() != 2)
            return true;
        glslang::TIntermAggregate* call = sides[0]->getAsAggregate();
        if (!call || call->getName().rfind("limnSite(", 0) != 0)
            return true;
        if (const glslang::TIntermConstantUnion* site = call->getSequence()[0]->getAsConstantUnion())
            sites[QString::number(site->getConstArray()[0].getIConst())] = describe(*sides[1]->getAsTyped());
        return false;
    }

private:
    static QJsonObject describe(glslang::TIntermTyped& value) {
        const glslang::TType& type = value.getType();
        ChangeFinder changes;
        value.traverse(&changes);
        QJsonArray parts;
        if (elementName(type).isEmpty() || !addParts(type, {}, parts))
            parts = {};
        return {{"name", elementName(type) + (type.isArray() ? QString("[%1]").arg(type.getOuterArraySize()) : "")},
                {"parts", parts},
                {"changes", changes.found}};
    }
};

} // namespace

QJsonObject describeSites(TIntermNode& root) {
    SiteFinder finder;
    root.traverse(&finder);
    return finder.sites;
}

} // namespace limn
