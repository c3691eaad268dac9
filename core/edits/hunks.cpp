#include "core/edits/hunks.h"

#include "core/secrets/from_source.h"
#include "core/secrets/suspicion.h"

#include <algorithm>

namespace tfloupe::edits {
namespace {

bool liesWithin(TextRange inner, TextRange outer) {
    return inner.begin < outer.end && inner.end > outer.begin;
}

void addLiterals(const hcl::Expression& expression, std::vector<TextRange>& found) {
    const bool isText = expression.kind == hcl::Expression::Kind::Template || expression.value.isString() ||
                        expression.value.isNumber();
    if (isText)
        found.push_back(expression.range);
    for (const hcl::Expression& operand : isText ? std::span<const hcl::Expression>() : expression.operands)
        addLiterals(operand, found);
}

void addLiterals(const hcl::Block& block, TextRange range, std::vector<TextRange>& found) {
    for (const hcl::Argument& argument : block.arguments)
        if (liesWithin(argument.range, range))
            addLiterals(argument.value, found);
    for (const hcl::Block& nested : block.blocks)
        if (liesWithin(nested.range, range))
            addLiterals(nested, range, found);
}

/// From 0, and up to the line after its last.
std::pair<std::size_t, std::size_t> linesSpanned(const SourceFile* file, TextRange range) {
    return range.size() == 0 ? std::pair<std::size_t, std::size_t>()
                             : std::pair(file->lineOf(range.begin) - 1, file->lineOf(range.end - 1));
}

class HunkMaker {
public:
    HunkMaker(LineDiffs& diffs, ShownSource& shown) : diffs_(diffs), shown_(shown) {}

    void add(const SourceDelta& patch, Edit& edit) {
        constexpr std::size_t context = 2;
        const auto [oldBegin, oldEnd] = linesSpanned(patch.files[Old], patch.ranges[Old]);
        const auto [newBegin, newEnd] = linesSpanned(patch.files[New], patch.ranges[New]);
        std::vector<Gap> gaps = differingLines(clearLines(patch.files[Old], oldBegin, oldEnd),
                                               clearLines(patch.files[New], newBegin, newEnd), Spacing::Ignored);
        if (gaps.empty())
            gaps = {{0, oldEnd - oldBegin, 0, newEnd - newBegin}};
        const auto show = [&](char sign, const SourceFile* file, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end && i < shown_.linesOf(*file).size(); ++i) {
                const std::string_view line = shown_.linesOf(*file)[i];
                edit.hunk.push_back(
                    {sign, i + 1, std::string(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)))});
            }
        };
        std::size_t shownTo = 0;
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            const Gap& gap = gaps[i];
            show(' ', patch.files[New],
                 newBegin + std::max(shownTo, gap.afterBegin - std::min(gap.afterBegin, context)),
                 newBegin + gap.afterBegin);
            show('-', patch.files[Old], oldBegin + gap.beforeBegin, oldBegin + gap.beforeEnd);
            show('+', patch.files[New], newBegin + gap.afterBegin, newBegin + gap.afterEnd);
            shownTo =
                std::min(gap.afterEnd + context, i + 1 < gaps.size() ? gaps[i + 1].afterBegin : newEnd - newBegin);
            show(' ', patch.files[New], newBegin + gap.afterEnd, newBegin + shownTo);
        }
        if (!edit.file.empty())
            return;
        const bool isGone = patch.ranges[New].size() == 0;
        const bool hasPlace = patch.target == SourceDelta::Target::Lines || edit.kind == Edit::Kind::Cosmetic;
        const SourceFile& file = *patch.files[isGone && !(hasPlace && patch.files[New]) ? Old : New];
        edit.file = file.path();
        edit.line = !isGone                     ? std::min(newBegin + gaps.front().afterBegin + 1, newEnd)
                    : &file == patch.files[New] ? file.lineOf(patch.ranges[New].begin)
                    : hasPlace                  ? 1
                                                : diffs_.placeOf(file, patch.ranges[Old].begin);
        edit.endLine = isGone ? edit.line : std::max(edit.line, newBegin + gaps.back().afterEnd);
    }

private:
    std::span<const std::string_view> clearLines(const SourceFile* file, std::size_t begin, std::size_t end) {
        if (begin == end)
            return {};
        const auto [slot, isNew] = lines_.try_emplace(file);
        if (isNew)
            slot->second = splitLines(file->text());
        return std::span(slot->second).subspan(begin, end - begin);
    }

    LineDiffs& diffs_;
    ShownSource& shown_;
    std::map<const SourceFile*, std::vector<std::string_view>> lines_;
};

} // namespace

