#include "core/causes/deltas.h"

#include "core/system/parallel.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace tfloupe::causes {
namespace {

struct NamedValue {
    std::string_view name;
    const Value* value = nullptr;
};
using NamedValues = std::span<const NamedValue>;

/// The values at one attribute, over all elements of the lists on the way.
struct DeltaSide {
    /// Both are sorted.
    std::vector<NamedValue> members;
    std::vector<std::string_view> scalars;
    bool hasUnknown = false;
    /// Levels of one-element lists, or nothing if a list has more.
    std::optional<std::size_t> wrapping = 0;

    /// `isFlattened`: the scalars of its members count as its own.
    DeltaSide(NamedValues values, bool isFlattened) {
        for (const NamedValue& each : values)
            add(*each.value, 0, isFlattened);
        const auto byName = [](const NamedValue& a, const NamedValue& b) { return compareNames(a.name, b.name) < 0; };
        if (!std::ranges::is_sorted(members, byName))
            std::ranges::stable_sort(members, byName);
        std::ranges::sort(scalars);
        scalars.erase(std::unique(scalars.begin(), scalars.end()), scalars.end());
    }

    void add(const Value& value, std::size_t depth, bool isFlattened) {
        hasUnknown = hasUnknown || value.isUnknown();
        if (value.isArray() && wrapping)
            wrapping = value.size() > 1 ? std::nullopt : std::optional(std::max(*wrapping, depth + value.size()));
        for (const Value& element : value.elements())
            add(element, depth + 1, isFlattened);
        if (members.empty())
            members.reserve(value.members().size());
        for (const auto& [name, member] : value.members())
            isFlattened ? add(member, 0, true) : members.push_back({name, &member});
        if (!value.text().empty())
            scalars.push_back(value.text());
    }
};

class DeltaCollector {
public:
    std::vector<Delta> deltas;

    /// `isExact`: the path leads to these values alone.
    void collect(NamedValues befores, NamedValues afters, bool isExact) {
        const DeltaSide after(afters, false);
        const DeltaSide before(befores, after.hasUnknown && after.members.empty());
        Delta delta{.gone = without(before.scalars, after.scalars),
                    .come = without(after.scalars, before.scalars),
                    .becomesUnknown = after.hasUnknown};
        if (delta.becomesUnknown || !delta.gone.empty() || !delta.come.empty()) {
            delta.path = path_;
            delta.names = names_;
            deltas.push_back(std::move(delta));
        }
        const std::size_t length = path_.size();
        isExact = isExact && before.wrapping && after.wrapping;
        if (isExact)
            path_.resize(length + std::max(*before.wrapping, *after.wrapping), Step::element(0));
        collectFromMembers(before.members, after.members, isExact);
        path_.resize(length);
    }

private:
    void collectFromMembers(NamedValues befores, NamedValues afters, bool isExact) {
        while (!befores.empty() || !afters.empty()) {
            const bool isBeforeFirst =
                afters.empty() || (!befores.empty() && compareNames(befores[0].name, afters[0].name) < 0);
            const std::string_view name = (isBeforeFirst ? befores : afters)[0].name;
            const NamedValues old = takeNamed(befores, name);
            const NamedValues planned = takeNamed(afters, name);
            const auto isSame = [](const NamedValue& a, const NamedValue& b) { return surelySame(*a.value, *b.value); };
            if (std::ranges::equal(old, planned, isSame))
                continue;
            names_.emplace_back(name);
            if (isExact)
                path_.push_back(Step::attribute(names_.back()));
            collect(old, planned, isExact);
            if (isExact)
                path_.pop_back();
            names_.pop_back();
        }
    }

    static NamedValues takeNamed(NamedValues& values, std::string_view name) {
        std::size_t count = 0;
        while (count < values.size() && values[count].name == name)
            ++count;
        return std::exchange(values, values.subspan(count)).first(count);
    }

    static std::vector<std::string> without(std::span<const std::string_view> texts,
                                            std::span<const std::string_view> others) {
        std::vector<std::string> left;
        for (const std::string_view text : texts)
            if (!std::ranges::binary_search(others, text))
                left.emplace_back(text);
        return left;
    }

    Path path_;
    std::vector<std::string> names_;
};

std::size_t deltaKey(std::string_view text, Moment moment) {
    return combineHashes(std::hash<std::string_view>()(text), static_cast<std::size_t>(moment));
}

std::size_t deltaKeyIn(std::size_t key, const ModulePath& module) {
    if (module.empty())
        return combineHashes(key, 0);
    const Step instance = module[0].key.value_or(Step());
    return combineHashes(combineHashes(key, instance.index), std::hash<std::string>()(module[0].name + instance.name));
}

/// The whole text, and its runs of a few words.
std::vector<std::string_view> wordRuns(std::string_view text) {
    constexpr std::size_t mostWords = 16;
    constexpr std::size_t longestSearched = 16'384;
    const auto inWord = [&](std::size_t at) {
        return at < text.size() && (isAsciiLetterOrDigit(text[at]) || !isAscii(text[at]));
    };
    std::vector<std::size_t> begins;
    std::vector<std::string_view> runs{text};
    for (std::size_t at = 0; at < std::min(text.size(), longestSearched); ++at) {
        if ((inWord(at) || text[at] == '/') && (at == 0 || !inWord(at - 1)))
            begins.push_back(at);
        if (inWord(at) && !inWord(at + 1))
            for (const std::size_t begin : std::span(begins).last(std::min(begins.size(), mostWords)))
                runs.push_back(text.substr(begin, at + 1 - begin));
    }
    return runs;
}

bool changesAlike(const Delta& source, const Delta& copy) {
    if (source.becomesUnknown || copy.becomesUnknown)
        return copy.becomesUnknown;
    const auto isTakenOver = [&](const std::string& text) {
        return std::ranges::any_of(copy.come, [&](const std::string& come) { return contains(come, text); });
    };
    constexpr std::size_t mostCompared = 10'000;
    return source.come.empty() || source.come.size() * copy.come.size() > mostCompared ||
           std::ranges::any_of(source.come, isTakenOver);
}

} // namespace

