#include "core/diff/differ.h"

#include "core/diff/collection_kind.h"
#include "core/diff/embedded.h"
#include "core/diff/row_text.h"
#include "core/diff/secrets.h"
#include "core/diff/suspicion.h"
#include "core/diff/text_rows.h"
#include "core/document/mirrors.h"
#include "core/schema/conventions.h"
#include "core/value/limits.h"

#include <algorithm>
#include <ranges>

namespace tfloupe {
namespace {

/// JSON in YAML in base64 is real; more than that is not worth unpacking.
constexpr int deepestEmbedding = 4;
/// Once an entry's strings have unpacked to this much, the rest are compared as they stand.
constexpr std::size_t mostUnpackedBytes = 4 * limits::decodedBytes;
/// Shorter secrets are too likely to be part of an ordinary key.
constexpr std::size_t shortestSecretInKey = 8;

/// Descends both sides, the schema and the replace paths together.
struct Cursor {
    const Value& before;
    const Value& after;
    const Type* type = nullptr;
    /// What is left of the replace paths that lead here.
    std::vector<PathView> causes;
    /// Kept only while some row is to be revealed.
    std::string id;
    bool revealed = false;
    bool suspected = false;
    /// Each member is one holder's credential.
    bool credentialMap = false;
    bool dynamic = false;
    /// Inside a string from which console text left out elements.
    bool abridged = false;
    int embedding = 0;
};

Side describeSide(const Value& value, bool isMap) {
    switch (value.kind()) {
    case Value::Kind::Absent:
        return {};
    case Value::Kind::Null:
        return {.state = Side::State::Null};
    case Value::Kind::Unknown:
        return {.state = Side::State::Unknown};
    case Value::Kind::Array:
        return {.state = Side::State::Array, .count = value.size()};
    case Value::Kind::Object:
        return {.state = isMap ? Side::State::Map : Side::State::Object, .count = value.size()};
    default:
        return {.state = value.isString() ? Side::State::String : Side::State::Literal, .text = value.text()};
    }
}

void hideSide(Side& side) {
    if (side.state > Side::State::Unknown)
        side = {.state = Side::State::Hidden, .index = side.index};
}

/// `nullIsAbsent`: an attribute that is null does not exist, but a key or an element that is null does.
Difference differenceOf(const Value& before, const Value& after, bool nullIsAbsent) {
    // Only a comparison of two plans has unknowns on the left, and there two of them say the same.
    if (before == after || (nullIsAbsent && before.isUnset() && after.isUnset()))
        return Difference::Unchanged;
    if (before.isAbsent() || (before.isNull() && nullIsAbsent))
        return Difference::Added;
    return after.isAbsent() || (after.isNull() && nullIsAbsent) ? Difference::Removed : Difference::Changed;
}

std::string identityOf(const Row& element) {
    constexpr std::size_t longestIdentity = 60;
    const auto shown = [](const Row& row) -> const Side& { return row.after.text.empty() ? row.before : row.after; };
    for (const std::string_view name : conventions::identityNames)
        for (const Row& member : element.children)
            if (member.step.name == name && !shown(member).text.empty())
                return printable(elided(shown(member).text, longestIdentity));
    return "";
}

Value withEchoesMarked(const Value& object, std::string_view type) {
    Value marked = object;
    for (const conventions::Echo& echo : conventions::echoes)
        if (type.starts_with(echo.typePrefix) && object[echo.original].containsSensitive())
            marked = mapChildren(marked, [&](const Step& step, const Value& child) {
                return step.name == echo.copy ? withSensitivityOf(child, object[echo.original]) : child;
            });
    return marked;
}

class Differ {
public:
    Differ(const Entry& entry, bool isSnapshot, const Secrets& secrets, const Reveal& reveal)
        : entry_(entry), isSnapshot_(isSnapshot), secrets_(secrets), reveal_(reveal) {}

