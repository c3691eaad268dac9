#include "core/edits/source_diff.h"

#include "core/edits/syntax_hash.h"

#include <algorithm>

namespace tfloupe::edits {
namespace {

using Target = SourceDelta::Target;

/// Pairs blocks of one type: those that are the same, and between them those most alike.
std::vector<Pairing> pairBlocks(const Both<std::vector<const hcl::Block*>>& blocks) {
    constexpr std::size_t mostShifted = 16;
    Both<std::vector<std::size_t>> hashes;
    for (const Version version : {Old, New})
        for (const hcl::Block* block : blocks[version])
            hashes[version].push_back(SyntaxHash().of(*block));
    std::vector<Pairing> pairs;
    for (Gap gap : gapsAround(commonSubsequence(hashes[Old], hashes[New]), hashes[Old].size(), hashes[New].size())) {
        while (gap.beforeBegin < gap.beforeEnd && gap.afterBegin < gap.afterEnd) {
            const std::size_t before = gap.beforeEnd - gap.beforeBegin;
            const std::size_t after = gap.afterEnd - gap.afterBegin;
            const auto likenessAt = [&](std::size_t shift) {
                return likeness(*blocks[Old][gap.beforeBegin + (before > after ? shift : 0)],
                                *blocks[New][gap.afterBegin + (before > after ? 0 : shift)]);
            };
            std::size_t best = 0;
            for (std::size_t shift = 1;
                 shift <= std::min(std::max(before, after) - std::min(before, after), mostShifted); ++shift)
                best = likenessAt(shift) > likenessAt(best) ? shift : best;
            for (; best > 0; --best)
                pairs.push_back(before > after ? Pairing{.before = gap.beforeBegin++}
                                               : Pairing{.after = gap.afterBegin++});
            pairs.push_back({gap.beforeBegin++, gap.afterBegin++});
        }
        while (gap.beforeBegin < gap.beforeEnd)
            pairs.push_back({.before = gap.beforeBegin++});
        while (gap.afterBegin < gap.afterEnd)
            pairs.push_back({.after = gap.afterBegin++});
    }
    return pairs;
}

class ModuleDiff {
public:
    ModuleDiff(Both<const SourceModule*> modules, LineDiffs& lines, std::vector<SourceChange>& changes)
        : modules_(modules), lines_(lines), changes_(changes) {}

    void compareAll() {
        std::map<std::string, Both<const SourceBlock*>> declared;
        std::map<std::string, Both<Located<hcl::Argument>>> locals;
        for (const Version version : {Old, New}) {
            const SourceModule& module = *modules_[version];
            for (const auto& [prefix, blocks] : {std::pair{"", &module.resources},
                                                 {"var.", &module.variables},
                                                 {"output.", &module.outputs},
                                                 {"module.", &module.calls},
                                                 {"provider.", &module.providers}})
                for (const auto& [name, block] : *blocks)
                    declared[prefix + name][version] = &block;
            for (const auto& [name, local] : module.locals)
                locals["local." + name][version] = local;
            for (const auto& file : module.files)
                for (const hcl::Block& block : file->body().blocks)
                    if (block.type == "moved" || block.type == "import" || block.type == "removed" ||
                        block.type == "terraform" || block.type == "check" || block.type == "action")
                        statements_[statementName(*file, block)][version].push_back({file.get(), &block});
        }
        findRenames(declared);
        for (const auto& [name, blocks] : declared)
            compareDeclaration(
                {.target = Target::Argument, .directory = modules_[New]->directory, .names = {name, name}}, blocks);
        for (const auto& [old, now] : renames_)
            compareDeclaration({.target = Target::Argument, .directory = modules_[New]->directory, .names = {old, now}},
                               {findDeclaration(*modules_[Old], old), findDeclaration(*modules_[New], now)});
        for (const auto& [name, local] : locals)
            compareArgument({.target = Target::Local,
                             .directory = modules_[New]->directory,
                             .names = {name, name},
                             .files = {local[Old].file, local[New].file}},
                            {local[Old].node, local[New].node}, name);
        for (const auto& [name, blocks] : statements_)
            for (std::size_t i = 0; i < std::max(blocks[Old].size(), blocks[New].size()); ++i) {
                const auto at = [&](Version version) {
                    return i < blocks[version].size() ? blocks[version][i] : Located<hcl::Block>();
                };
                compareBlock({.directory = modules_[New]->directory, .files = {at(Old).file, at(New).file}},
                             {at(Old).node, at(New).node}, name);
            }
    }

