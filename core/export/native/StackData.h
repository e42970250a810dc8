#pragma once

#include "core/export/native/GameValues.h"
#include "core/export/native/Stack.h"
#include "core/shader/glsl/Printer.h"

// The data that the runtimes of three.js and Godot read. resources/runtimes/threejs/types.d.ts describes it.

namespace limn::native {

/// In the words of the effect language's keys.
QJsonObject stateData(const RenderState& state);
/// For each uniform's printed name: a parameter, with `?` for whether it is set, or a buffer, or one of the runtime's.
QJsonObject uniformData(const Linked& code, const shader::glsl::Listing& listing);

/// Prints a step's code with that prefix before its names. Returns what the step's data says of it.
using StepPrinter = std::function<QJsonObject(const LookStep&, const QString& prefix)>;
QJsonObject stackData(Planning& planning, const std::vector<LookEffect>& effects, GameValues& values,
                      const StepPrinter& print);

/// One value a line, so that a changed value is a short line.
QByteArray formatted(const QJsonObject& data);

} // namespace limn::native