    Row root(const Change& change, const Type* schema) const {
        const bool isSecretEntry = entry_.section == Section::Variable && secrets_.hasEntry(entry_.address);
        const auto marked = [&](const Value& side) {
            return isSecretEntry ? side.withMembers({{"value", side["value"].asSensitive()}})
                                 : withEchoesMarked(side, entry_.type);
        };
        const Value before = marked(change.before);
        const Value after = marked(change.after);
        Cursor cursor{before, after, schema, {change.replacePaths.begin(), change.replacePaths.end()}};
        cursor.revealed = reveal_.all;
        cursor.dynamic = !entry_.isResource();
        cursor.suspected = cursor.dynamic && entry_.section != Section::Check && isCredentialName(entry_.address);
        Row row{.difference = differenceOf(before, after, true),
                .before = describeSide(before, false),
                .after = describeSide(after, false),
                .type = schema};
        addMembers(row, cursor, false, true);
        summarise(row);
        return row;
    }

private:
    /// `row` arrives with its step and kind.
    void fill(Row& row, Cursor cursor, bool nullIsAbsent) const {
        const Value& before = cursor.before;
        const Value& after = cursor.after;
        cursor.dynamic |= cursor.type && cursor.type->kind == Type::Kind::Dynamic;
        const bool isMap = (before.isObject() || after.isObject()) &&
                           (cursor.embedding > 0 || isMapValue(before, after, cursor.type, row.step, cursor.dynamic));
        row.type = cursor.type;
        row.embedded = cursor.embedding > 0;
        row.difference = differenceOf(before, after, nullIsAbsent);
        row.before = describeSide(before, isMap);
        row.after = describeSide(after, isMap);
        if (!reveal_.rows.empty()) {
            cursor.id = row.idBelow(cursor.id);
            cursor.revealed |= reveal_.rows.contains(cursor.id);
        }

        const bool hidden = markSecrecy(row, cursor);
        if (!hidden && (before.isContainer() || after.isContainer())) {
            addMembers(row, cursor, isMap, false);
            addElements(row, cursor);
        }
        if (!hidden && (before.isString() || after.isString()))
            addStringContent(row, cursor);
        markMeaning(row, cursor, hidden);
        summarise(row);
    }

    /// Returns whether nothing more may be shown of the row.
    bool markSecrecy(Row& row, const Cursor& cursor) const {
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

    /// Terraform plans an update for no more than this.
    static void noteMarkChange(Row& row, const Value& before, const Value& after) {
        if (before.isSensitive() == after.isSensitive())
            return;
        row.difference = Difference::Changed;
        row.note = after.isSensitive() ? "same value, now sensitive" : "same value, no longer sensitive";
    }

    void markMeaning(Row& row, const Cursor& cursor, bool hidden) const {
        const Value& before = cursor.before;
        const Value& after = cursor.after;
        if (after.isUnknown() || (hidden && after.containsUnknown()))
            row.set(Mark::Unknown);
        if (cursor.type && (cursor.type->writeOnly || cursor.type->apiWriteOnly))
            row.set(Mark::WriteOnly);
        if (cursor.type && cursor.type->writeOnly)
            for (Side* side : {&row.before, &row.after})
                if (side->state == Side::State::Null)
                    side->state = Side::State::WriteOnly;

        // A path that ends here, or that goes on where no row does.
        const auto isCause = [](const Row& child) { return child.has(Mark::ForcesReplacement) || child.holdsCause; };
        if (std::ranges::any_of(cursor.causes, &PathView::empty) ||
            (!cursor.causes.empty() && std::ranges::none_of(row.children, isCause)))
            row.set(Mark::ForcesReplacement);

        const bool bothBlank = before.isBlank() && after.isBlank();
        const bool bothExist = !before.isAbsent() && !after.isAbsent();
        const bool sameSpelling =
            before.kind() != after.kind() && !before.text().empty() && before.text() == after.text();
        if (row.differs() && !hidden && bothExist && (bothBlank || sameSpelling))
            row.set(Mark::Equivalent);
        // Around a new or destroyed object, null against empty is the provider's habit and no news.
        const bool quiet =
            bothBlank && entry_.action != Action::Update && !row.step.isIndex() && row.kind != Row::Kind::Key;
        row.prominent = isSnapshot_ || (row.differs() && !quiet) || row.has(Mark::ForcesReplacement) ||
                        (cursor.type && cursor.type->writeOnly && row.after.exists());
    }

    static void summarise(Row& row) {
        for (const Row& child : row.children) {
            row.holdsCause |= child.holdsCause || child.has(Mark::ForcesReplacement);
            row.holdsHidden |= child.holdsHidden;
            row.prominent |= child.prominent;
            if (child.differs() && !row.differs())
                row.difference = Difference::Changed;
        }
    }

    static Cursor below(const Cursor& cursor, const Step& step, const Value& before, const Value& after) {
        return {.before = before,
                .after = after,
                .type = cursor.type ? cursor.type->child(step) : nullptr,
                .id = cursor.id,
                .revealed = cursor.revealed,
                .suspected = cursor.suspected,
                .dynamic = cursor.dynamic,
                .abridged = cursor.abridged,
                .embedding = cursor.embedding};
    }

    /// What is inside an unknown value is unknown too.
    static const Value& inside(const Value& container, const Value& child) {
        return container.isUnknown() ? container : child;
    }

    static std::vector<std::string_view> memberNames(const Cursor& cursor, bool isRoot) {
        std::vector<std::string_view> names;
        names.reserve(std::max(cursor.before.size(), cursor.after.size()));
        const auto namesOf = [](const Value& side) {
            return side.members() | std::views::transform(&Value::Member::name);
        };
        std::ranges::set_union(namesOf(cursor.before), namesOf(cursor.after), std::back_inserter(names));
        if (!isRoot || cursor.causes.empty())
            return names;
        // A cause gets its row even if neither side has the attribute.
        for (const PathView cause : cursor.causes)
            if (!cause.empty() && !cause.front().isIndex())
                names.emplace_back(cause.front().name);
        std::ranges::sort(names);
        names.erase(std::ranges::unique(names).begin(), names.end());
        return names;
    }

    void addMembers(Row& row, const Cursor& cursor, bool isMap, bool isRoot) const {
        const std::vector<std::string_view> names = memberNames(cursor, isRoot);
        // A value of any type can gain or lose a null member; an object with a schema cannot.
        const bool bothObjects = cursor.before.isObject() && cursor.after.isObject();
        const bool nullIsAbsent = isRoot || (!isMap && !(bothObjects && cursor.dynamic));
        std::vector<Row> members(names.size());
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string_view name = names[i];
            Row& member = members[i];
            const bool isKey = isMap || (!isRoot && cursor.dynamic && !isIdentifier(name));
            member.kind = isKey ? Row::Kind::Key : Row::Kind::Attribute;
            member.step = {isKey ? Step::Kind::Key : Step::Kind::Attribute, std::string(name)};
            Cursor next = below(cursor, member.step, cursor.before[name], inside(cursor.after, cursor.after[name]));
            if (!isRoot || entry_.isResource())
                next.suspected = cursor.credentialMap || isCredentialMember(cursor.before, name) ||
                                 (name.ends_with("alue") && isCredentialMember(cursor.after, name));
            const std::string_view ownName = isRoot && !entry_.isResource() ? entry_.address : name;
            next.credentialMap = isCredentialMap(ownName, next.before) || isCredentialMap(ownName, next.after);
            for (const PathView cause : cursor.causes)
                if (!cause.empty() && cause.front().samePlace(member.step))
                    next.causes.push_back(cause.subspan(1));
            if (!cursor.revealed && (isKey || cursor.dynamic) && !isRoot)
                hideSecretInKey(member);
            fill(member, std::move(next), nullIsAbsent);
        }
        const auto rank = [](const Row& member) {
            return member.holdsCause || member.has(Mark::ForcesReplacement) ? 0 : member.prominent ? 1 : 2;
        };
        if (row.children.empty() && std::ranges::is_sorted(members, {}, rank)) {
            row.children = std::move(members);
            return;
        }
        row.children.reserve(members.size());
        for (const int wanted : {0, 1, 2})
            for (Row& member : members)
                if (rank(member) == wanted)
                    row.children.push_back(std::move(member));
    }

