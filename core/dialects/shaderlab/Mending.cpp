#include "core/dialects/shaderlab/Mending.h"

#include <glslang/Include/intermediate.h>
#include <spirv_cross_c.h>

#include <map>
#include <set>
#include <span>

namespace limn::unity {
namespace {

constexpr size_t header = 5;
constexpr size_t placeOfBound = 3;

class Operators : public glslang::TIntermTraverser {
public:
    bool visitAggregate(glslang::TVisit /*visit*/, glslang::TIntermAggregate* node) override {
        if (node->getOp() == glslang::EOpComma)
            m_marked.insert(node->getSequence().back());
        return true;
    }

    bool visitUnary(glslang::TVisit /*visit*/, glslang::TIntermUnary* node) override {
        if ((node->getOp() == glslang::EOpAny || node->getOp() == glslang::EOpAll) && node->getOperand()->isScalar())
            node->setOp(glslang::EOpCopyObject);
        return true;
    }

    bool visitBinary(glslang::TVisit /*visit*/, glslang::TIntermBinary* node) override {
        if (node->getOp() == glslang::EOpMatrixTimesMatrixAssign)
            node->setOp(glslang::EOpMulAssign);
        if (node->getOp() == glslang::EOpMatrixTimesMatrix && !m_marked.contains(node) &&
            node->getLeft()->getType().sameElementShape(node->getRight()->getType()))
            node->setOp(glslang::EOpMul);
        return true;
    }

private:
    std::set<const TIntermNode*> m_marked;
};

using Instruction = std::span<unsigned>;

std::vector<Instruction> instructionsOf(Spirv& words) {
    std::vector<Instruction> instructions;
    for (size_t at = header; at < words.size(); at += instructions.back().size())
        instructions.emplace_back(&words[at], std::max(words[at] >> SpvWordCountShift, 1U));
    return instructions;
}

SpvOp opOf(Instruction instruction) {
    return SpvOp(instruction[0] & SpvOpCodeMask);
}

unsigned firstWord(SpvOp op, size_t words) {
    return unsigned(words) << SpvWordCountShift | op;
}

/// By the block of the loop's condition, to which its header branches.
std::map<SpvId, SpvId> loopEndsWithValues(const std::vector<Instruction>& instructions) {
    std::map<SpvId, SpvId> ends;
    std::set<SpvId> haveValues;
    SpvId block = 0;
    for (size_t at = 0; at + 1 < instructions.size(); ++at) {
        const Instruction each = instructions[at];
        const Instruction next = instructions[at + 1];
        block = opOf(each) == SpvOpLabel ? each[1] : block;
        if (opOf(each) == SpvOpPhi)
            haveValues.insert(block);
        if (opOf(each) == SpvOpLoopMerge && opOf(next) == SpvOpBranch && next[1] != each[2])
            ends[next[1]] = each[1];
    }
    std::erase_if(ends, [&](const auto& entry) { return !haveValues.contains(entry.second); });
    return ends;
}

} // namespace

void mendOperators(TIntermNode& tree) {
    Operators operators;
    tree.traverse(&operators);
}

void mendRemainders(Spirv& words) {
    for (const Instruction each : instructionsOf(words))
        if (opOf(each) == SpvOpFMod || opOf(each) == SpvOpSMod)
            each[0] = firstWord(opOf(each) == SpvOpFMod ? SpvOpFRem : SpvOpSRem, each.size());
}

void mendLoopExits(Spirv& words) {
    const std::vector<Instruction> instructions = instructionsOf(words);
    std::map<SpvId, SpvId> endOfCondition = loopEndsWithValues(instructions);
    SpvId block = 0;
    Spirv mended(words.begin(), words.begin() + header);
    std::map<std::pair<SpvId, SpvId>, SpvId> between;
    for (const Instruction each : instructions) {
        block = opOf(each) == SpvOpLabel ? each[1] : block;
        for (size_t parent = 4; opOf(each) == SpvOpPhi && parent < each.size(); parent += 2)
            if (const auto found = between.find({each[parent], block}); found != between.end())
                each[parent] = found->second;
        const SpvId end = opOf(each) == SpvOpBranchConditional ? endOfCondition[block] : 0;
        const bool leaves = end != 0 && (each[2] == end) != (each[3] == end);
        if (leaves)
            each[each[2] == end ? 2 : 3] = between[{block, end}] = mended[placeOfBound]++;
        mended.insert(mended.end(), each.begin(), each.end());
        if (leaves)
            mended.insert(mended.end(),
                          {firstWord(SpvOpLabel, 2), between[{block, end}], firstWord(SpvOpBranch, 2), end});
    }
    words = std::move(mended);
}

} // namespace limn::unity