    void compareArgument(SourceDelta patch, Both<const hcl::Argument*> arguments, const std::string& what) {
        const bool isInBoth = arguments[Old] && arguments[New];
        const std::size_t now = isInBoth ? SyntaxHash().of(arguments[New]->value) : 0;
        if (isInBoth && SyntaxHash().of(arguments[Old]->value) == now)
            return;
        patch.arguments = arguments;
        for (const Version version : {Old, New})
            patch.ranges[version] = arguments[version] ? arguments[version]->range : TextRange();
        if (SyntaxHash renaming(&renames_); isInBoth && renaming.of(arguments[Old]->value) == now)
            changes_[renameChanges_.at(renaming.renamed())].patches.push_back(std::move(patch));
        else
            add(std::move(patch), what);
    }

private:
    /// `moved aws_vpc.old`, `terraform`
    static std::string statementName(const SourceFile& file, const hcl::Block& block) {
        const hcl::Argument* subject = block.argument(block.type == "import" ? "to" : "from");
        if (!subject)
            return block.type + (block.labels.empty() ? "" : '.' + joined(block.labels, "."));
        return block.type + ' ' +
               (subject->value.isString() ? subject->value.value.text()
                                          : std::string(subject->value.range.of(file.text())));
    }

    void add(SourceDelta patch, const std::string& what) {
        const Edit::Kind kind = patch.ranges[Old].size() == 0   ? Edit::Kind::Added
                                : patch.ranges[New].size() == 0 ? Edit::Kind::Removed
                                                                : Edit::Kind::Changed;
        changes_.push_back({{.kind = kind, .what = what}, {std::move(patch)}});
    }

    /// A block that goes and one of its type that comes: with the same body, by a `moved` block, or alike and in one
    /// place.
    void findRenames(std::map<std::string, Both<const SourceBlock*>>& declared) {
        std::multimap<std::string, std::string> added;
        const auto typeOf = [](const std::string& name) { return name.substr(0, name.rfind('.') + 1); };
        const auto bodyKey = [&](const std::string& name, const SourceBlock& block) {
            return typeOf(name) + std::to_string(SyntaxHash().ofBody(block));
        };
        const auto placeKey = [&](const std::string& name, const SourceFile& file, std::size_t line) {
            return fmt::format("{} {}:{}", typeOf(name), file.path(), line);
        };
        for (const auto& [name, blocks] : declared)
            if (!blocks[Old] && !name.starts_with("var.") && !name.starts_with("output.") &&
                !name.starts_with("provider.")) {
                added.emplace(bodyKey(name, *blocks[New]), name);
                added.emplace(placeKey(name, *blocks[New]->definition().file, blocks[New]->definition().line()), name);
            }
        for (auto& [name, blocks] : declared) {
            if (blocks[New] || !blocks[Old] || added.empty())
                continue;
            const Located<hcl::Block>& old = blocks[Old]->definition();
            const auto only = [&](const std::string& key) {
                const auto [first, last] = added.equal_range(key);
                return first != last && std::next(first) == last ? first->second : std::string();
            };
            std::string now = only(placeKey(name, *old.file, lines_.placeOf(*old.file, old->range.begin)));
            if (now.empty() || !declared[now][New] || likeness(*old, *declared[now][New]->definition()) < 0.5)
                now = only(bodyKey(name, *blocks[Old]));
            if (const auto moved = statements_.find("moved " + name);
                moved != statements_.end() && !moved->second[New].empty())
                if (const hcl::Argument* to = moved->second[New][0]->argument("to"))
                    now = toString(hcl::asTraversal(to->value).value_or(Path()));
            const auto other = declared.find(now);
            if (other == declared.end() || other->second[Old] || !other->second[New] || typeOf(now) != typeOf(name))
                continue;
            const Located<hcl::Block>& fresh = other->second[New]->definition();
            renames_[name] = now;
            renameChanges_[name] = changes_.size();
            changes_.push_back({{.kind = Edit::Kind::Renamed, .what = now, .formerly = name},
                                {{.target = Target::Name,
                                  .directory = modules_[New]->directory,
                                  .names = {name, now},
                                  .files = {old.file, fresh.file},
                                  .ranges = {TextRange{old->range.begin, old->openingBrace},
                                             TextRange{fresh->range.begin, fresh->openingBrace}}}}});
            blocks[Old] = other->second[New] = nullptr;
        }
    }

