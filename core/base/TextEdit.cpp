#include "core/base/TextEdit.h"

#include <algorithm>
#include <ranges>

namespace limn {

void sortEdits(std::vector<TextEdit>& edits) {
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.start, edit.length); });
}

QString withEdits(QString text, std::vector<TextEdit> edits) {
    sortEdits(edits);
    for (auto& edit : std::views::reverse(edits))
        text.replace(edit.start, edit.length, edit.text);
    return text;
}

} // namespace limn
