#include "core/lifecycle/advice.h"

namespace tfloupe {
namespace {

Path stoppedRowPath(const DiffTree& tree, PathView path) {
    const Row* stop = &tree.closest(path);
    for (const Row* row = stop; row->parent; row = row->parent) {
        const bool oneSided = !row->before.exists() || !row->after.exists();
        if (row->parent->parent &&
            (row->embedded || row->kind == Row::Kind::SetElement || (oneSided && row->kind != Row::Kind::Key)))
            stop = row->parent;
    }
    return stop->path();
}

} // namespace

Advice advise(const Unit& unit, const Entry& entry, std::span<const Path> paths) {
    const DiffTree::Shared tree = unit.diff(entry);
    Advice advice;
    for (const Path& path : paths) {
        advice.entryPaths.push_back(stoppedRowPath(*tree, path));
        advice.entries.push_back(toString(advice.entryPaths.back()));
    }
    advice.path = advice.entries.empty() ? std::string() : advice.entries.front();
    advice.title = "ignore_changes may stop this change";
    advice.explanation = "The path is spelled as Terraform needs it. Plan again to see what it does.";
    advice.alternatives.push_back({.text = "Last resort, hides every later change to this resource:",
                                   .snippet = lifecycleBlockForAll(),
                                   .all = true});
    return advice;
}

Advice adviseSilencing(const Unit& unit, const Entry& entry) {
    const DiffTree::Shared tree = unit.diff(entry);
    std::vector<Path> paths;
    for (const Row* row : tree->changes())
        paths.push_back(row->attributePath());
    return advise(unit, entry, paths);
}

Judgement judge(const Unit& unit, const Entry& entry, PathView path, std::string_view typed) {
    const Path asked(path.begin(), path.end());
    const Advice advice = advise(unit, entry, {&asked, 1});
    const bool same = advice.path == trimmed(typed);
    return {.title = advice.title,
            .explanation = advice.explanation,
            .suggestion = same ? std::vector<std::string>() : advice.entries};
}

} // namespace tfloupe
