#include "core/diff/differ.h"

#include "core/diff/collection_kind.h"
#include "core/diff/row_meaning.h"
#include "core/diff/row_secrecy.h"
#include "core/diff/text_rows.h"
#include "core/document/stand_ins.h"
#include "core/embedded/unpacking.h"
#include "core/secrets/suspicion.h"
#include "core/value/limits.h"

#include <algorithm>
#include <ranges>

namespace tfloupe {
namespace {

/// JSON in YAML in base64 is real; more than that is not worth unpacking.
constexpr int deepestEmbedding = 4;
/// Once an entry's strings have unpacked to this much, the rest are compared as they stand.
constexpr std::size_t mostUnpackedBytes = 4 * limits::decodedBytes;

class Differ {
public:
    Differ(const Entry& entry, bool isSnapshot, const Secrets& secrets, const Reveal& reveal)
        : entry_(entry), isSnapshot_(isSnapshot), reveal_(reveal), secrecy_(entry, isSnapshot, secrets) {}

    Row root(const Change& change, const Type* schema) const {
        const Value before = secrecy_.withImpliedMarks(change.before);
        const Value after = secrecy_.withImpliedMarks(change.after);
        DiffCursor cursor{before, after, schema, {change.replacePaths.begin(), change.replacePaths.end()}};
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
    void fill(Row& row, DiffCursor cursor, bool nullIsAbsent) const {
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

        const bool hidden = secrecy_.hide(row, cursor);
        if (!hidden && (before.isContainer() || after.isContainer())) {
            addMembers(row, cursor, isMap, false);
            addElements(row, cursor);
        }
        if (!hidden && (before.isString() || after.isString()))
            addStringContent(row, cursor);
        // A stand-in describes a value, so it gets no quotes.
        for (const auto& [side, value] : {std::pair(&row.before, &before), std::pair(&row.after, &after)})
            if (side->state == Side::State::String && row.children.empty() && isStandIn(*value))
                side->state = Side::State::Line;
        markMeaning(row, cursor, entry_.action, hidden);
        row.prominent |= isSnapshot_;
        summarise(row);
    }

    /// What is inside an unknown value is unknown too.
    static const Value& inside(const Value& container, const Value& child) {
        return container.isUnknown() ? container : child;
    }

    static std::vector<std::string_view> memberNames(const DiffCursor& cursor, bool isRoot) {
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

    void addMembers(Row& row, const DiffCursor& cursor, bool isMap, bool isRoot) const {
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
            DiffCursor next = cursor.below(member.step, cursor.before[name], inside(cursor.after, cursor.after[name]));
            secrecy_.suspectMember(next, cursor, name, isRoot);
            for (const PathView cause : cursor.causes)
                if (!cause.empty() && cause.front().samePlace(member.step))
                    next.causes.push_back(cause.subspan(1));
            if (!cursor.revealed && (isKey || cursor.dynamic || !next.type) && !isRoot)
                secrecy_.hideInKey(member, next);
            fill(member, std::move(next), nullIsAbsent);
        }
        const auto rank = [](const Row& member) {
            if (member.holdsCause || member.has(Mark::ForcesReplacement))
                return 0;
            return !member.prominent ? 3 : member.after.state == Side::State::Unknown ? 2 : 1;
        };
        if (row.children.empty() && std::ranges::is_sorted(members, {}, rank)) {
            row.children = std::move(members);
            return;
        }
        row.children.reserve(members.size());
        for (const int wanted : {0, 1, 2, 3})
            for (Row& member : members)
                if (rank(member) == wanted)
                    row.children.push_back(std::move(member));
    }

    void addElements(Row& row, const DiffCursor& cursor) const {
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
            DiffCursor next = cursor.below(element.step, before.at(from), inside(after, after.at(to)));
            next.suspected |= followsCredentialOption(before, from) || followsCredentialOption(after, to);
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
    causesByPair(const DiffCursor& cursor, const std::vector<Pairing>& pairs, Ordering ordering) {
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

    void addStringContent(Row& row, const DiffCursor& cursor) const {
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
        const bool fitsStructure = (texts.before.empty() || texts.after.empty() || old.isComparableTo(planned)) &&
                                   old.structure.size() + planned.structure.size() > 0;
        const bool sameStructure = row.differs() && fitsStructure && old.structure == planned.structure;
        // YAML that differs only in layout has nothing to show by structure.
        const bool isRelaidYaml = sameStructure && old.syntax == "YAML";
        const bool byStructure = fitsStructure && !isRelaidYaml;
        const bool byLine = wrapped || contains(trimmed(texts.before), "\n") || contains(trimmed(texts.after), "\n");
        // Console text does not print the space around a text, which a block at the end of YAML would keep.
        const bool sameContent = (sameStructure && !(isRelaidYaml && (before.isPartial() || after.isPartial()))) ||
                                 (row.differs() && wrapped && texts.before == texts.after);
        if (sameContent && old.wrapping == planned.wrapping)
            row.set(Mark::Equivalent);
        else if (sameContent)
            row.note = "the same text in another encoding";

        // Against a collection, the rows below are the collection's.
        const bool hasRoom = !before.isContainer() && !after.isContainer();
        if (hasRoom && byStructure) {
            const DiffCursor content{.before = old.structure,
                                     .after = inside(after, planned.structure),
                                     .id = cursor.id,
                                     .revealed = cursor.revealed,
                                     .dynamic = true,
                                     .abridged = cursor.abridged || before.isPartial() || after.isPartial(),
                                     .embedding = cursor.embedding + 1};
            addMembers(row, content, true, false);
            addElements(row, content);
        } else if (hasRoom && byLine) {
            addLineRows(row, texts, {secrecy_, reveal_, cursor.id, cursor.revealed, isSnapshot_});
        }
        if (row.differs() && row.note.empty() && after.isPartial() && trimmed(texts.before) == trimmed(texts.after))
            row.note = "only the space around the text differs";
        summarise(row);
        finishString(row, row.before, old, byStructure, cursor);
        finishString(row, row.after, planned, byStructure, cursor);
    }

    /// Says what the string holds, and hides the secrets in it.
    void finishString(Row& row, Side& side, const Embedded& content, bool byStructure, const DiffCursor& cursor) const {
        if (side.state != Side::State::String || side.text.empty())
            return;
        if (!row.children.empty() && row.children.front().embedded) {
            side.encoding =
                content.wrapping + (content.wrapping.empty() ? "" : " ") + (byStructure ? content.syntax : "text");
            side.count = byStructure ? content.structure.size() : splitLines(content.text(side.text)).size();
            side.isList = content.structure.isArray();
        }
        secrecy_.hideInString(row, side, content.text(side.text), cursor);
    }

    const Entry& entry_;
    bool isSnapshot_;
    const Reveal& reveal_;
    RowSecrecy secrecy_;
    mutable std::size_t unpackedBytes_ = 0;
};

} // namespace

Row diffEntry(const Entry& entry, const Change& change, const Type* schema, const Secrets& secrets,
              const Reveal& reveal) {
    return Differ(entry, change.isSnapshot, secrets, reveal).root(change, schema);
}

} // namespace tfloupe
