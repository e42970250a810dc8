#pragma once

namespace limn {

/// A widget in which typing reaches the project only later: on Enter, on leaving it, or after a pause.
class OpenEditor {
public:
    virtual ~OpenEditor() = default;
    virtual void commit() = 0;
};

/// Makes what is being typed count now. Every command does so first, and so must whatever else ends the work.
void commitOpenEditor();

} // namespace limn
