#include "core/causes/from_plan.h"
#include "core/causes/from_source.h"
#include "core/causes/inputs.h"
#include "core/schema/knowledge.h"

#include <algorithm>

namespace tfloupe {

/// Finds each entry's direct causes, then follows them to the roots, attribute by attribute.
class CauseResolver {
    using Clue = causes::Clue;
    /// A root with the input that its own change comes from. One root may be there with several.
    struct Trail {
        std::size_t entry = 0;
        std::size_t input = SIZE_MAX;
        bool inferred = false;

        friend auto operator<=>(const Trail&, const Trail&) = default;
    };
    using Roots = std::shared_ptr<const std::vector<Trail>>;

public:
    CauseResolver(Causes& result, const Progress& progress)
        : result_(result), document_(result.unit().document()), progress_(progress),
          findings_(document_.entries.size()), roots_(document_.entries.size()) {}

    Result<void> run() {
        const causes::PlanIndex plan(result_.unit());
        const SourceMatch match(result_.unit());
        causes::SourceTracer fromSource(plan, match);
        causes::PlanTracer fromPlan(plan, progress_);
        causes::InputFinder inputs(plan);
        for (const Entry& entry : document_.entries) {
            if (progress_.cancelled())
                return cancellation();
            if (entry.id % 256 == 0)
                progress_.report(static_cast<double>(entry.id) / static_cast<double>(document_.entries.size()));
            findDirectCauses(entry, plan, fromSource, fromPlan, inputs);
        }
        inputs.settle();
        for (std::vector<Clue>& clues : findings_)
            for (Clue& clue : clues)
                clue.input = clue.input == SIZE_MAX ? SIZE_MAX : inputs.settled(clue.input);
        result_.inputs_ = inputs.takeInputs();
        for (const std::size_t entry : upstreamFirst())
            resolve(entry);
        if (progress_.cancelled())
            return cancellation();
        group();
        explainLimits(match);
        return {};
    }

private:
    /// Links and roots can number the square of the entries. Past this many in all, each list is cut short.
    static constexpr std::size_t mostListedInAll = 500'000;
    static constexpr std::size_t shortList = 8;

    std::size_t longestList(std::size_t listed) {
        isCutShort_ = isCutShort_ || listed > mostListedInAll;
        return listed > mostListedInAll ? shortList : mostListedInAll;
    }

    void findDirectCauses(const Entry& entry, const causes::PlanIndex& plan, causes::SourceTracer& fromSource,
                          causes::PlanTracer& fromPlan, causes::InputFinder& inputs) {
        const causes::Instance* instance = plan.instanceOf(entry);
        if (entry.section == Section::Resource && !entry.deposed.empty() && entry.isChanged())
            findings_[entry.id].push_back({.own = OwnCause::Kind::Deposed});
        if (instance ? !entry.isChanged() && !instance->drift : entry.section != Section::Output || !entry.isChanged())
            return;
        causes::Affected subject{.entry = entry, .instance = instance, .mostReads = longestList(linksListed_)};
        if (instance) {
            subject.sides = plan.sides(*instance);
            subject.type = plan.unit().schemas().find(entry, {subject.sides.found, subject.sides.planned}).type;
        } else {
            const Change change = document_.decode(entry);
            subject.sides = {change.before, change.before, change.after};
        }
        const Value found = subject.sides.found;
        const std::vector<Path> defaults = causes::takeProviderDefaults(subject);
        if (entry.action != Action::NoOp && !fromSource.explain(subject)) {
            subject.isTracedInSource = false;
            subject.clues.clear();
            fromPlan.explain(subject);
        }
        subject.sides.found = found;
        for (const Path& path : defaults)
            subject.clues.push_back({.path = path, .isProviderDefault = true});
        subject.conclude();
        inputs.add(subject);
        linksListed_ += subject.clues.size();
        findings_[entry.id] = std::move(subject.clues);
    }

    static std::size_t sourceOf(const Clue& clue) { return clue.source.instance->entry->id; }