std::vector<Delta> deltasBetween(const Value& before, const Value& after) {
    DeltaCollector collector;
    const NamedValue sides[] = {{"", &before}, {"", &after}};
    if (!surelySame(before, after))
        collector.collect(std::span(sides).first(1), std::span(sides).last(1), true);
    return std::move(collector.deltas);
}

DeltaIndex::DeltaIndex(const PlanIndex& plan, const Progress& progress) {
    const std::deque<Instance>& instances = plan.instances();
    deltas_.resize(plan.document().entries.size());
    const auto workOut = [&](std::size_t i) {
        if (!instances[i].mayDiffer() || instances[i].action() == Action::Read)
            return;
        const Sides sides = plan.decode(instances[i]);
        deltas_[instances[i].entry->id] = deltasBetween(sides.recorded, sides.planned);
    };
    forEachInParallel(instances.size(), workOut, {.isCancelled = progress.isCancelled});
    for (const Instance& instance : instances)
        if (instance.isPlanned)
            for (const Delta& delta : of(instance))
                file({&instance, &delta});
    std::ranges::stable_sort(filed_, {}, &Filed::key);
    constexpr std::size_t bitsPerKey = 8;
    mayBeGone_.resize(std::bit_ceil(bitsPerKey * filed_.size()));
    for (const std::vector<Delta>& deltas : deltas_)
        for (const Delta& delta : deltas)
            for (const std::string& text : delta.gone)
                mayBeGone_[slotOf(text)] = true;
}

std::size_t DeltaIndex::slotOf(std::string_view text) const {
    std::uint64_t words[3] = {};
    constexpr std::size_t wordBytes = sizeof words[0];
    if (text.size() < wordBytes)
        text.copy(reinterpret_cast<char*>(words), wordBytes);
    else
        for (std::size_t i = 0; i < std::size(words); ++i)
            std::memcpy(&words[i], text.data() + (text.size() - wordBytes) * i / 2, wordBytes);
    return std::accumulate(std::begin(words), std::end(words), text.size(),
                           [](std::size_t hash, std::size_t word) { return combineHashes(hash, word); }) &
           (mayBeGone_.size() - 1);
}

void DeltaIndex::file(Hit hit) {
    for (const Moment moment : {Moment::Before, Moment::After}) {
        for (const std::string& text : moment == Moment::Before ? hit.delta->gone : hit.delta->come) {
            const std::size_t key = deltaKey(text, moment);
            filed_.push_back({key, hit});
            filed_.push_back({deltaKeyIn(key, hit.instance->address.module), hit});
        }
    }
}

std::span<const DeltaIndex::Filed> DeltaIndex::filedUnder(std::size_t key) const {
    const auto [begin, end] = std::ranges::equal_range(filed_, key, {}, &Filed::key);
    return {begin, end};
}

std::vector<DeltaIndex::Hit> DeltaIndex::holdersOf(std::string_view text, const ModulePath& module,
                                                   Moment moment) const {
    // Of a text that very many hold, some from the same module instance and some from the root must do.
    constexpr std::size_t mostHolders = 32;
    std::vector<Hit> hits;
    const auto take = [&](std::span<const Filed> holders) {
        for (const Filed& filed : holders.first(std::min(holders.size(), mostHolders)))
            hits.push_back(filed.hit);
    };
    const std::size_t key = deltaKey(text, moment);
    if (const std::span<const Filed> everywhere = filedUnder(key); everywhere.size() <= mostHolders)
        take(everywhere);
    else
        for (const std::size_t narrower : std::set{deltaKeyIn(key, module), deltaKeyIn(key, {})})
            take(filedUnder(narrower));
    return hits;
}

std::vector<std::vector<DeltaIndex::Hit>> DeltaIndex::sourcesOf(const Delta& delta, const ModulePath& module) const {
    std::vector<std::vector<Hit>> sources;
    for (const std::string& text : delta.gone) {
        std::set<std::string_view> runs;
        for (const std::string_view run : wordRuns(text))
            if (mayBeGone_[slotOf(run)])
                runs.insert(run);
        for (const std::string_view run : runs) {
            std::vector<Hit> hits = holdersOf(run, module, Moment::Before);
            std::erase_if(hits, [&](const Hit& hit) { return !changesAlike(*hit.delta, delta); });
            if (!hits.empty())
                sources.push_back(std::move(hits));
        }
    }
    return sources;
}

} // namespace tfloupe::causes
