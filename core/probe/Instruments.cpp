#include "core/probe/Instruments.h"

namespace limn {
namespace {

template <class AnyStage>
auto looksOf(AnyStage& stage) {
    std::vector<decltype(&stage.effects[0].look)> looks;
    looks.reserve(stage.materials.size());
    for (auto& material : stage.materials)
        looks.push_back(&material.look);
    for (auto& effect : stage.effects)
        looks.push_back(&effect.look);
    return looks;
}

/// Without those that are about other files. A watch keeps its place.
Questions narrowed(Questions questions, const Effect& effect) {
    if (!effect.files.contains(questions.listedFile))
        questions.listedFile.clear();
    for (Watch& watch : questions.watches)
        if (!effect.files.contains(watch.file))
            watch = {};
    while (!questions.watches.empty() && questions.watches.back() == Watch())
        questions.watches.pop_back();
    return effect.code ? questions : Questions();
}

} // namespace

std::shared_ptr<const Instrumented> Instruments::of(const std::shared_ptr<const Effect>& effect, Questions questions) {
    constexpr size_t kept = 32;
    questions = narrowed(std::move(questions), *effect);
    const auto cuts = [](const Pass& pass) { return pass.needs.testFlag(Need::Discard); };
    const bool discards = effect->code && std::ranges::any_of(effect->passes, cuts);
    if (questions.listedFile.isEmpty() && questions.watches.empty() && !discards)
        return std::make_shared<const Instrumented>(Instrumented{effect, effect});
    const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) {
        return (entry.effect == effect || entry.made->staged == effect) && entry.questions == questions;
    });
    if (found != m_entries.end())
        m_entries.splice(m_entries.begin(), m_entries, found);
    else
        m_entries.push_front({effect, questions, std::make_shared<const Instrumented>(instrument(effect, questions))});
    if (m_entries.size() > kept)
        m_entries.pop_back();
    return m_entries.front().made;
}

Instruments::Prepared Instruments::prepare(const Stage& stage, const Questions& questions) {
    Prepared prepared{.ofWatches = std::vector<Diagnostics>(questions.watches.size())};
    std::vector<bool> found(questions.watches.size());
    const auto looks = looksOf(stage);
    for (size_t index = 0; index < looks.size(); ++index) {
        const std::shared_ptr<const Effect>& effect = looks[index]->effect;
        if (!effect || narrowed(questions, *effect).watches.empty())
            continue;
        const auto made = of(effect, questions);
        for (const auto& [watch, errors] : made->ofWatches) {
            found[watch] = true;
            prepared.ofWatches[watch].add(errors.empty() ? made->problems : errors);
        }
        prepared.readsAround = prepared.readsAround || made->readsAround;
        if (made->staged != effect)
            looksOf(prepared.copy ? *prepared.copy : prepared.copy.emplace(stage))[index]->effect = made->staged;
    }
    for (size_t index = 0; index < found.size(); ++index)
        if (!found[index])
            prepared.ofWatches[index].error(questions.watches[index].file, 0,
                                            tr("no effect or material in Limn's own language uses this file"));
    return prepared;
}

} // namespace limn