    /// Drops any link that would close a circle, which only a wrong inference can.
    std::vector<std::size_t> upstreamFirst() {
        enum class State : std::uint8_t { New, Entered, Done };
        std::vector<State> states(findings_.size());
        std::vector<std::size_t> order;
        for (std::size_t start = 0; start < findings_.size(); ++start) {
            std::vector<std::pair<std::size_t, std::size_t>> stack;
            if (states[start] == State::New)
                stack.emplace_back(start, 0);
            while (!stack.empty()) {
                const std::size_t entry = stack.back().first;
                const std::size_t next = stack.back().second++;
                states[entry] = next < findings_[entry].size() ? State::Entered : State::Done;
                if (states[entry] == State::Done) {
                    order.push_back(entry);
                    stack.pop_back();
                } else if (Clue& clue = findings_[entry][next]; !clue.source.instance) {
                    continue;
                } else if (states[sourceOf(clue)] == State::New) {
                    stack.emplace_back(sourceOf(clue), 0);
                } else if (states[sourceOf(clue)] == State::Entered) {
                    clue.source = {};
                    clue.inferred = true;
                }
            }
        }
        return order;
    }

    Roots united(std::vector<Roots> parts, bool asInferred = false) {
        std::ranges::sort(parts);
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
        if (parts.size() == 1 && !asInferred)
            return parts[0];
        const std::size_t most = longestList(rootsListed_);
        std::vector<Trail> all;
        for (const Roots& part : parts)
            for (const Trail& root : std::span(*part).first(std::min(part->size(), most)))
                all.push_back({root.entry, root.input, root.inferred || asInferred});
        rootsListed_ += all.size();
        std::ranges::sort(all);
        all.erase(
            std::ranges::unique(all, {}, [](const Trail& each) { return std::pair(each.entry, each.input); }).begin(),
            all.end());
        return std::make_shared<const std::vector<Trail>>(std::move(all));
    }

    /// Whether the finding bears on an attribute that the provider computes.
    static bool feeds(const Entry& entry, const Clue& clue, const Step& attribute) {
        if (entry.action == Action::Read || clue.weight != Clue::Weight::Cause)
            return entry.action == Action::Read;
        if (entry.action != Action::Replace || clue.forces)
            return true;
        const Echo* echo = providerFactsOf(entry.type).echoInto(attribute.name);
        return echo && !clue.path.empty() && clue.path[0].name == echo->original;
    }

    /// The roots of the change in one attribute, or in all if the path is empty.
    Roots rootsOfAttribute(std::size_t id, const Path& path) {
        Roots& known = attributeRoots_[{id, path}];
        if (known)
            return known;
        const Entry& entry = document_.entries[id];
        std::vector<Roots> direct;
        std::vector<Roots> computed;
        for (std::size_t i = 0; i < findings_[id].size(); ++i) {
            const Clue& clue = findings_[id][i];
            const bool counts = clue.weight == Clue::Weight::Cause || !clue.source.instance;
            if (path.empty() ? clue.weight == Clue::Weight::Cause
                             : counts && !clue.path.empty() && causes::overlaps(clue.path, path))
                direct.push_back(roots_[id][i]);
            if (path.empty() || feeds(entry, clue, path[0]))
                computed.push_back(roots_[id][i]);
        }
        if (computed.empty())
            computed.push_back(std::make_shared<const std::vector<Trail>>(1, Trail{id}));
        return known = united(direct.empty() || entry.action == Action::Read ? computed : direct);
    }

