#pragma once

#include "core/editing/help/Completion.h"

#include <QObject>

class QCompleter;
class QKeyEvent;
class QStandardItemModel;

namespace limn {

class ShaderTab;

/// The list that offers what can be typed next. Its entries are found once for each word, on another thread.
class CompletionList : public QObject {
    Q_OBJECT

public:
    explicit CompletionList(ShaderTab& editor);

    /// Whether the key is the list's, and so not for the text.
    bool takes(QKeyEvent& event);
    /// After the text has had the key.
    void follow(const QKeyEvent& event);

private:
    void offer(bool asked);
    void show();
    void insert(const QModelIndex& index);

    ShaderTab& m_editor;
    QCompleter* m_completer;
    QStandardItemModel* m_rows;
    std::vector<Completion> m_entries;
    int m_start = -1; ///< Of the word that the entries are for, or that they are being found for.
    int m_request = 0;
    bool m_asked = false;
};

} // namespace limn
