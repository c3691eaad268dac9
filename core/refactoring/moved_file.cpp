#include "core/refactoring/moved_file.h"

#include "core/causes/headline.h"

#include <QString>

#include <algorithm>

namespace tfloupe {
namespace {

std::set<std::string> movedBlocksIn(const SourceModule& module) {
    std::set<std::string> blocks;
    for (const auto& file : module.files)
        for (const hcl::Block& block : file->body().blocks)
            if (const hcl::Argument *from = block.argument("from"), *to = block.argument("to");
                block.type == "moved" && from && to)
                blocks.insert(movedBlock(from->value.range.of(file->text()), to->value.range.of(file->text())));
    return blocks;
}

} // namespace

Result<SourceEdit> prepareMovedFile(const SourceTree& source, const Moves& moves, EditTarget target) {
    if (source.rootDirectory().empty())
        return failure("This source is the copy inside the plan file. Open the configuration's folder to edit it.");
    if (target == EditTarget::UsersFiles && contains(source.rootDirectory(), "/.terragrunt-cache/"))
        return failure(
            "This is Terragrunt's copy of the source, which its next run overwrites. Choose the source itself.");
    SourceEdit edit{.path = "moved.tf", .absolutePath = source.rootDirectory() + "/moved.tf", .isNewFile = true};
    for (const auto& file : source.root().files) {
        if (file->error())
            return failure("{} does not parse at line {}, so nothing is edited. {}", printable(file->path()),
                           file->lineOf(file->error()->offset), file->error()->message);
        if (file->path() == "moved.tf" || file->path() == "moved.tofu")
            edit = {file->path(), file->absolutePath(), file->text()};
    }
    const bool usesCrlf =
        contains(edit.isNewFile && !source.root().files.empty() ? source.root().files[0]->text() : edit.before, "\r\n");

    const std::set<std::string> present = movedBlocksIn(source.root());
    std::string added = edit.before.empty() || edit.before.ends_with('\n') ? "" : "\n";
    const std::size_t ending = added.size();
    for (const Move& move : moves.moves)
        if (!present.contains(move.block()))
            added += (edit.before.empty() && added.empty() ? "" : "\n") + move.block() + '\n';
    edit.after = edit.before;
    if (added.size() > ending)
        edit.after += QString::fromStdString(added).replace('\n', usesCrlf ? "\r\n" : "\n").toStdString();
    edit.line = edit.before.empty() ? 1 : splitLines(edit.before).size() + 2;
    return edit;
}

Result<MovesVerifier> MovesVerifier::prepare(const Unit& unit, Moves moves,
                                             std::span<const std::string> variableFiles) {
    if (moves.moves.empty())
        return failure("There is no move to verify.");
    return Replan::prepare(unit, variableFiles).and_then([&](const Replan& replan) {
        return prepareMovedFile(replan.project().source(), moves, EditTarget::ScratchCopy)
            .map([&](const SourceEdit& edit) { return MovesVerifier(replan, std::move(moves), edit); });
    });
}

std::vector<Prose> MovesVerifier::description() const {
    return replan_.description(
        Prose::format("{} in {}", counted(moves_.moves.size(), "moved block"), code(edit_.path)));
}

Result<MovesVerification> MovesVerifier::run(const Progress& progress, const LineListener& listener) const {
    const Result<Replan::NewPlan> planned = replan_.run({&edit_, 1}, progress, listener);
    if (!planned)
        return failure(planned.error());
    const std::string program = replan_.project().terraform().name();
    if (!planned->unit)
        return MovesVerification{.failed = true, .title = program + " could not verify it", .error = planned->errors};

    MovesVerification verification;
    std::size_t objects = 0;
    std::size_t kept = 0;
    for (const Move& move : moves_.moves)
        for (const MovedObject& object : move.objects) {
            const Entry* entry = planned->unit->document().find(object.to->address);
            ++objects;
            if (!entry || !entry->isMoved()) {
                verification.sentences.push_back(Prose::format("{} does not move.", code(object.from->address)));
                continue;
            }
            kept += entry->action == Action::NoOp || entry->action == Action::Update;
            if (entry->action != Action::NoOp)
                verification.sentences.push_back(Prose::format(
                    "{}: {}", code(entry->address), headline(*planned->unit, *entry, *planned->unit->diff(*entry))));
        }
    verification.keepsAll = kept == objects;
    verification.title = verification.keepsAll ? "Confirmed by " + program : program + " does not keep them all";
    verification.sentences.insert(
        verification.sentences.begin(),
        Prose::format("With the blocks, the plan keeps {} of {}.", kept, counted(objects, "object")));
    return verification;
}

} // namespace tfloupe
