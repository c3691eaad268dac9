#include "core/review/review.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>
#include <QUuid>

namespace tfloupe {
namespace {

/// Tells one run of `terraform plan` from the next by when it was made, never by what it holds.
std::string planMarkOf(const Document& document) {
    std::string mark = document.member("timestamp").text();
    if (const QFileInfo file(QString::fromStdString(document.path)); file.isFile())
        mark += fmt::format("@{}", file.lastModified().toMSecsSinceEpoch());
    return mark.empty() ? QUuid::createUuid().toString().toStdString() : mark;
}

bool countsTowardsReview(EntryRef ref) {
    return ref.entry->section == Section::Resource && (ref.entry->isChanged() || ref.unit->document().isState());
}

bool haveSameValues(EntryRef left, EntryRef right) {
    // Console text does not hold its secrets, so there is nothing to compare.
    if (left.unit->document().format == Document::Format::PlanText)
        return false;
    const Change a = left.unit->document().decode(*left.entry);
    const Change b = right.unit->document().decode(*right.entry);
    return a.before == b.before && a.after == b.after;
}

std::string notesTogether(const std::string& first, std::string_view second) {
    return first.empty() || second.empty() ? first + std::string(second) : fmt::format("{} · {}", first, second);
}

/// `ours` and `theirs` were both made from `base`.
std::string mergedNote(const std::string& base, const std::string& theirs, const std::string& ours) {
    if (theirs == base || theirs == ours)
        return ours;
    const std::string common = base + " · ";
    const bool bothAdded = theirs.starts_with(common) && ours.starts_with(common);
    return notesTogether(theirs, std::string_view(ours).substr(bothAdded ? common.size() : 0));
}

} // namespace

Review::Review(Digest::Shared digest) : digest_(std::move(digest)), path_(reviewPathFor(digest_->bundle())) {
    for (const Unit::Shared& unit : digest_->bundle().units) {
        planMarks_[unit.get()] = planMarkOf(unit->document());
        // So that writing a note never waits for this.
        unit->secrets();
    }
    total_ = std::ranges::count_if(allEntries(digest_->bundle()), countsTowardsReview);
}

Review::Shared Review::open(Digest::Shared digest, const Review* previous) {
    Shared review(new Review(std::move(digest)));
    const bool continues = previous && previous->path_ == review->path_;
    const auto noSaveMeanwhile = continues ? std::unique_lock(previous->saving_) : std::unique_lock<std::mutex>();
    if (const Result<ReviewRecords> records = readReviewFile(review->path_))
        review->adoptSaved(*records);
    else
        review->problem_ = records.error().message;
    if (continues)
        review->carryOver(*previous);
    return review;
}

void Review::adoptSaved(const ReviewRecords& records) {
    if (records.empty() && slots_.empty())
        return;
    for (const EntryRef ref : allEntries(digest_->bundle())) {
        const auto found = records.find(ReviewKey::of(ref));
        const ReviewRecord saved = found == records.end() ? ReviewRecord() : found->second;
        // Not under the lock, which painting takes.
        if (!saved.ticked.empty() || !saved.note.empty())
            digest_->facts(ref);
        const std::scoped_lock lock(mutex_);
        const Slot& slot = slotOf(ref);
        if (slot.tickUnsaved || slot.noteUnsaved || slot.record == saved)
            continue;
        slots_[ref].savedNote = saved.note;
        load(ref, saved);
    }
}

void Review::load(EntryRef ref, ReviewRecord record) {
    Slot& slot = slots_[ref];
    reviewed_ -= slot.status == Status::Reviewed && countsTowardsReview(ref);
    const bool otherPlan = !record.plan.empty() && record.plan != planMarks_.at(ref.unit);
    slot.status = record.ticked.empty()                        ? Status::Unreviewed
                  : record.ticked != digest_->fingerprint(ref) ? Status::Changed
                  : otherPlan                                  ? Status::SecretMayDiffer
                                                               : Status::Reviewed;
    reviewed_ += slot.status == Status::Reviewed && countsTowardsReview(ref);
    // What the note quotes may have become a secret since.
    if (std::string note = withoutSecrets(record.note); note != record.note) {
        record.note = std::move(note);
        slot.noteUnsaved = true;
    }
    slot.record = std::move(record);
}

void Review::carryOver(const Review& previous) {
    std::map<ReviewKey, std::pair<EntryRef, Slot>> earlier;
    {
        const std::scoped_lock lock(previous.mutex_);
        for (const auto& [ref, slot] : previous.slots_)
            earlier.try_emplace(ReviewKey::of(ref), ref, slot);
    }
    for (const EntryRef ref : allEntries(digest_->bundle())) {
        const auto found = earlier.empty() ? earlier.end() : earlier.find(ReviewKey::of(ref));
        if (found == earlier.end())
            continue;
        const auto& [oldRef, old] = found->second;
        Slot& slot = slots_[ref];
        ReviewRecord record = slot.record;
        if (old.tickUnsaved)
            std::tie(record.ticked, record.plan) = std::tie(old.record.ticked, old.record.plan);
        if (old.noteUnsaved)
            std::tie(record.note, record.noted, slot.savedNote) =
                std::tie(old.record.note, old.record.noted, old.savedNote);
        load(ref, std::move(record));
        slot.tickUnsaved |= old.tickUnsaved;
        slot.noteUnsaved |= old.noteUnsaved;
        if (slot.status == Status::SecretMayDiffer && old.status == Status::Reviewed && haveSameValues(oldRef, ref))
            tick(ref, true);
    }
}

const Review::Slot& Review::slotOf(EntryRef ref) const {
    static const Slot untouched;
    const auto found = slots_.find(ref);
    return found == slots_.end() ? untouched : found->second;
}

Review::Status Review::status(EntryRef ref) const {
    const std::scoped_lock lock(mutex_);
    return slotOf(ref).status;
}

std::size_t Review::countReviewed(std::span<const EntryRef> entries) const {
    const std::scoped_lock lock(mutex_);
    return std::ranges::count_if(entries, [&](EntryRef ref) { return slotOf(ref).status == Status::Reviewed; });
}

Review::Tally Review::tally() const {
    const std::scoped_lock lock(mutex_);
    return {reviewed_, total_};
}

Review::Note Review::note(EntryRef ref) const {
    const std::scoped_lock lock(mutex_);
    const ReviewRecord& record = slotOf(ref).record;
    return {record.note, !record.note.empty() && record.noted != digest_->fingerprint(ref)};
}

void Review::tick(EntryRef ref, bool reviewed) {
    Slot& slot = slots_[ref];
    if (countsTowardsReview(ref))
        reviewed_ = reviewed_ + reviewed - (slot.status == Status::Reviewed);
    slot.status = reviewed ? Status::Reviewed : Status::Unreviewed;
    slot.record.ticked = reviewed ? digest_->fingerprint(ref) : "";
    slot.record.plan = reviewed && digest_->facts(ref).changesHidden ? planMarks_.at(ref.unit) : "";
    slot.tickUnsaved = true;
}

void Review::setReviewed(std::span<const EntryRef> entries, bool reviewed) {
    for (const EntryRef ref : entries) {
        // Not under the lock, which painting takes.
        digest_->facts(ref);
        const std::scoped_lock lock(mutex_);
        tick(ref, reviewed);
    }
}

std::string Review::withoutSecrets(std::string_view text) const {
    // A secret too short to look for inside other text is still known as a word by itself.
    static const QRegularExpression word(R"([^\s"'`,;()]+?(?=[.:!?]?(?:[\s"'`,;()]|$)))");
    std::string safe(text);
    for (const Unit::Shared& unit : digest_->bundle().units) {
        if (safe.empty())
            break;
        const QString redacted = QString::fromStdString(unit->secrets().redact(safe));
        safe.clear();
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : word.globalMatch(redacted)) {
            if (!unit->secrets().isCopy(Value::string(match.captured().toStdString())))
                continue;
            safe.append(redacted.sliced(done, match.capturedStart() - done).toStdString()).append(hiddenText);
            done = match.capturedEnd();
        }
        safe += redacted.sliced(done).toStdString();
    }
    return safe;
}

bool Review::setNote(std::span<const EntryRef> entries, std::string_view text) {
    const std::string safe = withoutSecrets(trimmed(text));
    for (const EntryRef ref : entries) {
        std::string noted = safe.empty() ? "" : digest_->fingerprint(ref);
        const std::scoped_lock lock(mutex_);
        Slot& slot = slots_[ref];
        slot.record.note = safe;
        slot.record.noted = std::move(noted);
        slot.noteUnsaved = true;
    }
    return safe != trimmed(text);
}

bool Review::addNote(std::span<const EntryRef> entries, std::string_view text) {
    std::map<std::string, std::vector<EntryRef>> byNote;
    for (const EntryRef ref : entries)
        byNote[note(ref).text].push_back(ref);
    bool heldSecret = false;
    if (!trimmed(text).empty())
        for (const auto& [own, holders] : byNote)
            heldSecret |= setNote(holders, notesTogether(own, text));
    return heldSecret;
}

Result<void> Review::save() {
    const std::scoped_lock oneAtATime(saving_);
    std::vector<std::pair<EntryRef, Slot>> unsaved;
    {
        const std::scoped_lock lock(mutex_);
        for (auto& [ref, slot] : slots_)
            if (slot.tickUnsaved || slot.noteUnsaved) {
                unsaved.emplace_back(ref, slot);
                slot.tickUnsaved = slot.noteUnsaved = false;
            }
    }
    if (unsaved.empty())
        return {};
    ReviewRecords saved;
    Result<void> done = updateReviewFile(path_, [&](ReviewRecords& records) {
        for (const auto& [ref, slot] : unsaved) {
            ReviewRecord& record = records[ReviewKey::of(ref)];
            if (slot.tickUnsaved)
                std::tie(record.ticked, record.plan) = std::tie(slot.record.ticked, slot.record.plan);
            if (slot.noteUnsaved) {
                record.note = withoutSecrets(mergedNote(slot.savedNote, record.note, slot.record.note));
                if (record.note.empty() || !slot.record.note.empty())
                    record.noted = slot.record.noted;
            }
        }
        saved = records;
    });
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& [ref, slot] : unsaved) {
            slots_[ref].tickUnsaved |= !done && slot.tickUnsaved;
            slots_[ref].noteUnsaved |= !done && slot.noteUnsaved;
            if (done && slot.noteUnsaved)
                slots_[ref].savedNote = slot.record.note;
        }
    }
    if (done)
        adoptSaved(saved);
    return done;
}

Prose explain(Review::Status status) {
    if (status == Review::Status::Changed)
        return "You reviewed this in an earlier plan, where the change was different. Review it again.";
    if (status == Review::Status::SecretMayDiffer)
        return "All that shows is as you reviewed it, but a secret changes too, and nothing about secrets is saved. "
               "Tick it again if the secret is the one you expect.";
    return {};
}

} // namespace tfloupe
