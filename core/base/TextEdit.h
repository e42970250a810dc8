#pragma once

#include <QString>

#include <vector>

namespace limn {

/// Replaces a range of a text. Offsets count UTF-16 units.
struct TextEdit {
    int start = 0;
    int length = 0;
    QString text;
};

/// Into the order of the text. Insertions at one place keep theirs.
void sortEdits(std::vector<TextEdit>& edits);
/// All ranges are of the text before the edits, and none overlaps another.
QString withEdits(QString text, std::vector<TextEdit> edits);

} // namespace limn
