#include "core/causes/from_plan.h"

#include "core/causes/identity.h"

#include <QByteArray>

#include <algorithm>

// Where the changed values of an entry come from.
namespace tfloupe::causes {
namespace {

/// Finds the expressions that set a delta's attribute, in all blocks on the way. Returns how many names lead to them.
std::size_t findExpressions(const Setting& node, std::span<const std::string> names, std::vector<Setting>& found) {
    std::size_t depth = 0;
    for (std::size_t i = 0; i < node.blockCount(); ++i)
        depth = std::max(depth, findExpressions(node.child(Step::element(i)), names, found));
    if (names.empty() || node.kind() != Setting::Kind::Body)
        return depth;
    const Setting member = node[names[0]];
    if (!member.isArgument())
        return 1 + findExpressions(member, names.subspan(1), found);
    found.push_back(member);
    return 1;
}

/// Whether a text changes by more than the named attributes that it holds do.
bool changesFurther(const Delta& delta, const Readings& candidates, const PlanIndex& plan) {
    if (delta.gone.size() != 1 || delta.come.size() != 1 || candidates.isOpaque || !candidates.blocks.empty())
        return false;
    QByteArray expected = QByteArray::fromStdString(delta.gone[0]);
    for (const Readings::Named& named : candidates.named) {
        const Sides sides = plan.sides(*named.read.instance);
        const std::string before = valueInside(sides.recorded, named.read.path).text();
        if (before.empty() || !contains(delta.gone[0], before))
            return false;
        expected.replace(before.c_str(), valueInside(sides.planned, named.read.path).text().c_str());
    }
    return !fits(Value::string(delta.come[0]), Value::string(expected.toStdString()));
}

} // namespace

const DeltaIndex& PlanTracer::deltaIndex() {
    if (!deltas_)
        deltas_.emplace(plan_, progress_);
    return *deltas_;
}

void PlanTracer::explainArguments(const ConfiguredBlock& block) {
    std::map<std::vector<std::string>, Argument> arguments;
    const Sides& sides = subject_->sides;
    const bool isIndexed = deltas_ && subject_->entry.action != Action::Read && sides.found == sides.recorded;
    for (Delta& delta :
         isIndexed ? std::vector(deltas_->of(*subject_->instance)) : deltasBetween(sides.found, sides.planned)) {
        std::vector<Setting> found;
        const std::size_t depth = findExpressions(block.arguments(), delta.names, found);
        Argument& argument =
            arguments[{delta.names.begin(), found.empty() ? delta.names.end() : delta.names.begin() + depth}];
        argument.expressions = std::move(found);
        argument.deltas.push_back(std::move(delta));
    }
    for (const auto& [names, argument] : arguments)
        explainArgument(argument, block);
}

void PlanTracer::explainArgument(const Argument& argument, const ConfiguredBlock& block) {
    std::vector<Path> references;
    for (const Setting& expression : argument.expressions)
        std::ranges::move(expression.references(), std::back_inserter(references));
    Readings candidates = references_.of(references, address_.module, block);
    const bool isConfigured = !argument.expressions.empty();
    const bool isDescribed = plan_.document().format == Document::Format::PlanJson;
    // `configuration` leaves dynamic blocks out.
    candidates.isOpaque =
        candidates.isOpaque || (!isConfigured && (argument.deltas[0].names.size() > 1 || !isDescribed));
    std::vector<bool> used(candidates.named.size());
    std::vector<const Delta*> unmatched;
    for (const Delta& delta : argument.deltas)
        if (!linkByValue(delta, candidates, used))
            unmatched.push_back(&delta);
        else if (changesFurther(delta, candidates, plan_))
            subject_->addEdit(delta.path, Value::string(delta.gone[0]), Value::string(delta.come[0]), true);

    // A named attribute that was not seen to carry over has been through a function.
    std::set<const Delta*> computed;
    for (std::size_t i = 0; i < used.size(); ++i) {
        const auto& [read, isIndirect] = candidates.named[i];
        const bool isUnknown = valueInside(plan_.sides(*read.instance).planned, read.path).containsUnknown();
        const bool isOnlyOne = used.size() == 1 && !isIndirect && !candidates.isOpaque && candidates.blocks.empty();
        for (const Delta& delta : argument.deltas) {
            const bool isUnmatched = std::ranges::binary_search(unmatched, &delta);
            if (used[i] || (isUnknown && !delta.becomesUnknown) || (!isUnmatched && (isIndirect || !unmatched.empty())))
                continue;
            subject_->addLink(CauseLink::Kind::Value, read, delta.path, !(isUnknown && isOnlyOne));
            computed.insert(&delta);
        }
    }
    for (const Delta* delta : unmatched) {
        const Value before = valueInside(subject_->sides.found, delta->path);
        const Value after = valueInside(subject_->sides.planned, delta->path);
        if (computed.contains(delta) || (isConfigured && delta->becomesUnknown && linkUnknown(*delta, candidates)))
            continue;
        const bool isConstant = isConfigured && argument.expressions[0].isConstant();
        if (isConfigured ? !(isConstant && delta->becomesUnknown) : !isDescribed && !delta->becomesUnknown)
            subject_->addEdit(delta->path, before, after, candidates.isOpaque || !candidates.blocks.empty());
        else if (!isConfigured)
            subject_->addUnconfigured(delta->path, before, after, candidates.isOpaque);
    }
}

bool PlanTracer::linkByValue(const Delta& delta, const Readings& candidates, std::vector<bool>& used) {
    if (candidates.named.empty() && candidates.blocks.empty() && !candidates.isOpaque)
        return false;
    const std::size_t foundBefore = subject_->clues.size();
    const bool isText = plan_.document().format == Document::Format::PlanText;
    for (const std::vector<DeltaIndex::Hit>& hits : deltaIndex().sourcesOf(delta, address_.module)) {
        bool isNamed = false;
        std::optional<std::pair<std::pair<int, std::size_t>, DeltaIndex::Hit>> best;
        for (const DeltaIndex::Hit& hit : hits) {
            for (std::size_t i = 0; i < used.size(); ++i) {
                const Read& read = candidates.named[i].read;
                if (read.instance == hit.instance && overlaps(read.path, hit.delta->path)) {
                    subject_->addLink(CauseLink::Kind::Value, read, delta.path, false);
                    used[i] = isNamed = true;
                }
            }
            // Of several that hold the text, the one that depends on least is where it began.
            if (!mayRead(*hit.instance, candidates) || (isText && !refersByIdentity(plan_, address_, delta, hit)))
                continue;
            const std::pair rank(-closenessOf(hit.instance->address, address_), dependenciesOf(*hit.instance).size());
            if (!best || rank < best->first)
                best = {rank, hit};
        }
        if (best && !isNamed)
            subject_->addLink(CauseLink::Kind::Value, {best->second.instance, best->second.delta->path}, delta.path,
                              true);
    }
    return subject_->clues.size() > foundBefore;
}

bool PlanTracer::linkUnknown(const Delta& delta, const Readings& candidates) {
    const std::vector<const Instances*> blocks = blocksOf(candidates);
    // First those that have no old value by which they could have been recognised.
    for (const Action action : {Action::Read, Action::Create, Action::Replace, Action::Update}) {
        const Instances sources = nearest(blocks, [&](const Instance& other) { return other.action() == action; });
        for (const Instance* source : sources)
            subject_->addLink(CauseLink::Kind::Value, {source}, delta.path, true);
        if (!sources.empty())
            return true;
    }
    return false;
}

} // namespace tfloupe::causes