    void hideSecretInKey(Row& member) const {
        std::vector<TextRange> ranges = secrets_.find(member.step.name);
        std::erase_if(ranges, [](const TextRange& range) { return range.size() < shortestSecretInKey; });
        if (!ranges.empty()) {
            member.step.name = withRangesHidden(member.step.name, ranges);
            member.holdsHidden = true;
        }
    }

    void addElements(Row& row, const Cursor& cursor) const {
        const Value& before = cursor.before;
        const Value& after = cursor.after;
        if (!before.isArray() && !after.isArray())
            return;
        const Ordering ordering = cursor.embedding > 0 ? Ordering::Matters : orderingOf(before, after, cursor.type);
        const std::vector<Pairing> pairs = pairElements(before.elements(), after.elements(), ordering);
        std::map<std::size_t, std::vector<PathView>> causes = causesByPair(cursor, pairs, ordering);
        row.children.reserve(row.children.size() + pairs.size());
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto [from, to] = pairs[i];
            // Console text keeps only the place of an unchanged element.
            if (before.at(from).isAbsent() && after.at(to).isAbsent())
                continue;
            Row& element = row.children.emplace_back();
            element.kind = ordering == Ordering::Ignored ? Row::Kind::SetElement : Row::Kind::Element;
            element.step = Step::element(to == Pairing::none ? from : to);
            element.positionUnknown = cursor.abridged || before.isPartial() || after.isPartial();
            Cursor next = below(cursor, element.step, before.at(from), inside(after, after.at(to)));
            if (const auto found = causes.find(i); found != causes.end())
                next.causes = std::move(found->second);
            fill(element, std::move(next), false);
            element.before.index = from;
            element.after.index = element.step.index;
            if (element.note.empty())
                element.note = identityOf(element);
        }
        const bool onlyReordered = ordering == Ordering::Ignored && before.isArray() && after.isArray() &&
                                   std::ranges::none_of(row.children, &Row::differs);
        if (row.differs() && onlyReordered)
            row.set(Mark::Equivalent);
    }

