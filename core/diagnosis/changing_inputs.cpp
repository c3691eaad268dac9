#include "core/diagnosis/changing_inputs.h"

#include "core/diagnosis/facts.h"
#include "core/diff/equality.h"

#include <QDateTime>
#include <QRegularExpression>

namespace tfloupe {
namespace {

using evaluation::Origin;

/// An upstream value that changes within this time, unasked, changes all the time.
constexpr qint64 secondsBetweenRuns = 3600;

qint64 secondsBetween(const Document& earlier, const Document& later) {
    const auto timeOf = [](const Document& plan) {
        return QDateTime::fromString(QString::fromStdString(plan.member("timestamp").text()), Qt::ISODate);
    };
    return timeOf(earlier).secsTo(timeOf(later));
}

/// A time to the minute or finer, or a UUID.
bool looksPerRun(const Value& value) {
    static const QRegularExpression shape(
        R"(20\d\d-?\d\d-?\d\d[T _-]?\d\d:?\d\d|\b1[6-9]\d{8}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-)");
    return value.text().size() < 200 && shape.match(QString::fromStdString(value.text())).hasMatch();
}

bool isOnlyReordered(const PendingValue& value) {
    const auto items = [](const Value& text) {
        QStringList parts = QString::fromStdString(text.text()).split(QRegularExpression(R"([\s,;"\[\]]+)"));
        parts.sort();
        return parts;
    };
    return value.after.isString() ? items(value.before) == items(value.after) : sameElements(value.before, value.after);
}

} // namespace

ChangingInputs::ChangingInputs(const Unit& unit, const Unit* previous, const Unit* unapplied, ValueSources& sources)
    : unit_(unit), sources_(sources) {
    for (const Unit* other : {unapplied, previous})
        if (other)
            comparisons_.push_back({other, other == previous});
}

void ChangingInputs::compare(Comparison& comparison, const Input& input, const hcl::Block* block, const Value& then) {
    if (then.isAbsent() || then == input.now)
        return;
    // Asked something else, it may well answer something else.
    bool isAskedTheSame = true;
    if (!then.isUnknown() && !input.type.empty())
        unit_.document()
            .configuration()
            .resource(input.address)
            .arguments()
            .forEachChild(
                [&](const Step& step, const Setting&) { isAskedTheSame &= then[step.name] == input.now[step.name]; });
    if (!isAskedTheSame)
        return;
    Input& changed = comparison.inputs.emplace_back(input);
    changed.then = then;
    comparison.byBlock.emplace(block, &changed);
    std::unordered_set<std::string_view> old;
    std::unordered_set<std::string_view> texts;
    collectTexts(changed.then, old);
    collectTexts(changed.now, texts);
    for (const std::string_view text : texts)
        if (!old.contains(text))
            comparison.byNewText.emplace(text, &changed);
}

void ChangingInputs::index() {
    isIndexed_ = true;
    const Document& plan = unit_.document();
    const SourceTree* tree = unit_.source().get();
    const auto add = [&](Input input, const SourceBlock* declared,
                         const std::function<Value(const Document&)>& valueIn) {
        const hcl::Block* block = declared ? declared->definition().node : nullptr;
        input.now = valueIn(plan);
        input.position = block ? positionIn(*declared->definition().file, block->range.begin) : "";
        for (Comparison& comparison : comparisons_)
            compare(comparison, input, block, valueIn(comparison.other->document()));
        inputs_.emplace(block, std::move(input));
    };
    const auto noteCommand = [&](std::string_view text, const Entry& entry) {
        static const QRegularExpression word(R"([\w.-]+)");
        for (const QRegularExpressionMatch& match : word.globalMatch(QString::fromUtf8(text)))
            commandWords_.emplace(match.captured().toStdString(), &entry);
    };
    std::set<const SourceBlock*> seen;
    for (const Entry& entry : plan.entries) {
        if (entry.section == Section::Variable)
            add({entry.address}, tree ? findBlock(tree->root().variables, entry.address.substr(sizeof "var")) : nullptr,
                [&](const Document& in) {
                    const Entry* variable = in.find(entry.address, Section::Variable);
                    return variable ? in.decode(*variable).after["value"] : Value();
                });
        const SourceBlock* block = tree && entry.action == Action::Replace
                                       ? tree->resource(parseAddress(entry.address).value_or(Address()))
                                       : nullptr;
        if (block && seen.insert(block).second)
            for (const Located<hcl::Block>& nested : block->blocks())
                if (nested->type == "provisioner")
                    noteCommand(nested.text(), entry);
    }
    for (const Entry& entry : plan.priorState().entries) {
        if (entry.section != Section::Resource || entry.mode != Mode::Data)
            continue;
        const SourceBlock* block = tree ? tree->resource(parseAddress(entry.address).value_or(Address())) : nullptr;
        add({entry.address, entry.type}, block, [&](const Document& in) {
            if (const Entry* read = in.find(entry.address); read && read->action == Action::Read)
                return Value::unknown();
            const Entry* data = in.priorState().find(entry.address);
            return data ? in.priorState().decode(*data).after : Value();
        });
    }
}

const ChangingInputs::Input* ChangingInputs::culpritIn(const Comparison& comparison, const PendingChange& pending,
                                                       const PendingValue& value, const ValueSource& source) {
    if (source.value.isAbsent()) {
        const auto found = comparison.byNewText.find(value.after.text());
        return found != comparison.byNewText.end() && value.after != value.previousAfter ? found->second : nullptr;
    }
    const Input* culprit = nullptr;
    for (const Origin* origin : source.origins)
        if (const auto found = comparison.byBlock.find(origin->block);
            found != comparison.byBlock.end() &&
            (origin->kind == Origin::Kind::Data || origin->kind == Origin::Kind::Given))
            culprit = found->second;
    if (!culprit)
        return nullptr;
    // Only another part of it may have changed.
    const Value then = sources_.withInputsOf(comparison.other->sharedDocument(), pending, value.row->path());
    return surelySame(then, source.value) ? nullptr : culprit;
}

std::optional<ValueVerdict> ChangingInputs::explain(const PendingChange& pending, const PendingValue& value,
                                                    const ValueSource& source) {
    if (value.before.isAbsent() || (source.origins.empty() && comparisons_.empty()))
        return std::nullopt;
    if (!isIndexed_)
        index();
    for (const Comparison& comparison : comparisons_)
        if (const Input* input = culpritIn(comparison, pending, value, source))
            return input->type.empty() ? ofVariable(*input, value, true) : ofData(*input, &comparison, value, source);
    if (value.drifted() || value.wasPlanned)
        return std::nullopt;
    for (const Origin* origin : source.origins) {
        std::optional<ValueVerdict> verdict;
        const auto input = origin->block ? inputs_.find(origin->block) : inputs_.end();
        if (origin->kind == Origin::Kind::File)
            verdict = ofFile(origin->name, code(origin->name), value.wasEdited, value);
        else if (input != inputs_.end() && origin->kind == Origin::Kind::Data && !pending.previous)
            verdict = ofData(input->second, nullptr, value, source);
        else if (input != inputs_.end() && origin->kind == Origin::Kind::Given && !pending.previous)
            verdict = ofVariable(input->second, value, false);
        if (verdict)
            return verdict;
    }
    return std::nullopt;
}

std::optional<ValueVerdict> ChangingInputs::ofVariable(const Input& input, const PendingValue& value,
                                                       bool hasChanged) const {
    const std::optional<TerragruntInputs::Input> written = sources_.inputFor(input.address.substr(sizeof "var"));
    if (written && hcl::asConstant(*written->expression) == input.now)
        return std::nullopt;
    const bool isPerRun = hasListedWord(input.address, "per_run_words") || looksPerRun(input.now);
    if (!hasChanged && !isPerRun)
        return std::nullopt;
    const bool comesBack = hasChanged && (isPerRun || value.changedAgain());
    return ValueVerdict{
        .kind = FindingKind::ChangingInput,
        .certainty = comesBack ? Certainty::Likely : Certainty::Possible,
        .perpetual = comesBack,
        .evidence = hasChanged ? "{} comes from {}, which was given another value for this plan than for the last."
                               : "{} comes from {}, which is given from outside and may be new in each run.",
        .detail = code(input.address),
        .place = written ? positionIn(*written->file, written->expression->range.begin) : input.position,
        .steps = {{Prose::format("Give {} the same value in every run, or keep it out of resources' arguments.",
                                 code(input.address))}}};
}

/// The last apply made an object that the data source now finds, which happens once.
bool ChangingInputs::listsNewObject(const Input& input) {
    if (!createdIds_) {
        createdIds_.emplace();
        for (const Entry& earlier : comparisons_.back().other->document().entries)
            if (const Entry* entry =
                    earlier.action == Action::Create ? unit_.document().find(earlier.address) : nullptr)
                createdIds_->emplace(objectId(unit_.document().decode(*entry).before));
    }
    const auto [known, isNew] = listsNewObject_.try_emplace(&input);
    if (isNew) {
        std::unordered_set<std::string_view> old;
        std::unordered_set<std::string_view> texts;
        collectTexts(input.then, old);
        collectTexts(input.now, texts);
        known->second = !input.then.isUnknown() && std::ranges::any_of(texts, [&](std::string_view text) {
            return !old.contains(text) && createdIds_->contains(text);
        });
    }
    return known->second;
}

std::optional<ValueVerdict> ChangingInputs::ofData(const Input& input, const Comparison* comparison,
                                                   const PendingValue& value, const ValueSource& source) {
    if (perpetualFacts()["archives"][input.type].isObject())
        return ofArchive(input, comparison != nullptr, value);
    const bool isReordered = isOnlyReordered(value);
    const std::span<const Value> suspects = perpetualFacts()["volatile_data"].elements();
    const bool isSuspect = isReordered || std::ranges::find(suspects, input.type, &Value::text) != suspects.end();
    if (!comparison && !isSuspect)
        return std::nullopt;
    ValueVerdict verdict{.kind = FindingKind::VolatileData,
                         .certainty = Certainty::Possible,
                         .evidence = "{} comes from {}, which may give something else each time that it is read.",
                         .detail = code(input.address),
                         .place = input.position};
    verdict.steps = {isReordered ? sortingList(sources_, source, value)
                                 : NextStep{Prose::format("Make {} give the same answer each time, or pin the value.",
                                                          code(input.address))}};
    if (!comparison)
        return verdict;
    if (comparison->wasApplied && !isReordered && listsNewObject(input))
        return ValueVerdict{.evidence =
                                "{} comes from {}, which now finds an object that the last apply made. One more "
                                "apply should settle it.",
                            .detail = code(input.address)};
    verdict.evidence = isReordered
                           ? "{} comes from {}, which gave the same items in another order than the last time."
                           : "{} comes from {}, which was asked the same as the last time and gave another answer.";
    verdict.perpetual = isReordered || value.changedAgain() ||
                        secondsBetween(comparison->other->document(), unit_.document()) < secondsBetweenRuns;
    if (verdict.perpetual)
        verdict.certainty = isReordered && !input.then.isUnknown() ? Certainty::Proven : Certainty::Likely;
    return verdict;
}

} // namespace tfloupe
