#include "core/edits/source_diff.h"

#include <algorithm>

// The changes that are found by comparing lines, not syntax.
namespace tfloupe::edits {
namespace {

/// With their line ends. An empty run has the empty range at its place.
TextRange rangeOfLines(std::string_view text, const std::vector<std::string_view>& lines, std::size_t begin,
                       std::size_t end) {
    const auto offsetOf = [&](std::size_t line) {
        return line < lines.size() ? static_cast<std::size_t>(lines[line].data() - text.data()) : text.size();
    };
    return {offsetOf(begin), offsetOf(end)};
}

SourceDelta patchOfGap(Both<const SourceFile*> files, const Both<std::vector<std::string_view>>& lines,
                       const Gap& gap) {
    return {.files = files,
            .ranges = {
                files[Old] ? rangeOfLines(files[Old]->text(), lines[Old], gap.beforeBegin, gap.beforeEnd) : TextRange(),
                files[New] ? rangeOfLines(files[New]->text(), lines[New], gap.afterBegin, gap.afterEnd) : TextRange()}};
}

bool isCommentLine(std::string_view line) {
    return line.starts_with('#') || line.starts_with("//") || line.starts_with("/*") || line.starts_with('*');
}

void addChangesInFile(const Versions& versions, const std::string& path, std::vector<SourceChange>& changes) {
    constexpr std::size_t mostApart = 16;
    const Both<std::shared_ptr<const SourceFile>> texts{RootInputs::readFile(*versions.folders[Old], path),
                                                        RootInputs::readFile(*versions.folders[New], path)};
    Both<std::vector<std::string_view>> lines;
    for (const Version version : {Old, New})
        if (texts[version])
            lines[version] = splitLines(texts[version]->text());
    std::vector<Gap> gaps = differingLines(lines[Old], lines[New], Spacing::Kept);
    const bool isInBoth = texts[Old] && texts[New];
    if (gaps.size() > mostApart || !texts[Old] != !texts[New] ||
        (gaps.empty() && isInBoth && texts[Old]->text().ends_with('\n') != texts[New]->text().ends_with('\n')))
        gaps = {{0, lines[Old].size(), 0, lines[New].size()}};
    for (const Gap& gap : gaps) {
        SourceDelta patch = patchOfGap({texts[Old].get(), texts[New].get()}, lines, gap);
        patch.target = SourceDelta::Target::Lines;
        patch.directory = path;
        changes.push_back({{.kind = isInBoth     ? Edit::Kind::Changed
                                    : texts[New] ? Edit::Kind::Added
                                                 : Edit::Kind::Removed,
                            .what = path.substr(path.rfind('/') + 1)},
                           {std::move(patch)},
                           texts});
    }
}

} // namespace

std::vector<SourceChange> cosmeticChanges(const std::vector<SourceChange>& changes, LineDiffs& diffs) {
    std::map<const SourceFile*, std::set<std::size_t>> edited;
    for (const SourceChange& change : changes)
        for (const SourceDelta& patch : change.patches)
            for (const Version version : {Old, New})
                if (const SourceFile* file = patch.files[version]; patch.ranges[version].size() > 0)
                    for (std::size_t line = file->lineOf(patch.ranges[version].begin);
                         line <= file->lineOf(patch.ranges[version].end - 1); ++line)
                        edited[file].insert(line - 1);
    std::vector<SourceChange> cosmetic;
    for (const auto& [path, files] : diffs.files()) {
        Both<std::vector<std::string_view>> lines;
        for (const Version version : {Old, New})
            if (files[version] && !diffs.gapsIn(path).empty())
                lines[version] = splitLines(files[version]->text());
        for (const Gap& gap : diffs.gapsIn(path)) {
            bool isEdited = false;
            bool holdsCode = false;
            bool holdsComment = false;
            for (const Version version : {Old, New})
                for (std::size_t i = version == Old ? gap.beforeBegin : gap.afterBegin;
                     i < (version == Old ? gap.beforeEnd : gap.afterEnd); ++i) {
                    const std::string_view line = trimmed(lines[version][i]);
                    isEdited = isEdited || edited[files[version]].contains(i);
                    holdsComment = holdsComment || isCommentLine(line);
                    holdsCode = holdsCode || (line.size() > 1 && !isCommentLine(line));
                }
            if (!isEdited && (holdsCode || holdsComment))
                cosmetic.push_back({{.kind = Edit::Kind::Cosmetic, .what = holdsCode ? "layout" : "comment"},
                                    {patchOfGap(files, lines, gap)}});
        }
    }
    return cosmetic;
}

std::set<std::string> filesBelow(const Folder& folder, const std::string& path) {
    constexpr std::size_t mostFolders = 200;
    constexpr std::size_t mostFiles = 2000;
    if (folder.list(sourcePathIn(path, "..")).files.contains(path.substr(path.rfind('/') + 1)))
        return {path};
    std::set<std::string> files;
    std::vector<std::string> folders{path};
    for (std::size_t i = 0; i < std::min(folders.size(), mostFolders) && files.size() < mostFiles; ++i) {
        const Folder::Listing listing = folder.list(folders[i]);
        for (const std::string& name : listing.files)
            files.insert(sourcePathIn(folders[i], name));
        for (const std::string& name : listing.folders)
            if (!name.starts_with('.'))
                folders.push_back(sourcePathIn(folders[i], name));
    }
    return files;
}

std::vector<SourceChange> changesInFiles(const Versions& versions, const std::string& path) {
    std::vector<SourceChange> changes;
    std::set<std::string> paths = filesBelow(*versions.folders[Old], path);
    paths.merge(filesBelow(*versions.folders[New], path));
    for (const std::string& each : paths)
        addChangesInFile(versions, each, changes);
    return changes;
}

} // namespace tfloupe::edits