    void compareDeclaration(SourceDelta patch, Both<const SourceBlock*> blocks) {
        const bool haveSameParts = blocks[Old] && blocks[New] && blocks[Old]->parts.size() == blocks[New]->parts.size();
        for (patch.part = 0; haveSameParts && patch.part < blocks[New]->parts.size(); ++patch.part) {
            const Both<Located<hcl::Block>> parts{blocks[Old]->parts[patch.part], blocks[New]->parts[patch.part]};
            patch.files = {parts[Old].file, parts[New].file};
            compareBlock(patch, {parts[Old].node, parts[New].node}, patch.names[New]);
        }
        if (haveSameParts || (!blocks[Old] && !blocks[New]))
            return;
        patch.target = Target::Declaration;
        for (const Version version : {Old, New}) {
            // Where an override comes or goes, it is the one to show.
            const SourceBlock* other = blocks[opposite(version)];
            if (blocks[version] && (!other || other->parts.size() < blocks[version]->parts.size())) {
                const Located<hcl::Block>& shown =
                    other ? blocks[version]->parts.back() : blocks[version]->definition();
                patch.files[version] = shown.file;
                patch.ranges[version] = shown->range;
            }
        }
        add(patch, patch.names[New]);
    }

    void compareBlock(SourceDelta patch, Both<const hcl::Block*> blocks, const std::string& what) {
        if (!blocks[Old] || !blocks[New]) {
            patch.target = patch.target == Target::Statement ? Target::Statement : Target::NestedBlock;
            patch.blocks = blocks;
            for (const Version version : {Old, New})
                patch.ranges[version] = blocks[version] ? blocks[version]->range : TextRange();
            return add(std::move(patch), what);
        }
        if (blocks[Old]->range.of(patch.files[Old]->text()) == blocks[New]->range.of(patch.files[New]->text()))
            return;
        if (patch.target == Target::Statement && patch.way.empty())
            patch.blocks = blocks;
        std::map<std::string_view, Both<const hcl::Argument*>> arguments;
        std::map<std::string, Both<std::vector<const hcl::Block*>>> nested;
        for (const Version version : {Old, New}) {
            for (const hcl::Argument& argument : blocks[version]->arguments)
                arguments[argument.name][version] = &argument;
            for (const hcl::Block& block : blocks[version]->blocks)
                nested[block.attributeName() + ' ' + block.type][version].push_back(&block);
        }
        for (const auto& [name, both] : arguments)
            compareArgument(patch, both, fmt::format("{}.{}", what, name));
        patch.way.emplace_back();
        for (const auto& [name, lists] : nested)
            for (const Pairing& pair : pairBlocks(lists)) {
                Both<const hcl::Block*> inner{pair.before == Pairing::none ? nullptr : lists[Old][pair.before],
                                              pair.after == Pairing::none ? nullptr : lists[New][pair.after]};
                for (const Version version : {Old, New})
                    if (inner[version])
                        patch.way.back()[version] = inner[version] - blocks[version]->blocks.data();
                compareBlock(patch, inner,
                             name == "content content" ? what : what + '.' + name.substr(0, name.find(' ')));
            }
    }

    Both<const SourceModule*> modules_;
    LineDiffs& lines_;
    std::vector<SourceChange>& changes_;
    std::map<std::string, Both<std::vector<Located<hcl::Block>>>> statements_;
    Renames renames_;
    /// By the old name, the position in `changes_`.
    std::map<std::string, std::size_t> renameChanges_;
};

} // namespace

std::vector<SourceChange> changesInConfiguration(const Versions& versions, LineDiffs& lines) {
    std::vector<SourceChange> changes;
    for (const auto& [directory, module] : versions.modules[New])
        if (const SourceModule* old = versions.moduleIn(Old, directory))
            ModuleDiff({old, module}, lines, changes).compareAll();
    for (std::size_t i = 0; i < versions.variableFiles[New].size(); ++i) {
        const Both<const SourceFile*> files{versions.variableFiles[Old][i].get(), versions.variableFiles[New][i].get()};
        std::map<std::string, Both<const hcl::Argument*>> assignments;
        for (const Version version : {Old, New})
            for (const hcl::Argument& line : files[version]->body().arguments)
                assignments["var." + line.name][version] = &line;
        for (const auto& [name, both] : assignments)
            ModuleDiff({}, lines, changes)
                .compareArgument({.target = Target::Assignment,
                                  .directory = files[New]->path(),
                                  .names = {name, name},
                                  .files = files},
                                 both, name);
    }
    return changes;
}

} // namespace tfloupe::edits
