#pragma once

#include "core/graph/Graph.h"

#include <QJsonArray>
#include <QJsonObject>

namespace limn {

/// As docs/command-line.md describes it.
QJsonObject toJson(const Graph& graph);

// Its parts. Without a file there are no parameters.
QJsonValue toJson(const Argument& argument, const Effect* file);
QJsonArray toJson(const std::vector<Condition>& conditions, const Effect& file);
QJsonArray toJson(const StateRules& rules, const Effect* file);
QJsonArray toJson(const When& tests, const Graph& graph);

} // namespace limn