ShownSource::ShownSource(const Unit& unit, const SourceTree* base, Edits::Secrecy secrecy)
    : unit_(unit), base_(base), secrecy_(secrecy) {
    if (base && secrecy == Edits::Secrecy::Hidden)
        for (const std::string& reference : gatherSourceSecrets(*base, unit.schemas(), inBase_))
            secretInputs_.insert(reference.substr(0, reference.find_first_of(".[", reference.find('.') + 1)));
}

bool ShownSource::isSecretVariable(const std::string& name) const {
    for (const SourceTree* tree : {base_, unit_.source().get()})
        if (const SourceBlock* declaration = tree ? findBlock(tree->root().variables, name) : nullptr)
            for (const char* flag : {"sensitive", "ephemeral"})
                if (const Located<hcl::Argument> argument = declaration->argument(flag);
                    argument && argument->value.value.text() != "false")
                    return true;
    return secretInputs_.contains("var." + name) || unit_.secrets().hasEntry("var." + name) || isCredentialName(name);
}

ShownSource::Text& ShownSource::textOf(const SourceFile& file) {
    const auto [slot, isNew] = texts_.try_emplace(&file);
    Text& text = slot->second;
    if (!isNew || secrecy_ == Edits::Secrecy::Shown)
        return text;
    text.hidden = unit_.secrets().find(file.text());
    std::ranges::copy(inBase_.find(file.text()), std::back_inserter(text.hidden));
    for (const hcl::Argument& assignment : file.body().arguments)
        if (isSecretVariable(assignment.name))
            addLiterals(assignment.value, text.hidden);
    for (const hcl::Block& block : file.body().blocks)
        if (block.type == "variable" && !block.labels.empty() && block.argument("default") &&
            isSecretVariable(block.labels[0]))
            addLiterals(block.argument("default")->value, text.hidden);
    return text;
}

void ShownSource::hide(const SourceFile& file, TextRange range) {
    if (secrecy_ == Edits::Secrecy::Shown)
        return;
    const std::string& path = file.path();
    if (!file.error() &&
        (contains(path, ".tfvars") || path.ends_with(".tf") || path.ends_with(".tofu") || path.ends_with(".tf.json")))
        addLiterals(file.body(), range, textOf(file).hidden);
    else
        textOf(file).hidden.push_back({0, file.text().size()});
}

bool ShownSource::hidesAny(const SourceFile& file, TextRange range) {
    return std::ranges::any_of(textOf(file).hidden, [&](TextRange hidden) { return liesWithin(hidden, range); });
}

const std::vector<std::string_view>& ShownSource::linesOf(const SourceFile& file) {
    Text& text = textOf(file);
    if (text.shown)
        return text.lines;
    std::ranges::sort(text.hidden);
    std::vector<TextRange> apart;
    for (const TextRange range : text.hidden)
        if (apart.empty() || range.begin > apart.back().end)
            apart.push_back(range);
        else
            apart.back().end = std::max(apart.back().end, range.end);
    // Nobody reads the lines of an archive or an image.
    text.shown = file.text().find('\0') == std::string::npos ? withRangesHidden(file.text(), apart) : "";
    return text.lines = splitLines(*text.shown);
}

void addHunks(std::deque<SourceChange>& changes, LineDiffs& diffs, ShownSource& shown) {
    std::vector<const SourceDelta*> secret;
    for (const SourceChange& change : changes)
        for (const SourceDelta& patch : change.patches) {
            // What a secret replaces, or is replaced by, is likely to be one too.
            const bool isReplaced =
                patch.arguments[Old] && patch.arguments[New] &&
                patch.arguments[New]->value.operands.empty() != !patch.arguments[Old]->value.operands.empty();
            const auto hidesIn = [&](Version version) {
                return shown.hidesAny(*patch.files[version], patch.ranges[version]);
            };
            if (change.feedsSecret || (isReplaced && hidesIn(Old) != hidesIn(New)))
                secret.push_back(&patch);
        }
    for (const SourceDelta* patch : secret)
        for (const Version version : {Old, New})
            if (patch->files[version] &&
                (patch->ranges[version].size() > 0 || patch->target == SourceDelta::Target::Lines))
                shown.hide(*patch->files[version], patch->ranges[version]);
    HunkMaker maker(diffs, shown);
    for (SourceChange& change : changes)
        for (const SourceDelta& patch : change.patches)
            if (change.edit.file.empty() || (patch.files[New] && patch.files[New]->path() == change.edit.file))
                maker.add(patch, change.edit);
}

bool isSecretAttribute(const Sides& sides, const std::string& name) {
    return sides.found[name].containsSensitive() || sides.planned[name].containsSensitive() ||
           name.ends_with(writeOnlySuffix) || isCredentialName(name);
}

} // namespace tfloupe::edits
