#include "core/base/TextEdit.h"

#include <algorithm>

namespace limn {

void sortEdits(std::vector<TextEdit>& edits) {
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.start, edit.length); });
}

QString withEdits(QString text, std::vector<TextEdit> edits) {
    sortEdits(edits);
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit)
        text.replace(edit->start, edit->length, edit->text);
    return text;
}

} // namespace limn