    /// A replace path counts positions, which alignment has shifted: prefer the row there that differs.
    static std::map<std::size_t, std::vector<PathView>>
    causesByPair(const Cursor& cursor, const std::vector<Pairing>& pairs, Ordering ordering) {
        std::map<std::size_t, std::vector<PathView>> causes;
        for (const PathView cause : cursor.causes) {
            if (cause.empty() || !cause.front().isIndex() || ordering == Ordering::Ignored)
                continue;
            const auto differs = [&](auto pair) {
                return pair != pairs.end() && cursor.before.at(pair->before) != cursor.after.at(pair->after);
            };
            const auto byAfter = std::ranges::find(pairs, cause.front().index, &Pairing::after);
            const auto byBefore = std::ranges::find(pairs, cause.front().index, &Pairing::before);
            const auto chosen = byAfter == pairs.end() || (!differs(byAfter) && differs(byBefore)) ? byBefore : byAfter;
            if (chosen != pairs.end())
                causes[chosen - pairs.begin()].push_back(cause.subspan(1));
        }
        return causes;
    }

    void addStringContent(Row& row, const Cursor& cursor) const {
        const Value& before = cursor.before;
        const Value& after = cursor.after;
        const bool mayUnpack = cursor.embedding < deepestEmbedding && unpackedBytes_ < mostUnpackedBytes;
        const Embedded old = mayUnpack && before.isString() ? unpackString(before.text()) : Embedded();
        const Embedded planned = before == after                 ? old
                                 : mayUnpack && after.isString() ? unpackString(after.text())
                                                                 : Embedded();
        unpackedBytes_ += old.unpacked.size() + planned.unpacked.size();
        const TextSides texts{before.isString() ? old.text(before.text()) : "",
                              after.isString() ? planned.text(after.text()) : ""};
        const bool wrapped = !old.wrapping.empty() || !planned.wrapping.empty();
        const bool fitsStructure = (texts.before.empty() || old.structure.isContainer()) &&
                                   (texts.after.empty() || planned.structure.isContainer()) &&
                                   old.structure.size() + planned.structure.size() > 0;
        const bool sameStructure = row.differs() && fitsStructure && old.structure == planned.structure;
        // YAML that differs only in comments or layout has nothing to show by structure.
        const bool byStructure = fitsStructure && !(sameStructure && old.syntax == "YAML");
        const bool byLine = wrapped || contains(trimmed(texts.before), "\n") || contains(trimmed(texts.after), "\n");
        if (sameStructure || (row.differs() && wrapped && texts.before == texts.after))
            row.set(Mark::Equivalent);

        // Against a collection, the rows below are the collection's.
        const bool hasRoom = !before.isContainer() && !after.isContainer();
        if (hasRoom && byStructure) {
            const Cursor content{.before = old.structure,
                                 .after = inside(after, planned.structure),
                                 .id = cursor.id,
                                 .revealed = cursor.revealed,
                                 .dynamic = true,
                                 .abridged = cursor.abridged || before.isPartial() || after.isPartial(),
                                 .embedding = cursor.embedding + 1};
            addMembers(row, content, true, false);
            addElements(row, content);
        } else if (hasRoom && byLine) {
            addLineRows(row, texts, {secrets_, reveal_, cursor.id, cursor.revealed, isSnapshot_});
        }
        if (row.differs() && after.isPartial() && trimmed(texts.before) == trimmed(texts.after))
            row.note = "only the space around the text differs";
        summarise(row);
        finishString(row, row.before, old, byStructure, cursor);
        finishString(row, row.after, planned, byStructure, cursor);
    }

    /// Says what the string holds, and keeps the secrets that the rows below hide out of its own text.
    void finishString(Row& row, Side& side, const Embedded& content, bool byStructure, const Cursor& cursor) const {
        if (side.state != Side::State::String || side.text.empty())
            return;
        const bool hasRows = !row.children.empty() && row.children.front().embedded;
        if (hasRows) {
            side.encoding =
                content.wrapping + (content.wrapping.empty() ? "" : " ") + (byStructure ? content.syntax : "text");
            side.count = byStructure ? content.structure.size() : splitLines(content.text(side.text)).size();
            side.isList = content.structure.isArray();
        }
        const bool hiddenBelow = hasRows && std::ranges::any_of(row.children, &Row::holdsHidden);
        const std::string_view text = content.text(side.text);
        // Even if no row below holds a secret, a comment may.
        const std::vector<TextRange> ranges = hiddenBelow ? std::vector<TextRange>() : secrets_.find(text);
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

    const Entry& entry_;
    bool isSnapshot_;
    const Secrets& secrets_;
    const Reveal& reveal_;
    mutable std::size_t unpackedBytes_ = 0;
};

} // namespace

Row diffEntry(const Entry& entry, const Change& change, const Type* schema, const Secrets& secrets,
              const Reveal& reveal) {
    return Differ(entry, change.isSnapshot, secrets, reveal).root(change, schema);
}

} // namespace tfloupe
