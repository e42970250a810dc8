#include "core/codegen/GlslCheck.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <map>

namespace limn {
namespace {

/// A driver copies every function into each of its callers, and walks expressions by recursion.
class SizeCheck : public glslang::TIntermTraverser {
public:
    SizeCheck() : TIntermTraverser(true, false, true) {}

    QByteArray log;

    void visitSymbol(glslang::TIntermSymbol* node) override {
        if (numbersIn(node->getType()) > limits::shaderNumbers)
            fail(*node, tr("a variable holds more than the limit of %1 numbers").arg(limits::shaderNumbers));
        count(glslang::EvPreVisit, *node);
    }
    void visitConstantUnion(glslang::TIntermConstantUnion* node) override { count(glslang::EvPreVisit, *node); }
    bool visitBinary(glslang::TVisit visit, glslang::TIntermBinary* node) override { return count(visit, *node); }
    bool visitUnary(glslang::TVisit visit, glslang::TIntermUnary* node) override { return count(visit, *node); }
    bool visitSelection(glslang::TVisit visit, glslang::TIntermSelection* node) override { return count(visit, *node); }
    bool visitLoop(glslang::TVisit visit, glslang::TIntermLoop* node) override { return count(visit, *node); }
    bool visitBranch(glslang::TVisit visit, glslang::TIntermBranch* node) override { return count(visit, *node); }
    bool visitSwitch(glslang::TVisit visit, glslang::TIntermSwitch* node) override { return count(visit, *node); }
    bool visitAggregate(glslang::TVisit visit, glslang::TIntermAggregate* node) override {
        if (node->getOp() == glslang::EOpFunction)
            m_current = &m_functions[visit == glslang::EvPreVisit ? node->getName().c_str() : ""];
        if (node->getOp() == glslang::EOpFunctionCall && visit == glslang::EvPreVisit)
            m_current->calls.emplace_back(node->getName().c_str());
        if (!m_current->start)
            m_current->start = node;
        return count(visit, *node);
    }

    void checkCalls() {
        for (auto& [name, function] : m_functions)
            inlinedSize(function, 0);
    }

private:
    struct Function {
        const TIntermNode* start = nullptr;
        double size = 0;
        std::vector<std::string> calls; ///< Those not yet in its size.
    };

    void fail(const TIntermNode& node, const QString& text) {
        if (log.isEmpty())
            log = "ERROR: 0:" + QByteArray::number(node.getLoc().line) + ": " + text.toUtf8();
    }

    bool count(glslang::TVisit visit, const TIntermNode& node) {
        m_current->size += int(visit == glslang::EvPreVisit);
        if (depth > limits::shaderNesting)
            fail(node, tr("this nests deeper than the limit of %1").arg(limits::shaderNesting));
        return log.isEmpty();
    }

    double numbersIn(const glslang::TType& type) {
        double numbers = type.isMatrix() ? type.getMatrixCols() * type.getMatrixRows() : type.getVectorSize();
        if (type.isStruct()) {
            const auto [known, isNew] = m_structs.try_emplace(type.getStruct());
            if (isNew)
                for (const glslang::TTypeLoc& member : *type.getStruct())
                    known->second += numbersIn(*member.type);
            numbers = known->second;
        }
        return type.isSizedArray() ? numbers * type.getOuterArraySize() : numbers;
    }

    double inlinedSize(Function& function, int callers) {
        if (callers > limits::shaderNesting && function.start)
            fail(*function.start, tr("this nests deeper than the limit of %1").arg(limits::shaderNesting));
        for (const std::string& name : std::exchange(function.calls, {}))
            if (const auto called = m_functions.find(name); called != m_functions.end() && log.isEmpty())
                function.size += inlinedSize(called->second, callers + 1);
        if (function.size > limits::shaderOperations && function.start)
            fail(*function.start, tr("with its macros and calls written out, this is longer than the limit of %1 terms")
                                      .arg(limits::shaderOperations));
        return function.size;
    }

    std::map<std::string, Function> m_functions; ///< The one without a name is all that lies outside functions.
    Function* m_current = &m_functions[""];
    std::map<const glslang::TTypeList*, double> m_structs;
};

} // namespace

QByteArray checkGlsl(GlslStage stage, const QByteArray& source, const std::function<void(TIntermNode&)>& inspect) {
    constexpr int version = 330;
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    glslang::TShader shader(stage == GlslStage::Vertex ? EShLangVertex : EShLangFragment);
    const char* text = source.constData();
    shader.setStrings(&text, 1);
    if (!shader.parse(GetDefaultResources(), version, false, EShMsgCascadingErrors))
        return shader.getInfoLog();
    SizeCheck check;
    shader.getIntermediate()->getTreeRoot()->traverse(&check);
    check.checkCalls();
    if (inspect && check.log.isEmpty())
        inspect(*shader.getIntermediate()->getTreeRoot());
    return check.log;
}

} // namespace limn
