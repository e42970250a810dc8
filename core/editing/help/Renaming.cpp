#include "core/editing/help/Renaming.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "core/project/Materials.h"
#include "core/shader/glsl/Glsl.h"

#include <QRegularExpression>

namespace limn {
namespace {

QString refusalOf(const Declaration* declaration, const QString& name) {
    static const QRegularExpression identifier("\\A[A-Za-z_][A-Za-z0-9_]*\\z");
    if (!declaration)
        return tr("Put the cursor on a name first.");
    if (declaration->file.isEmpty() || isBuiltIn(declaration->file))
        return tr("'%1' is built in, so it keeps its name.").arg(declaration->name);
    if (!name.contains(identifier))
        return tr("A name has letters from A to Z, digits and underscores, and starts with no digit.");
    if (shader::glsl::isReserved(name) || name.startsWith("limn", Qt::CaseInsensitive) || name.startsWith("gl_") ||
        name.contains("__"))
        return tr("'%1' is reserved.").arg(name);
    return {};
}

/// For each mention, the first one that means the same. Renaming must not change this.
std::vector<size_t> meaningsOf(const CodeModel& model) {
    std::map<std::pair<QString, int>, size_t> first;
    std::vector<size_t> meanings;
    for (const CodeModel::Mention& mention : model.mentions()) {
        const std::pair place(mention.declaration.file, mention.declaration.offset);
        meanings.push_back(first.try_emplace(place, meanings.size()).first->second);
    }
    return meanings;
}

/// The compiler tells a variable from a function of its name, but a reader would not.
bool callsBuiltIn(const CodeModel& model, const QString& file, const QString& name) {
    return std::ranges::any_of(model.mentions(), [&](const CodeModel::Mention& mention) {
        const Declaration& called = mention.declaration;
        return model.source().files()[mention.file] == file && called.name == name && called.signature.contains('(') &&
               (called.file.isEmpty() || isBuiltIn(called.file));
    });
}

} // namespace

Renaming planRenaming(const CodeContext& context, int offset, const QString& name) {
    const std::optional<Declaration> renamed = declarationAt(context, offset);
    Renaming renaming{refusalOf(renamed ? &*renamed : nullptr, name)};
    if (!renamed || !renaming.refusal.isEmpty() || renamed->name == name)
        return renaming;
    const auto clashIn = [&](const QString& effect) {
        return Renaming{tr("'%1' would clash with another name in %2.").arg(name, QFileInfo(effect).fileName())};
    };
    QStringList effects = context.effectsWith(context.file) + context.effectsWith(renamed->file);
    effects.removeDuplicates();
    std::vector<std::pair<bool, std::vector<size_t>>> before;
    for (const QString& effect : effects) {
        const CodeModel model(context, effect);
        if (callsBuiltIn(model, renamed->file, name))
            return clashIn(effect);
        before.emplace_back(model.hasErrors(), meaningsOf(model));
        for (const CodeModel::Mention& mention : model.mentions()) {
            const QString& file = model.source().files()[mention.file];
            if (!mention.declaration.isAt(*renamed))
                continue;
            if (isBuiltIn(file))
                return {tr("A built-in include uses '%1', so it keeps its name.").arg(renamed->name)};
            if (std::ranges::count(renaming.edits[file], mention.offset, &TextEdit::start) == 0)
                renaming.edits[file].push_back({mention.offset, int(renamed->name.size()), name});
        }
        if (renamed->isParameter)
            renaming.parameters.push_back({effect, renamed->name, name});
    }
    CodeContext after = context;
    Diagnostics readAlready;
    for (auto file = renaming.edits.begin(); file != renaming.edits.end(); ++file)
        after.openTexts[file.key()] = withEdits(context.textOf(file.key(), readAlready).value_or(QString()), *file);
    for (int index = 0; index < effects.size(); ++index)
        if (const CodeModel model(after, effects[index]);
            (model.hasErrors() && !before[index].first) || meaningsOf(model) != before[index].second)
            return clashIn(effects[index]);
    return renaming;
}

bool applyRenaming(const Renaming& renaming, Workspace& workspace, Diagnostics& problems) {
    for (const QString& file : renaming.edits.keys())
        if (!workspace.shaders().open(file, problems))
            return false;
    for (const ParameterRename& parameter : renaming.parameters)
        workspace.shaders().followRename(parameter);
    for (auto file = renaming.edits.begin(); file != renaming.edits.end(); ++file)
        workspace.shaders().open(file.key(), problems)->apply(*file);
    return true;
}

void carryValues(Project& project, const ParameterRename& rename, const Effect& effect) {
    const bool isRenamed = effect.parameterIndex(rename.to) >= 0;
    if (isRenamed == (effect.parameterIndex(rename.from) >= 0))
        return;
    const QString& from = isRenamed ? rename.from : rename.to;
    const auto carry = [&](auto& entry) {
        if (entry.values.contains(from) && effectPath(entry.effect) == rename.effect)
            entry.values.insert(isRenamed ? rename.to : rename.from, entry.values.take(from));
    };
    std::ranges::for_each(project.effects, carry);
    for (MaterialEntry* material : materialEntries(project))
        carry(*material);
    for (Snapshot& snapshot : project.snapshots) {
        std::ranges::for_each(snapshot.effects, carry);
        std::ranges::for_each(snapshot.materials, carry);
        for (Assignment& assignment : snapshot.assignments)
            carry(assignment.material);
    }
}

} // namespace limn
