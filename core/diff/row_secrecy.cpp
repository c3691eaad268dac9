#include "core/diff/row_secrecy.h"

#include "core/diff/row_text.h"
#include "core/secrets/implied_marks.h"
#include "core/secrets/suspicion.h"

#include <algorithm>

namespace tfloupe {
namespace {

/// Shorter secrets are too likely to be part of an ordinary key.
constexpr std::size_t shortestSecretInKey = 8;

void hideSide(Side& side) {
    if (side.state > Side::State::Unknown)
        side = {.state = Side::State::Hidden, .index = side.index};
}

/// Terraform plans an update for no more than this.
void noteMarkChange(Row& row, const Value& before, const Value& after) {
    if (before.isSensitive() == after.isSensitive())
        return;
    row.difference = Difference::Changed;
    row.note = after.isSensitive() ? "same value, now sensitive" : "same value, no longer sensitive";
}

} // namespace

Value RowSecrecy::withImpliedMarks(const Value& side) const {
    if (entry_.section == Section::Variable && secrets_.hasEntry(entry_.address))
        return side.withMembers({{"value", side["value"].asSensitive()}});
    return withEchoesMarked(withUnseenOriginalsMarked(side, entry_.type), entry_.type);
}

void RowSecrecy::suspectMember(DiffCursor& member, const DiffCursor& parent, std::string_view name, bool isRoot) const {
    if (!isRoot || entry_.isResource())
        member.suspected = parent.credentialMap || isCredentialMember(parent.before, name) ||
                           (name.ends_with("alue") && isCredentialMember(parent.after, name)) ||
                           holdsKey(parent.before, name, member.before) || holdsKey(parent.after, name, member.after);
    const std::string_view ownName = isRoot && !entry_.isResource() ? entry_.address : name;
    member.credentialMap =
        isCredentialMap(parent.before, ownName, member.before) || isCredentialMap(parent.after, ownName, member.after);
}

bool RowSecrecy::hide(Row& row, const DiffCursor& cursor) const {
    const Value& before = cursor.before;
    const Value& after = cursor.after;
    if (before.isUnset() && after.isUnset())
        return false;
    const bool masked = isApiMask(before) && !isApiMask(after) && !isSnapshot_;
    const bool marked = before.isSensitive() || after.isSensitive() || (cursor.type && cursor.type->sensitive);
    const bool suspected = cursor.suspected && (couldBeCredential(before) || couldBeCredential(after));
    const bool opposesMask = isApiMask(before) != isApiMask(after);
    const bool hideBefore = (marked || suspected || opposesMask || secrets_.isCopy(before)) && !isApiMask(before);
    const bool hideAfter = (marked || suspected || opposesMask || secrets_.isCopy(after)) && !isApiMask(after);
    if (masked || (isApiMask(before) && isSnapshot_))
        row.set(Mark::Masked);
    if (!hideBefore && !hideAfter)
        return false;

    row.set(Mark::Sensitive);
    if (suspected && !marked && !opposesMask)
        row.set(Mark::Suspected);
    if (!row.differs() && entry_.action == Action::Update && entry_.section == Section::Resource)
        noteMarkChange(row, before, after);
    row.revealed = cursor.revealed;
    if (cursor.revealed)
        return false;
    // One side in clear would give the other away, as a rotated secret often differs little.
    if (!isApiMask(before))
        hideSide(row.before);
    if (!isApiMask(after))
        hideSide(row.after);
    row.holdsHidden = true;
    return true;
}

std::vector<TextRange> RowSecrecy::secretsIn(std::string_view text) const {
    for (const auto& [known, ranges] : searched_)
        if (known == text)
            return ranges;
    auto& [known, ranges] = searched_[searches_++ % searched_.size()];
    known = text;
    return ranges = secrets_.find(text);
}

void RowSecrecy::hideInKey(Row& member, const DiffCursor& values) const {
    const std::string& key = member.step.name;
    std::vector<TextRange> ranges = key.size() < shortestSecretInKey ? std::vector<TextRange>() : secrets_.find(key);
    std::erase_if(ranges, [](const TextRange& range) { return range.size() < shortestSecretInKey; });
    if (secrets_.isSecretKey(key, values.before) || secrets_.isSecretKey(key, values.after))
        ranges = {{0, key.size()}};
    if (!ranges.empty()) {
        member.step.name = withRangesHidden(member.step.name, ranges);
        member.holdsHidden = true;
    }
}

void RowSecrecy::hideInString(Row& row, Side& side, std::string_view text, const DiffCursor& cursor) const {
    const bool hasRows = !row.children.empty() && row.children.front().embedded;
    const bool hiddenBelow = hasRows && std::ranges::any_of(row.children, &Row::holdsHidden);
    // Even if no row below holds a secret, a comment may.
    const std::vector<TextRange> ranges = hiddenBelow ? std::vector<TextRange>() : secretsIn(text);
    if (!ranges.empty()) {
        row.set(Mark::Sensitive);
        row.revealed = cursor.revealed;
    }
    if (cursor.revealed || (!hiddenBelow && ranges.empty()))
        return;
    side.text = hiddenBelow ? contentText(row, &side == &row.before ? &Row::before : &Row::after)
                            : withRangesHidden(text, ranges);
    side.redacted = row.holdsHidden = true;
}

} // namespace tfloupe