    void resolve(std::size_t id) {
        Causes::Node& node = result_.nodes_[id];
        // Those that force it or change it, and those that are only beside a replacement.
        std::array<std::vector<Roots>, 2> causal;
        std::set<std::tuple<std::size_t, CauseLink::Kind, Path, Path>> listed;
        for (const Clue& clue : findings_[id]) {
            const bool isCause = clue.weight == Clue::Weight::Cause;
            const bool isBeside = document_.entries[id].action == Action::Replace && !clue.forces;
            if (clue.source.instance) {
                const std::size_t from = sourceOf(clue);
                roots_[id].push_back(united({rootsOfAttribute(from, clue.source.path)}, clue.inferred));
                if (listed.emplace(from, clue.link, clue.source.path, clue.path).second)
                    (isCause ? node.links : node.suppliers)
                        .push_back({clue.link, from, id, clue.source.path, clue.path, clue.inferred});
            } else {
                roots_[id].push_back(
                    std::make_shared<const std::vector<Trail>>(1, Trail{id, clue.input, clue.inferred}));
                if (isCause || !document_.entries[id].isChanged())
                    node.own.push_back({clue.own, clue.path, clue.inferred, isBeside});
            }
            if (!isCause)
                continue;
            const Roots& roots = causal.at(isBeside ? 1 : 0).emplace_back(roots_[id].back());
            for (const Trail& root : std::span(*roots).first(std::min(roots->size(), longestList(inputsListed_))))
                if (++inputsListed_; root.input != SIZE_MAX)
                    node.inputs.push_back({root.input, clue.path, root.inferred, isBeside});
        }
        std::vector<RootCause> roots;
        for (const bool isBeside : {false, true})
            if (const Roots trails =
                    causal.at(isBeside ? 1 : 0).empty() ? nullptr : united(causal.at(isBeside ? 1 : 0)))
                for (const Trail& trail : std::span(*trails).first(std::min(trails->size(), longestList(rootsKept_))))
                    roots.push_back({trail.entry, isBeside, trail.inferred});
        rootsKept_ += roots.size();
        std::ranges::sort(roots);
        roots.erase(std::ranges::unique(roots, {}, &RootCause::entry).begin(), roots.end());
        node.roots = std::move(roots);
    }

    void group() {
        std::map<std::size_t, std::vector<std::pair<std::size_t, Action>>> followers;
        std::size_t listed = 0;
        for (std::size_t id = 0; id < result_.nodes_.size(); ++id) {
            Causes::Node& node = result_.nodes_[id];
            std::set<std::size_t> upstream;
            for (const CauseLink& link : node.links)
                if (upstream.insert(link.from).second)
                    result_.nodes_[link.from].downstream.push_back(id);
            node.upstream.assign(upstream.begin(), upstream.end());
            const std::span<const RootCause> roots = result_.rootsOf(id);
            for (const RootCause& root : roots.first(std::min(roots.size(), longestList(listed)))) {
                ++listed;
                if (auto& list = followers[root.entry]; root.entry != id)
                    list.emplace_back(id, root.isBeside ? Action::Update : document_.entries[id].action);
            }
        }
        for (const auto& [root, list] : followers) {
            result_.groups_.push_back({root, {}, describeActions(document_, list)});
            for (const auto& follower : list)
                result_.groups_.back().followers.push_back(follower.first);
        }
        std::ranges::stable_sort(result_.groups_, std::greater(), [&](const CauseGroup& group) {
            return std::pair(group.followers.size(), document_.entries[group.root].action);
        });
    }

    void explainLimits(const SourceMatch& match) {
        Prose& caveat = result_.caveat_;
        caveat = match.warning();
        if (!result_.unit().source() && document_.format == Document::Format::PlanText)
            caveat +=
                "Console text does not say what refers to what. Only a replaced object's id, ARN or name is followed, "
                "so a change may have a cause that is not shown. Open the configuration's folder to settle it.";
        else if (!result_.unit().source())
            caveat +=
                "The plan alone does not show local values, functions or lifecycle settings, so some causes are "
                "inferred and an edit can hide behind another cause. Open the configuration's folder to settle them.";
        else if (!result_.unit().source()->problems().empty())
            caveat += Prose::format("Part of the source could not be read, so some causes are inferred. {}",
                                    result_.unit().source()->problems()[0].describe());
        if (isCutShort_)
            caveat += "This plan has too many links to list, so some changes show only a few of their causes.";
    }

    Causes& result_;
    const Document& document_;
    const Progress& progress_;
    /// By entry, and then in step with each other.
    std::vector<std::vector<Clue>> findings_;
    std::vector<std::vector<Roots>> roots_;
    std::map<std::pair<std::size_t, Path>, Roots> attributeRoots_;
    std::size_t linksListed_ = 0;
    std::size_t rootsListed_ = 0;
    std::size_t rootsKept_ = 0;
    std::size_t inputsListed_ = 0;
    bool isCutShort_ = false;
};

Result<Causes::Shared> Causes::trace(Unit::Shared unit, const Progress& progress) {
    auto result = std::make_shared<Causes>();
    result->unit_ = std::move(unit);
    const Document& document = result->unit().document();
    result->nodes_.resize(document.entries.size());
    if (document.isState() || document.format == Document::Format::Comparison)
        return result;
    return CauseResolver(*result, progress).run().map([&] { return Shared(result); });
}

} // namespace tfloupe
